"""Sequence predictors."""

"""Patterns and rules mined from logs."""

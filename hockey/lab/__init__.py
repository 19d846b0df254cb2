"""Experiments, measurements and reports."""

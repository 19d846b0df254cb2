"""The adaptive defense."""

"""The rink, its physics and its rules."""

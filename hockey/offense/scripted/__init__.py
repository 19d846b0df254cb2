"""Plays: their format, the script that follows one, and simulated players who invent them."""

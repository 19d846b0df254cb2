"""Whoever attacks: scripts, people and simulated players."""

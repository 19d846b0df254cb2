"""The rink, its physics and its rules."""

from hockey.sim.control import Controller, View
from hockey.sim.state import Event, Intent, Puck, Side, Skater, Skill, State

__all__ = ["Controller", "Event", "Intent", "Puck", "Side", "Skater", "Skill", "State", "View"]

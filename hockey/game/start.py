"""How a stretch of play starts: all that decides it, besides who steers."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from hockey.sim import Puck, Side, Skill
from hockey.sim.perception import Standing


class Skills(Struct, frozen=True):
    """Each team's bodies. Team 0 is a drill's attackers, or the home team."""

    skaters: tuple[Skill, Skill] = (Skill(), Skill())
    goalies: tuple[Skill, Skill] = (Skill(), Skill())


class Start(Struct, frozen=True):
    title: str
    referee: Literal["drill", "match", "shootout"]
    sides: tuple[Side, Side]
    puck: Puck
    seed: str  # names every random stream
    ticks: Annotated[int, Meta(ge=0)]  # until time is up
    standing: Standing
    checksum: Annotated[int, Meta(ge=0, lt=2**32)] = 0  # of all the play before
    flipped: bool = False  # team 0 attacks -x

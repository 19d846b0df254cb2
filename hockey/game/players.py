"""Turn whatever a user calls an attacker into something to build a player from."""

import os
from collections.abc import Callable
from copy import deepcopy
from pathlib import Path
from random import Random
from typing import Any

from msgspec import Struct

from hockey import files
from hockey.errors import InputError, listing
from hockey.game import scenarios
from hockey.offense.people import KINDS, PEOPLE, saved
from hockey.offense.people.fingers import LEVELS
from hockey.offense.people.saved import SavedAttacker
from hockey.offense.player import Own, Player
from hockey.offense.scripted.play import Play
from hockey.offense.scripted.simulated import ATTACKERS, Exact
from hockey.sim import Controller, own

SIMULATED: dict[str, Callable[[Random], Player]] = {**ATTACKERS, **PEOPLE}


class Entrant(Struct, frozen=True):
    """An attacker by name. It can be sent to another process."""

    name: str
    source: Any  # a name in SIMULATED, a play, a saved attacker, a player, or a user's own controller

    def build(self, seed: int = 0) -> Player:
        """A new player. The seed decides a simulated one's habits."""
        source = self.source
        if isinstance(source, Play):
            return Exact(source)
        if isinstance(source, SavedAttacker):
            return source.build(Random(seed))
        if isinstance(source, Player):
            return deepcopy(source)
        if isinstance(source, str) and source in SIMULATED:
            return SIMULATED[source](Random(seed))
        return Own(own.build(source, defends=False))


AttackerLike = files.PathLike | Play | SavedAttacker | Player | Entrant | type[Controller] | Controller


def load(attacker: AttackerLike) -> Entrant:
    """A simulated player's name, a play, a saved attacker, the file of either, `module:Class`, a class or an instance."""
    if isinstance(attacker, Entrant):
        return attacker
    if isinstance(attacker, Play | SavedAttacker):
        return Entrant(attacker.name or type(attacker).__name__, attacker)
    if isinstance(attacker, Player):
        return Entrant(type(attacker).__name__, attacker)
    if own.is_own(attacker):
        entrant = Entrant(own.name_of(attacker), attacker)
        entrant.build()  # so that a fault shows now
        return entrant
    choices = (
        f"--attacker takes a play, a saved attacker, module:Class, one of {listing(ATTACKERS, 'or')}, "
        f"or a simulated person such as skilled-varied: {listing(LEVELS, 'or')}, a hyphen, "
        f"and {listing(KINDS, 'or')}"
    )
    if not isinstance(attacker, str | os.PathLike):
        raise InputError(f"{attacker!r:.80} is no attacker: {choices}")
    if (name := str(attacker).lower()) in SIMULATED:
        return Entrant(name, name)
    if name.endswith(".py"):
        raise InputError(f"{attacker}: name the class in it, as in --attacker {Path(attacker).stem}:MyAttack")
    is_file = name not in scenarios.names() and os.path.isfile(attacker)  # noqa: PTH113  (a Path raises on odd names)
    if is_file and saved.is_saved(data := files.read_toml(attacker)):
        return Entrant(str(attacker), saved.parse(data, attacker))
    try:
        return Entrant(str(attacker), scenarios.load_play(attacker))
    except InputError as error:
        raise InputError(f"{error}\n{choices}") from error

"""What the option `opponent` means for each side of a play or a match, and how good its bodies are."""

import inspect
import re
from numbers import Real
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from hockey import defense
from hockey.defense import Recipe
from hockey.errors import InputError, listing
from hockey.game import players, scenarios
from hockey.game.difficulty import Difficulty, skills_at
from hockey.game.difficulty.balancing import EASIEST, HARDEST
from hockey.game.match.matchup import Team
from hockey.game.players import Entrant
from hockey.game.start import Skills
from hockey.offense.ai import Offense
from hockey.offense.ai.style import STYLES, Style
from hockey.offense.player import Own, Player
from hockey.offense.scripted.play import Play
from hockey.offense.scripted.simulated import ATTACKERS
from hockey.sim import Skill, own

DifficultyLike = str | float | Difficulty


def refuse_bare_policy(opponent: Any) -> None:
    is_policy = inspect.isroutine(opponent) or hasattr(opponent, "predict")
    if is_policy and not own.is_own(opponent):
        raise InputError("opponent: make a policy into an opponent with hockey.env.controller(policy, env)")


def attacker(opponent: Any, play: Play) -> Entrant:
    """Who attacks a learner that defends in `play`."""
    if opponent is None:
        opponent = "script" if play.scripted else "balanced"
    name = opponent.lower() if isinstance(opponent, str) else None
    if name == "script":
        return Entrant(name, Player())
    if style := _style(opponent):
        return Entrant("style", Own(Offense(style)))
    if name and name.isalpha() and name not in (*ATTACKERS, *scenarios.names()):
        raise InputError(
            f'opponent: no attack called "{opponent}": choose {listing(["script", *STYLES, *ATTACKERS], "or")}, '
            "a simulated person such as skilled-varied, a play, or a Controller"
        )
    entrant = players.load(opponent)
    brought, _ = entrant.build().next(play)
    if sizes_of(brought) != sizes_of(play):
        raise InputError(
            'opponent: "{}" brings plays of {} on {}, and this one is {} on {}'.format(
                entrant.name, *sizes_of(brought), *sizes_of(play)
            )
        )
    return entrant


def sizes_of(play: Play) -> tuple[int, int]:
    return len(play.attackers), len(play.defender_starts())


def rival(opponent: Any, team: Team) -> tuple[Recipe, Team, Entrant | None]:
    """The defense of a match's other team, that team with its style, and the simulated player on it, if any."""
    styles, defenses, simulated = [], [], []
    for part in _parts(opponent):
        if style := _style(part):
            styles.append(style)
        elif isinstance(part, Player) or (isinstance(part, str) and part.lower() in players.SIMULATED):
            simulated.append(players.load(part))
        else:
            defenses.append(part)
    if max(map(len, (styles, defenses, simulated))) > 1:
        raise InputError(
            f"opponent: {opponent!r:.80} is more than one defense, one style and one simulated player"
        )
    recipe = defense.load(defenses[0] if defenses else team.defense)
    return recipe, replace(team, style=styles[0]) if styles else team, next(iter(simulated), None)


def _parts(opponent: Any) -> list[Any]:
    if isinstance(opponent, str) and not Path(opponent).exists():
        # The plus of "module:Class+settings.toml" is within one defense.
        return re.findall(r"[^+]+:\w+\+[^+]+\.toml|[^+]+", opponent, re.IGNORECASE)
    if isinstance(opponent, list | tuple):
        return list(opponent)
    return [] if opponent is None else [opponent]


def _style(given: object) -> Style | None:
    if isinstance(given, str):
        return STYLES.get(given.lower())
    return given if isinstance(given, Style) else None


class OpponentDifficulty(Difficulty):
    """Gives its bodies to the learner's opponent, whichever `team` that is. `attacks` if that is all that it does."""

    def __init__(self, given: DifficultyLike, team: int, attacks: bool, seed: int = 0) -> None:
        self._team, self._attacks = team, attacks
        if isinstance(given, str):
            super().__init__(given, seed=seed)
        elif isinstance(given, Difficulty):
            super().__init__(given.name, given.target if given.steers else None, seed)
        elif isinstance(given, Real) and EASIEST <= float(given) <= HARDEST:
            super().__init__()
            self.level = float(given)
        else:
            raise InputError(
                f"difficulty: {given!r:.80} is neither a name nor a level from {EASIEST:g} to {HARDEST:g}"
            )

    @property
    def opponent_level(self) -> float:
        # Steering raises `level` when the attack scores too often, so attackers go the other way.
        return 0.0 - self.level if self._attacks and self.steers else self.level

    def skills(self, attackers: Skill | None = None) -> Skills:
        skills = skills_at(self.opponent_level)
        return skills if self._team == 1 else Skills(skills.skaters[::-1], skills.goalies[::-1])

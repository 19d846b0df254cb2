"""A match as a scenario file: two teams and a clock. docs/matches.md gives the format."""

from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from hockey import files
from hockey.defense import NAMES
from hockey.errors import InputError, listing, one_of
from hockey.game.log import team_key
from hockey.offense.ai.style import STYLES, WINGS, Style
from hockey.offense.scripted.play import MAX_SKATERS

VERSION = 1
SHORTEST, LONGEST = 0.05, 600.0  # minutes
Minutes = Annotated[float, Meta(ge=SHORTEST, le=LONGEST)]


class Team(files.Section, frozen=True):
    name: Annotated[str, Meta(max_length=40)] = ""
    skaters: Annotated[int, Meta(ge=1, le=MAX_SKATERS)] = MAX_SKATERS
    defense: str = "fuzzy"  # a built-in name, or a settings file beside the scenario
    style: Style | str = "balanced"  # a name in STYLES, or a table
    goalie: bool = True

    @property
    def habits(self) -> Style:
        return STYLES[self.style] if isinstance(self.style, str) else self.style


class Matchup(files.Section, frozen=True):
    home: Team
    away: Team
    name: Annotated[str, Meta(max_length=200)] = ""
    description: Annotated[str, Meta(max_length=2000)] = ""
    minutes: Minutes = 6.0  # of all periods together
    periods: Annotated[int, Meta(ge=1, le=9)] = 3
    overtime: bool = True  # whether a tie goes to sudden death, and then to a shootout
    version: Annotated[int, Meta(ge=1, le=VERSION)] = VERSION

    @property
    def teams(self) -> tuple[Team, Team]:
        return self.home, self.away

    def lasting(self, minutes: float | None, place: str = "minutes") -> "Matchup":
        if minutes is not None and not SHORTEST <= minutes <= LONGEST:
            raise InputError(f"{place}: {minutes:g} is not between {SHORTEST:g} and {LONGEST:g}")
        return self if minutes is None else replace(self, minutes=float(minutes))


def parse(data: dict[str, Any], source: object, name: str = "", folder: Path | None = None) -> Matchup:
    """Check a match's data and settle its spellings. Errors begin with `source`; `name` is the default name."""
    matchup = files.convert(files.plain_keys(data, source), Matchup, source)
    home, away = (
        _team(team, side, f"{source}: {side}", folder)
        for team, side in zip(matchup.teams, ("home", "away"), strict=True)
    )
    if team_key(home.name) == team_key(away.name):
        raise InputError(f'{source}: away.name: both teams are called "{away.name}": give each its own name')
    return replace(matchup, home=home, away=away, name=matchup.name or name)


def _team(team: Team, side: str, place: str, folder: Path | None) -> Team:
    style = team.style
    if isinstance(style, Style):
        style = replace(style, side=one_of(style.side, WINGS, f"{place}.style.side", "side"))
    else:
        style = one_of(style, STYLES, f"{place}.style", "style")
    defense = defense_beside(team.defense, place, folder)
    return replace(team, name=team.name.strip() or side.title(), style=style, defense=defense)


def defense_beside(defense: str, place: str, folder: Path | None) -> str:
    """A defense as a scenario in `folder` names it."""
    if defense.lower().endswith(".toml"):
        return str(folder / defense) if folder else defense
    if defense.lower() not in NAMES:  # a file that is passed around must not be able to run code
        raise InputError(
            f'{place}.defense: unknown defense "{defense}": choose {listing(NAMES, "or")}, or a .toml file; '
            "a class of your own is given with --defense"
        )
    return defense

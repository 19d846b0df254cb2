"""Go through logged games, and take notes on each team's actions and on how well each predictor read them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from math import ceil
from typing import Any, NamedTuple

from hockey import predict
from hockey.defense.situation import shot_or_pass
from hockey.errors import InputError, listing
from hockey.game.attacks import LoggedAttack, attacks
from hockey.game.log import Event, Game, team_key
from hockey.game.log.actions import actions, context, symbol
from hockey.game.log.strength import ALL, TITLES, find_strength
from hockey.game.log.strength import strength as strength_of
from hockey.game.team import ScoutedTeam, habits
from hockey.lab.calibration import Forecasts
from hockey.sim import zones

MAIN = ("frequency", "combined")  # in a large log, the other history predictors see only some of the games
SAMPLE = 20_000  # actions, beyond which a log is large
MAX_TEAMS = 1_000
NAMED = 40  # teams or players in a message

Progress = Callable[[Sequence[Any]], Iterable[Any]]  # wraps a long loop, to show how far it is


class Noted(NamedTuple):
    symbol: str
    zone: int
    strength: str


_noted = cache(Noted)  # there are only 72 different ones


@dataclass
class AtStrength:
    forecasts: dict[str, Forecasts] = field(default_factory=lambda: defaultdict(Forecasts))  # by predictor
    goals_outside_zone: int = 0


@dataclass
class Notes:
    """What is gathered on a team, game by game: on all of it, or on one `player` or `strength`."""

    name: str
    player: str | None = None
    strength: str = ALL
    games: list[list[LoggedAttack]] = field(default_factory=list)
    actions: list[Noted] = field(default_factory=list)
    situational: predict.Predictor = field(default_factory=shot_or_pass)
    _strengths: dict[str, AtStrength] = field(default_factory=lambda: {key: AtStrength() for key in TITLES})

    def follows(self, player: str) -> bool:
        return self.player is None or team_key(self.player) == team_key(player)

    def covers(self, player: str, strength: str) -> bool:
        return self.strength in (ALL, strength) and self.follows(player)

    def at(self, strength: str) -> AtStrength:
        return self._strengths[strength]

    def watch(
        self, acted: list[tuple[Event, Event | None]], attacked: list[LoggedAttack], sampled: bool
    ) -> None:
        """The history predictors start afresh in each zone and game, as in the paper's defense.

        They learn at every strength, as a defense would, so a strength scores the same alone as beside the others.
        """
        unreported: dict[str, Forecasts] = defaultdict(Forecasts)
        forecasts = {
            key: self.at(key).forecasts if self.strength in (ALL, key) else unreported for key in TITLES
        }
        by_zone: dict[int, list[Noted]] = defaultdict(list)
        for action, previous in acted:
            noted = _noted(symbol(action), zones.zone_at(action.x, action.y), strength_of(action))
            forecasts[noted.strength]["situational"].test(
                self.situational, noted.symbol, context(action, previous)
            )
            by_zone[noted.zone].append(noted)
            if self.covers(action.player, noted.strength):
                self.actions.append(noted)
        names = [name for name in predict.NAMES if name != "situational" and (sampled or name in MAIN)]
        for zone, choices in by_zone.items():
            for name in names:
                predictor = predict.create(name, "SP", seed=zone)
                for choice, _, strength in choices:
                    forecasts[strength][name].test(predictor, choice)
        self.games.append(attacked)

    @property
    def attacks(self) -> list[LoggedAttack]:
        return [attack for game in self.games for attack in game]

    def scouted_team(self) -> ScoutedTeam:
        history = {zone: "".join(a.symbol for a in self.actions if a.zone == zone) for zone in zones.ZONES}
        steps = (s for attack in self.attacks for s in attack.steps if self.covers(s.player, s.strength))
        return ScoutedTeam(self.name, len(self.games), history, habits(steps), self.situational.state())


def observe(
    games: Sequence[Game],
    team: str | None = None,
    progress: Progress = iter,
    player: str | None = None,
    strength: str = ALL,
) -> list[Notes]:
    """Notes on one team, or on each that scored or acted in the offensive zone, the busiest first."""
    strength = find_strength(strength)
    if team is not None:
        team = _find({name for game in games for name in (game.home, game.away)}, team, "team")[0]
    if player is not None:
        team, player = _find_player(games, team, player)
    notes: dict[str, Notes] = {}

    @cache
    def notes_on(name: str) -> Notes | None:
        """Files may differ in how they spell a team."""
        if team is not None and team_key(name) != team_key(team):
            return None
        if len(notes) == MAX_TEAMS and team_key(name) not in notes:
            raise InputError(f"the log has more than {MAX_TEAMS:,} teams: choose one with --team")
        return notes.setdefault(team_key(name), Notes(name, player, strength))

    total = 0
    for event in (event for game in games for event in game.events if event.kind in ("shot", "pass")):
        scored = event.kind == "shot" and event.success
        if (event.is_action or scored) and (ours := notes_on(event.team)) and ours.follows(event.player):
            total += event.is_action
            if not event.is_action and ours.covers(event.player, strength_of(event)):
                ours.at(strength_of(event)).goals_outside_zone += 1
    stride = ceil(total / SAMPLE) | 1  # odd, so that it takes home and away teams in turn
    seen = 0  # pairs of a game and a team
    for game in progress([game for game in games if notes.keys() & map(team_key, (game.home, game.away))]):
        acted, attacked = list(actions(game)), attacks(game)
        for name in dict.fromkeys((game.home, game.away)):
            ours = notes.get(team_key(name))
            if ours and (
                own := [pair for pair in acted if pair[0].team == name and ours.follows(pair[0].player)]
            ):
                ours.watch(own, [each for each in attacked if each.team == name], sampled=seen % stride == 0)
                seen += 1
    if not any(each.actions for each in notes.values()):
        where = "in the offensive zone" + ("" if strength == ALL else f' at the strength "{strength}"')
        raise InputError(f"{player or team or 'the log'} has no shot or pass {where}: nothing to scout")
    return sorted(notes.values(), key=lambda each: (-len(each.actions), each.name))


def _find(names: Iterable[str], wanted: str, what: str) -> list[str]:
    """Every spelling of the name that is `wanted`, in any case, or of the only one that contains it."""
    names, key = sorted(names), team_key(wanted)
    found = [name for name in names if team_key(name) == key]
    if not found and not (what == "player" and key.isdigit()):  # number 4 is not a part of number 14
        found = [name for name in names if key in team_key(name)]
    if len(set(map(team_key, found))) != 1:
        cause = f"fits several {what}s" if found else "is not in the log"
        raise InputError(f'--{what}: "{wanted}" {cause}: choose {listing((found or names)[:NAMED], "or")}')
    return found


def _find_player(games: Sequence[Game], team: str | None, wanted: str) -> tuple[str, str]:
    """The team and the name."""
    rosters = dict.fromkeys(
        (event.team, event.player) for game in games for event in game.events if event.player
    )
    known = [pair for pair in rosters if team is None or team_key(pair[0]) == team_key(team)]
    spellings = _find({name for _, name in known}, wanted, "player")
    found = [pair for pair in known if pair[1] in spellings]
    teams = {team_key(name): name for name, _ in found}
    if len(teams) > 1:
        names = listing(sorted(teams.values())[:NAMED], "or")
        raise InputError(f'--player: several teams have a "{spellings[0]}": choose {names} with --team')
    return found[0]

"""Scout the teams in a log: their habits by zone, how well each predictor reads them, and what scores."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from math import ceil
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from hockey import predict
from hockey.defense.situation import shot_or_pass
from hockey.errors import InputError, listing
from hockey.game import coach
from hockey.game.attacks import NUMBERS, VARIANTS, LoggedAttack, Variant, attacks, describe
from hockey.game.log import Event, Game, team_key
from hockey.game.log.actions import actions, context, symbol
from hockey.game.team import ScoutedTeam, habits
from hockey.lab.calibration import Score, Tally, always_pass
from hockey.sim import zones

BASELINE = "always_pass"
MAIN = ("frequency", "combined")  # in a large log, the other history predictors see only some of the games
SAMPLE = 20_000  # actions, beyond which a log is large
MAX_TEAMS = 1_000
LISTED_MOVES = 5

Progress = Callable[[Sequence[Any]], Iterable[Any]]  # wraps a long loop, to show how far it is


class ZoneHabit(Struct):
    zone: int
    name: str
    shots: int
    passes: int
    goals: int
    completed: int
    usual_target: str | None  # the other zone that most passes go to


class DesirableMove(Struct):
    text: str
    score: float
    in_goals: int  # times it occurred in attacks that scored
    in_others: int


class LaggedRule(Struct):
    text: str
    weight: float
    q: float


class Profile(Struct, kw_only=True):
    """What is known of one team, or of all of them together."""

    team: str | None
    games: int
    actions: int
    shots: int
    goals: int
    attacks: int
    predictors: dict[str, Score]
    zones: list[ZoneHabit]
    tips: list[coach.Tip]
    moves: list[DesirableMove]
    rules: list[LaggedRule] | None = None  # of a single team only


class Scouting(Profile, kw_only=True):
    variant: str
    teams: list[Profile]


@dataclass
class Notes:
    """What is gathered on a team, game by game."""

    name: str
    games: list[list[LoggedAttack]] = field(default_factory=list)
    history: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))
    tallies: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    situational: predict.Predictor = field(default_factory=shot_or_pass)
    symbols: list[str] = field(default_factory=list)

    def watch(
        self, acted: list[tuple[Event, Event | None]], attacked: list[LoggedAttack], sampled: bool
    ) -> None:
        """The history predictors start afresh in each zone and game, as in the paper's defense."""
        by_zone: dict[int, list[str]] = defaultdict(list)
        for action, previous in acted:
            choice = symbol(action)
            self.tallies["situational"].test(self.situational, choice, context(action, previous))
            self.symbols.append(choice)
            by_zone[zones.zone_at(action.x, action.y)].append(choice)
        names = [name for name in predict.NAMES if name != "situational" and (sampled or name in MAIN)]
        for zone, choices in by_zone.items():
            self.history[zone] += choices
            for name in names:
                predictor, test = predict.create(name, "SP", seed=zone), self.tallies[name].test
                for choice in choices:
                    test(predictor, choice)
        self.games.append(attacked)

    @property
    def attacks(self) -> list[LoggedAttack]:
        return [attack for game in self.games for attack in game]

    def scouted_team(self) -> ScoutedTeam:
        history = {zone: "".join(self.history[zone]) for zone in zones.ZONES}
        return ScoutedTeam(
            self.name, len(self.games), history, habits(self.attacks), self.situational.state()
        )


def find_team(games: Iterable[Game], wanted: str) -> str:
    """The team with this name, in any case, or the only one whose name contains it."""
    names = sorted({name for game in games for name in (game.home, game.away)})
    key = team_key(wanted)
    found = [n for n in names if team_key(n) == key] or [n for n in names if key in team_key(n)]
    if len({team_key(name) for name in found}) != 1:
        cause = "fits several teams" if found else "is not in the log"
        raise InputError(f'--team: "{wanted}" {cause}: choose {listing((found or names)[:40], "or")}')
    return found[0]


def observe(games: Sequence[Game], team: str | None = None, progress: Progress = iter) -> list[Notes]:
    """Notes on one team, or on each that shot or passed in the offensive zone, the busiest first."""
    wanted = None if team is None else team_key(find_team(games, team))
    counts = Counter(event.team for game in games for event in game.events if event.is_action)
    counts = Counter({name: count for name, count in counts.items() if wanted in (None, team_key(name))})
    if not counts:
        raise InputError(f"{team or 'the log'} has no shot or pass in the offensive zone: nothing to scout")
    if len(counts) > MAX_TEAMS:
        raise InputError(f"the log has more than {MAX_TEAMS:,} teams: choose one with --team")
    stride = ceil(counts.total() / SAMPLE) | 1  # odd, so that it takes home and away teams in turn
    notes: dict[str, Notes] = {}
    for name in counts:  # files may differ in how they capitalize a team
        notes.setdefault(team_key(name), Notes(name))
    seen = 0  # pairs of a game and a team
    for game in progress([game for game in games if game.home in counts or game.away in counts]):
        acted, attacked = list(actions(game)), attacks(game)
        for name in dict.fromkeys((game.home, game.away)):
            if ours := [pair for pair in acted if pair[0].team == name and name in counts]:
                own = [attack for attack in attacked if attack.team == name]
                notes[team_key(name)].watch(ours, own, sampled=seen % stride == 0)
                seen += 1
    for team_notes in notes.values():
        team_notes.tallies[BASELINE] = always_pass("".join(team_notes.symbols))
    return sorted(notes.values(), key=lambda team_notes: (-len(team_notes.symbols), team_notes.name))


def summarize(
    notes: Sequence[Notes], games: int, variant: Variant = VARIANTS["FS2"], progress: Progress = iter
) -> Scouting:
    teams = []
    for team in progress(notes):
        rules = [LaggedRule(coach.describe_rule(r), r.weight, r.q) for r in coach.rules(team.games)]
        teams.append(Profile(team=team.name, games=len(team.games), rules=rules, **_pooled([team], variant)))
    if len(teams) == 1:
        return Scouting(**asdict(teams[0]), variant=variant.name, teams=teams)
    return Scouting(team=None, games=games, **_pooled(notes, variant), variant=variant.name, teams=teams)


def scout(games: Sequence[Game], team: str | None = None) -> Scouting:
    return summarize(observe(games, team), len(games))


def _pooled(notes: Sequence[Notes], variant: Variant) -> dict[str, Any]:
    tallies = {name: Tally() for name in (BASELINE, *predict.NAMES, "situational")}
    for team in notes:
        for name in tallies:
            tallies[name] += team.tallies[name]
    played = [attack for team in notes for attack in team.attacks]
    by_zone = _zone_habits(played)
    return {
        "actions": sum(zone.shots + zone.passes for zone in by_zone),
        "shots": sum(zone.shots for zone in by_zone),
        "goals": sum(zone.goals for zone in by_zone),
        "attacks": len(played),
        "predictors": {name: tally.score() for name, tally in tallies.items() if tally.shots},
        "zones": by_zone,
        "tips": coach.tips(played),
        "moves": [
            DesirableMove(describe(found.moves), found.score, found.in_wins, found.in_losses)
            for found in variant.mine(played, keep=LISTED_MOVES)
        ],
    }


def _zone_habits(played: Iterable[LoggedAttack]) -> list[ZoneHabit]:
    found = {name: ZoneHabit(zone, name, 0, 0, 0, 0, None) for name, zone in NUMBERS.items()}
    targets: dict[str, Counter[str]] = defaultdict(Counter)
    for (move, success), count in Counter((s.move, s.success) for a in played for s in a.steps).items():
        habit = found[move.origin]
        if move.action == "shoot":
            habit.shots += count
            habit.goals += count * success
        elif move.action == "pass":
            habit.passes += count
            habit.completed += count * success
            if move.target not in ("", move.origin):
                targets[move.origin][move.target] += count
    for name, counts in targets.items():
        found[name].usual_target = counts.most_common(1)[0][0]
    return list(found.values())

"""Scout the teams in a log: their habits by zone, how well each predictor reads them, and what scores."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from hockey import predict
from hockey.game import coach
from hockey.game.attacks import NUMBERS, VARIANTS, LoggedAttack, PlayedMove, Variant, describe
from hockey.game.log import Game, team_key
from hockey.game.log.strength import ALL, TITLES
from hockey.lab.calibration import Forecasts, Grade, always_pass
from hockey.lab.scout_notes import Notes, Progress, observe

__all__ = ["Findings", "Scouting", "TeamFindings", "observe", "scout", "summarize"]

BASELINE = "always_pass"
LISTED_MOVES = 5
LISTED_PLAYERS = 30  # a roster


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


class PlayerHabit(Struct):
    name: str
    shots: int
    passes: int
    goals: int


class Findings(Struct, kw_only=True):
    """At one strength, or at all of them together."""

    games: int
    actions: int
    shots: int
    goals: int  # from the offensive zone, as is all else here...
    goals_outside_zone: int  # ...but for these, mostly into an empty net
    attacks: int
    predictors: dict[str, Grade]
    zones: list[ZoneHabit]
    tips: list[coach.Tip]
    moves: list[DesirableMove]
    rules: list[LaggedRule] | None  # of a single team only
    players: list[PlayerHabit]  # of a single team only, the busiest first


class TeamFindings(Findings, kw_only=True):
    """What is known of one team, or of all of them together."""

    team: str | None
    strengths: dict[str, Findings]  # those at which it shot or passed

    def sections(self, pooled: bool) -> dict[str, Findings]:
        """What a report shows, by heading."""
        return (
            {"All strengths": self} if pooled else {TITLES[key]: each for key, each in self.strengths.items()}
        )

    @property
    def left_out(self) -> str:
        """A sentence on the goals that no table shows, if there are any."""
        if not (goals := self.goals_outside_zone):
            return ""
        scored = f"{goals:,} goal{'s' * (goals != 1)} from outside the offensive zone"
        return f"Left out: {scored}, which makes {self.goals + goals:,} in all."


class Scouting(TeamFindings, kw_only=True):
    player: str | None
    strength: str
    variant: str
    teams: list[TeamFindings]


def scout(
    games: Sequence[Game], team: str | None = None, player: str | None = None, strength: str = ALL
) -> Scouting:
    return summarize(observe(games, team, player=player, strength=strength), len(games))


def summarize(
    notes: Sequence[Notes], games: int, variant: Variant = VARIANTS["FS2"], progress: Progress = iter
) -> Scouting:
    teams = [_team_findings([team], len(team.games), variant) for team in progress(notes) if team.actions]
    whole = teams[0] if len(notes) == 1 else _team_findings(notes, games, variant)
    player, strength = notes[0].player, notes[0].strength
    return Scouting(**asdict(whole), player=player, strength=strength, variant=variant.name, teams=teams)


def _team_findings(notes: Sequence[Notes], games: int, variant: Variant) -> TeamFindings:
    played = [key for key in TITLES if any(team.at(key).forecasts for team in notes)]
    strengths = {key: _findings(notes, [key], games, variant) for key in played}
    if len(played) == 1:
        outside = sum(team.at(key).goals_outside_zone for team in notes for key in TITLES)
        whole: dict[str, Any] = asdict(strengths[played[0]]) | {"goals_outside_zone": outside}
    else:
        whole = asdict(_findings(notes, list(TITLES), games, variant))
    return TeamFindings(**whole, team=notes[0].name if len(notes) == 1 else None, strengths=strengths)


def _findings(notes: Sequence[Notes], strengths: Sequence[str], games: int, variant: Variant) -> Findings:
    focus = notes[0]  # all are on the same player and strength

    def counts(step: PlayedMove) -> bool:
        return step.strength in strengths and focus.covers(step.player, step.strength)

    def ends_here(attack: LoggedAttack) -> bool:
        """A penalty may run out during an attack, which then belongs where its last action does."""
        return counts(next(step for step in reversed(attack.steps) if focus.follows(step.player)))

    touched = [a for team in notes for a in team.attacks if any(map(counts, a.steps))]
    steps = [step for attack in touched for step in attack.steps if counts(step)]
    played = list(filter(ends_here, touched))
    by_zone, alone = _zone_habits(steps), len(notes) == 1
    rules = None
    if alone and focus.player is None:  # the attack after a player's is seldom that player's
        found = coach.rules([list(filter(ends_here, game)) for game in focus.games])
        rules = [LaggedRule(coach.describe_rule(rule), rule.weight, rule.q) for rule in found]
    return Findings(
        games=games,
        actions=sum(zone.shots + zone.passes for zone in by_zone),
        shots=sum(zone.shots for zone in by_zone),
        goals=sum(zone.goals for zone in by_zone),
        goals_outside_zone=sum(team.at(key).goals_outside_zone for team in notes for key in strengths),
        attacks=len(played),
        predictors=_grades(notes, strengths),
        zones=by_zone,
        tips=coach.tips(touched, counts=counts),
        moves=[
            DesirableMove(describe(found.moves), found.score, found.in_wins, found.in_losses)
            for found in variant.mine(played, keep=LISTED_MOVES)
        ],
        rules=rules,
        players=_player_habits(steps) if alone else [],
    )


def _grades(notes: Sequence[Notes], strengths: Sequence[str]) -> dict[str, Grade]:
    forecasts = {name: Forecasts() for name in (BASELINE, *predict.NAMES, "situational")}
    for team in notes:
        forecasts[BASELINE] += always_pass("".join(a.symbol for a in team.actions if a.strength in strengths))
        for key in strengths:
            for name, made in team.at(key).forecasts.items():
                forecasts[name] += made
    return {name: made.grade() for name, made in forecasts.items() if made.shots}


def _player_habits(steps: Iterable[PlayedMove]) -> list[PlayerHabit]:
    found: dict[str, PlayerHabit] = {}
    made = Counter((step.player, step.move.action, step.success) for step in steps)
    for (name, action, success), count in made.items():
        if name and action != "carry":
            habit = found.setdefault(team_key(name), PlayerHabit(name, 0, 0, 0))
            habit.passes += count * (action == "pass")
            habit.shots += count * (action == "shoot")
            habit.goals += count * (action == "shoot" and success)
    busiest = sorted(found.values(), key=lambda habit: (-habit.shots - habit.passes, habit.name))
    return busiest[:LISTED_PLAYERS]


def _zone_habits(steps: Iterable[PlayedMove]) -> list[ZoneHabit]:
    found = {name: ZoneHabit(zone, name, 0, 0, 0, 0, None) for name, zone in NUMBERS.items()}
    targets: dict[str, Counter[str]] = defaultdict(Counter)
    for (move, success), count in Counter((step.move, step.success) for step in steps).items():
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

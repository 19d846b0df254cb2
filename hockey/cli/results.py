"""Print the score of a session's drill or match."""

from collections import Counter

from hockey.cli.output import print_json, print_table
from hockey.game.difficulty import Difficulty, describe_change
from hockey.game.drill import Drill
from hockey.game.match import Match
from hockey.game.session import Session
from hockey.sim.figures import DT
from hockey.sim.referees import OUTCOMES

SHOWN_CHANGES = 5


def print_score(session: Session, as_json: bool = False, cut_short: bool = False) -> None:
    match, difficulty = session.match, session.difficulty
    if as_json:
        summary = (match or session.drill).summary()
        summary |= {} if difficulty.name == "normal" else {"difficulty": difficulty.summary()}
        return print_json(summary | ({"cut_short": True} if cut_short else {}))
    if session.drill.attacks:  # the window may have had both
        _print_drill(session.drill, session.recipe.name)
    if match:
        _print_match(match, [each.recipe.name for each in session.match_defenses])
    _print_difficulty(difficulty)


def _print_match(match: Match, defenses: list[str]) -> None:
    print_table(
        match.matchup.name, ["", match.game.home, match.game.away], [["Defense", *defenses], *match.rows()]
    )
    print(
        f"{match.result}{match.ending if match.over else ' so far'}, in {match.ticks * DT:,.0f} s of play. "
        f"Seed {match.seed}, checksum {match.checksum:08x}."
    )


def _print_drill(drill: Drill, defense: str) -> None:
    by_play: dict[str, list[str]] = {}
    for attack in drill.attacks:
        by_play.setdefault(attack.play, []).append(attack.outcome)
    every = [attack.outcome for attack in drill.attacks]
    shown = [outcome for outcome in OUTCOMES if outcome == "goal" or outcome in every]
    rows = []
    for name, outcomes in [*by_play.items(), *([("All", every)] if len(by_play) > 1 else [])]:
        counts, half = Counter(outcomes), (len(outcomes) + 1) // 2
        trend = f"{outcomes[:half].count('goal')}, {outcomes[half:].count('goal')}"
        rows.append([name, len(outcomes), *(counts[outcome] for outcome in shown), trend])
    print_table(f"Against {defense}", ["Play", "Attacks", *map(str.capitalize, shown), "Goals by half"], rows)
    seconds = sum(attack.ticks for attack in drill.attacks) * DT
    print(
        f"Scored on {drill.goals:,} of {len(every):,} ({drill.goals / len(every):.0%}) in {seconds:,.0f} s of play. "
        f"Seed {drill.seed}, checksum {drill.checksum:08x}."
    )


def _print_difficulty(difficulty: Difficulty) -> None:
    if changes := difficulty.adjustments:
        print("\nThe difficulty's last changes (--json has all; 0 is normal):")
        for number in range(max(len(changes) - SHOWN_CHANGES, 0), len(changes)):
            print(f"After attack {number + 1}. {changes[number].headline}.")
        print(f"In all: {describe_change(0, difficulty.level)}.")

"""The benchmark's tables and figures."""

from collections.abc import Callable, Iterable

from hockey.lab import plots
from hockey.lab.games import Played
from hockey.lab.intervals import Estimate
from hockey.lab.runs import Run
from hockey.lab.studies.benchmark.cast import BASELINE, RIVAL, SCENARIO, WIPED
from hockey.lab.studies.benchmark.results import (
    GAME_GOALS,
    LOSSES,
    SHARES,
    WINS,
    BenchmarkResults,
    Contrast,
    Pair,
)
from hockey.lab.study_report import Page, Report, ResultTable, marked
from hockey.offense.people.habits import WAYS

NOTES = {
    "drills": "All the attackers are simulated. Each run of a way to score is another person's habit, and the three "
    "levels of skill take turns. An opportunist keeps what scores, a varied person reads the defense, and a baiter "
    "teaches a habit, does the opposite, and varies in between. A ratio has Fieller's interval, and is left "
    "out (–) where what it is divided by may be zero.",
    "memory": "Wiped means after every attack. A difference above zero says that memory makes the defense worse. "
    "Among so many, about one in twenty is bold by chance.",
    "early": "The fourth attack is averaged with the third and the fifth. The share of the gain is left out (–) for a "
    "defense with no clear gain in the end.",
    "movement": "The defenders' velocities are read ten times a second. Jerk is the mean change of their "
    "acceleration, and a reversal is a turn of it by more than a right angle: less of either is smoother.",
    "matches": f"Default {SCENARIO} games. The defense is behind the home team's AI; the attacker has the away team, "
    "with the scenario's own defense. Goals leave out a shootout, and wins count it.",
}


def write(
    results: BenchmarkResults, drills: dict[Pair, list[Run]], games: dict[Pair, list[Played]]
) -> Report:
    whole = [each for each in results.drills if each.defense in results.defenses]
    late = f"over attacks {results.skip + 1}-{results.attacks}"
    curves = {
        attacker: {each.defense: each.goals for each in results.curves if each.attacker == attacker}
        for attacker in dict.fromkeys(each.attacker for each in results.curves)
    }
    lead = {
        attacker: {name: curve for name, curve in curves[attacker].items() if not name.endswith(WIPED)}
        for attacker in results.studied
    }
    others = {name: each for name, each in curves.items() if name not in WAYS and name not in lead}
    page: Page = {
        "Drills": [
            _listing(f"Goals per attack {late}", [c for c in results.drills if c.attacker in lead]),
            _grid(f"Goals per attack {late}, by attacker", whole, _value),
            _grid(f"Difference from {BASELINE}, in points", _but_baseline(whole), _difference),
            _listing(f"Beside {RIVAL}", results.rivals),
            NOTES["drills"],
        ],
        "Learning": [
            plots.learning_curves(lead),
            _early(results),
            NOTES["early"],
            *([plots.learning_curves(others)] if others else []),
        ],
        "Memory and lean": [
            _listing(
                "Each defense beside itself without its memory, or its goalie's lean",
                [each for each in results.memory + results.lean if each.attacker in lead],
            ),
            _grid(
                "Goals per attack when wiped",
                [c for c in results.drills if c.defense.endswith(WIPED)],
                _value,
            ),
            _grid("What memory changes, in points", results.memory, _difference),
            NOTES["memory"],
        ],
        "Matches": [_listing("The attacker's goals and wins", results.matches), NOTES["matches"]],
        "Movement": [_listing("How smoothly the defenders move", results.movement), NOTES["movement"]],
        "Fuzzy against crisp": [_listing("fuzzy beside crisp", results.fuzzy_against_crisp)],
    }
    attacks, played = sum(map(len, drills.values())) * results.attacks, sum(map(len, games.values()))
    size = f"{attacks:,} attacks and {played:,} games of {results.minutes:g} minutes"
    pictures = {"benchmark.png": plots.learning_curves(lead)}
    csv = _csv(results.skip, drills, games)
    return Report(_title(results), size, results, _summary(results, whole), _filled(page), csv, pictures)


def _title(results: BenchmarkResults) -> str:
    caveat = "" if results.standard else ", not at its standard size and seed"
    return f"Benchmark {results.benchmark} on physics {results.physics}{caveat}"


def _filled(page: Page) -> Page:
    """Without empty tables, and without the headings that have no other."""
    kept = {
        heading: [part for part in parts if not isinstance(part, ResultTable) or part.rows]
        for heading, parts in page.items()
    }
    return {heading: parts for heading, parts in kept.items() if not all(isinstance(p, str) for p in parts)}


def _summary(results: BenchmarkResults, whole: list[Contrast]) -> ResultTable:
    title = f"{_title(results)}: goals per attack over attacks {results.skip + 1}-{results.attacks}, 95% intervals"
    shown = [each for each in whole if each.attacker not in WAYS or each.attacker in results.studied]
    table, cells = _grid(title, shown, _value), {(c.defense, c.attacker): c for c in results.drills}
    more = []
    for attacker in results.studied:
        more.append(
            [f"{attacker}, ratio to {BASELINE}", *(ratio(cells[d, attacker].ratio) for d in results.defenses)]
        )
        if results.memory:
            more.append([attacker + WIPED, *(_value(cells[d + WIPED, attacker]) for d in results.defenses)])
    table.rows[len(results.studied) : len(results.studied)] = more
    for measure in (GAME_GOALS, WINS, LOSSES):
        games = _grid("", [each for each in results.matches if each.measure == measure], _value)
        table.rows.extend([f"{team}, {measure}", *row] for team, *row in games.rows)
    return table


def _but_baseline(contrasts: Iterable[Contrast]) -> list[Contrast]:
    return [each for each in contrasts if each.defense != each.baseline]


def _value(contrast: Contrast) -> str:
    return contrast.value.percent() if contrast.measure in SHARES else contrast.value.number()


def _difference(contrast: Contrast) -> str:
    found = contrast.difference
    return marked(found, found.percent("+") if contrast.measure in SHARES else found.number("+"))


def ratio(found: Estimate | None) -> str:
    if found is None:
        return "–"
    return found.number(digits=2) if found.has_width else f"{found.mean:.2f}"


def _grid(title: str, contrasts: list[Contrast], show: Callable[[Contrast], str]) -> ResultTable:
    """A row for each attacker, and a column for each defense."""
    rows: dict[str, dict[str, str]] = {}
    for each in contrasts:
        rows.setdefault(each.attacker, {})[each.defense] = show(each)
    defenses = list(dict.fromkeys(each.defense for each in contrasts))
    body = [[attacker, *(cells[name] for name in defenses)] for attacker, cells in rows.items()]
    return ResultTable(title, ["Attacker", *defenses], body)


def _listing(title: str, contrasts: list[Contrast]) -> ResultTable:
    """A row for each contrast. If all have one measure, it heads the column of values."""
    table = ResultTable(
        title, ["Attacker", "Measure", "Defense", "Value", "Beside", "Difference", "Ratio"], []
    )
    for each in contrasts:
        beside = [each.baseline, _difference(each), ratio(each.ratio)]
        itself = each.baseline in (each.defense, each.attacker)
        table.rows.append(
            [each.attacker, each.measure, each.defense, _value(each), *([""] * 3 if itself else beside)]
        )
    if len({each.measure for each in contrasts}) == 1:
        for row in table.columns, *table.rows:
            del row[1]
        table.columns[2] = contrasts[0].measure.capitalize()
    return table


def _early(results: BenchmarkResults) -> ResultTable:
    table = _listing("Around the fourth attack", results.early)
    table.columns.append("Share of the final gain")
    for row, gain in zip(table.rows, results.gains, strict=True):
        row.append(ratio(gain.share) if gain.defense != BASELINE else "")
    return table


def _csv(skip: int, drills: dict[Pair, list[Run]], games: dict[Pair, list[Played]]) -> list[list[object]]:
    rows: list[list[object]] = [["kind", "defense", "attacker", "run", "goals", "late_goals", "won"]]
    for pair, runs in drills.items():
        for number, run in enumerate(runs, 1):
            goals = run.outcomes.count("goal"), run.outcomes[skip:].count("goal")
            rows.append(["drill", *pair, number, *goals, ""])
    for pair, season in games.items():
        rows += [
            ["match", *pair, n, game.away.goals, "", int(game.away_won)] for n, game in enumerate(season, 1)
        ]
    return rows

"""Measure again every published figure of play: python bench/figures.py [PART...] [--quick] [--out FILE]"""

import sys
from collections import Counter
from functools import partial
from itertools import pairwise
from math import hypot
from pathlib import Path
from statistics import fmean, median
from time import perf_counter
from typing import Annotated, NamedTuple

import msgspec
import typer

from hockey import defense, files
from hockey.cli.output import progress
from hockey.errors import InputError, listing
from hockey.game import players, scenarios
from hockey.game.match import Match, squads
from hockey.lab import exploit, games, intervals, runs, studies, workers
from hockey.lab.runs import Job, seed_for
from hockey.lab.studies.benchmark.report import ratio
from hockey.lab.study_report import ResultTable
from hockey.offense.human import Pad
from hockey.offense.human.crew import People
from hockey.offense.people.habits import WAYS
from hockey.sim.figures import DT
from hockey.sim.rink import GOAL_LINE

TRIES = 3  # attacks with each habit: many habits with a few each give the narrowest interval
OFFSETS = (0.0, 0.2, 0.35, 0.5, 0.65, 0.8, 1.0)
TIGHT, LOOSE = 0.0, 0.8
STANDING_LIMIT = 5.0  # seconds
# Shares blocked, missed, and goals per shot on net, for each ten feet, in 35 games tracked by Stathletes.
REAL_SHOTS = [
    (0.04, 0.22, 0.19), (0.10, 0.29, 0.13), (0.22, 0.26, 0.11), (0.31, 0.23, 0.04), (0.33, 0.26, 0.03), (0.37, 0.31, 0.02),
]  # fmt: skip


class Lab(NamedTuple):
    quick: bool
    seed: int
    workers: int | None

    def seeds(self, count, *purpose):
        return [seed_for("figures", self.seed, *purpose, n) for n in range(2 if self.quick else count)]

    def matchup(self, name):
        return scenarios.load_match(name).lasting(1 if self.quick else None)

    def play(self, groups):
        with workers.workers(self.workers):
            return workers.Runner(progress).play(groups)

    def unseen(self, recipe, attacker, count, purpose):
        """Tasks in which the defense has its memory wiped after every attack."""
        entrant = players.load(attacker)
        return [
            partial(runs.play, Job(recipe, entrant, seed, TRIES, True))
            for seed in self.seeds(count, purpose, attacker)
        ]


def rate(played):
    return intervals.rate([run.rate() for run in played], TRIES)


def benchmark(lab):
    """`hockey lab --study benchmark`."""
    size = {"runs": 2, "attacks": 3, "minutes": 0.1} if lab.quick else {}
    report = studies.run("benchmark", seed=lab.seed, workers=lab.workers, progress=progress, **size)
    parts = [part for section in report.page.values() for part in section]
    return [report.summary, *(part for part in parts if isinstance(part, ResultTable))]


def exploits(lab):
    """`hockey exploit`, with the same effort against each defense.

    Three times, since what it finds varies more than any one find's interval says.
    """
    effort = exploit.Effort.of(1)._replace(attacks=3, winner_runs=2, minutes=0.2) if lab.quick else None
    names, seeds = ("static", "fuzzy", "elite"), [lab.seed] + ([] if lab.quick else lab.seeds(2, "searches"))
    with workers.workers(lab.workers):
        found = [[exploit.search(name, effort, seed, progress)[1] for name in names] for seed in seeds]
    tables = []
    for arena, title, show in (
        ("drills", "goals per attack over attacks 11-30", intervals.Estimate.percent),
        ("matches", "goals a game", intervals.Estimate.number),
    ):
        rows = []
        for number, results in enumerate(found, 1):
            static, *_ = winners = [getattr(each, arena).winner for each in results]
            rows.append([f"Search {number}", *(f"{show(each.goals)}, {each.kind}" for each in winners)])
            rows.append(
                ["Its ratio to static's", *(ratio(intervals.ratio(w.runs, static.runs)) for w in winners)]
            )
        tables.append(ResultTable(f"The best find in {arena}, measured again: {title}", ["", *names], rows))
    return tables


def variety(lab):
    """People who vary or bait, on more runs than the benchmark has time for."""
    names, attacks = ("static", "fuzzy", "elite"), 3 if lab.quick else 30
    rows = []
    for attacker in ("skilled-varied", "skilled-baiter"):
        entrant, seeds = players.load(attacker), lab.seeds(100, "variety")
        played = lab.play(
            {
                name: [partial(runs.play, Job(defense.load(name), entrant, seed, attacks)) for seed in seeds]
                for name in names
            }
        )
        static, *others = rates = [[run.rate(attacks // 3) for run in played[name]] for name in names]
        cells = [intervals.rate(each, attacks - attacks // 3).percent() for each in rates]
        rows.append([attacker, *cells, *(intervals.paired(each, static).percent("+") for each in others)])
    columns = ["Attacker", *names, *(f"{name}: difference from static" for name in names[1:])]
    return [ResultTable("Goals per attack over attacks 11-30", columns, rows)]


def ways(lab):
    """Each way to score, and mashing keys, against a default defense that has not seen it."""
    played = lab.play(
        {way: lab.unseen(defense.load(), f"skilled-{way}", 100, "ways") for way in (*WAYS, "masher")}
    )
    rates = {way: rate(each) for way, each in played.items()}
    fair = sum(0.15 <= rates[way].mean <= 0.45 for way in WAYS)
    rows = [[way, each.percent()] for way, each in rates.items()]
    rows.append(["Ways that score 15-45%", f"{fair} of {len(WAYS)}"])
    return [
        ResultTable(
            "A skilled person against a defense that has not seen them", ["Way", "Goals per attack"], rows
        )
    ]


def gaps(lab):
    """Each way to score against each fixed offset, on the same habits and luck."""
    tasks = {
        (way, offset): lab.unseen(defense.load(offset), f"skilled-{way}", 30, "gaps")
        for way in WAYS
        for offset in OFFSETS
    }
    played = lab.play(tasks)
    played |= {("All", offset): [run for way in WAYS for run in played[way, offset]] for offset in OFFSETS}
    rows = []
    for way in (*WAYS, "All"):
        rates = {offset: [run.rate() for run in played[way, offset]] for offset in OFFSETS}
        means = {offset: fmean(each) for offset, each in rates.items()}
        tight, loose = rates[TIGHT], rates[LOOSE]
        both = ratio(intervals.ratio(tight, loose)), intervals.paired(tight, loose).percent("+")
        best = ", ".join(f"{offset:g}" for offset in OFFSETS if means[offset] == min(means.values()))
        rows.append([way, *(f"{mean:.1%}" for mean in means.values()), best, *both])
    columns = ["Way", *(f"{offset:g}" for offset in OFFSETS), "Best offset"]
    columns += [f"Ratio of {TIGHT:g} to {LOOSE:g}", "Their difference"]
    return [ResultTable("Goals per attack by a skilled person, for each fixed offset", columns, rows)]


def shots(lab):
    """How simulated people's shots end, by distance."""
    tasks = {
        kind: lab.unseen(defense.load(), f"skilled-{kind}", 600, "shots") for kind in ("repeater", "varied")
    }
    taken = [shot for each in lab.play(tasks).values() for run in each for shot in run.shots]
    return [by_distance("Skilled people's shots in the drill", taken)]


def by_distance(title, taken):
    def cells(near, far, real=None):
        count = Counter(shot.result for shot in taken if near <= hypot(GOAL_LINE - shot.x, shot.y) < far)
        parts = count["blocked"], count["missed"], count["goal"]
        wholes = count.total(), count.total(), count["goal"] + count["saved"]
        shares = [percent(part, whole) for part, whole in zip(parts, wholes, strict=True)]
        if real:
            shares = [f"{ours} ({theirs:.0%})" for ours, theirs in zip(shares, real, strict=True)]
        return [str(count.total()), *shares]

    bands = zip(pairwise(range(0, 61, 10)), REAL_SHOTS, strict=True)
    rows = [[f"{near}-{far}", *cells(near, far, real)] for (near, far), real in bands]
    rows += [["Within 20", *cells(0, 20)], ["All", *cells(0, 200)]]
    columns = ["Feet", "Shots", "Blocked", "Missed", "Goals per shot on net"]
    return ResultTable(
        f"{title}, with real ones in brackets; a tip is a shot from where it was tipped", columns, rows
    )


def percent(part, whole):
    return f"{part / whole:.1%}" if whole else "–"


def matches(lab):
    """Default games between equal AI teams."""
    tasks = {
        name: [
            partial(games.play, defense.load(), None, lab.matchup(name), seed) for seed in lab.seeds(50, name)
        ]
        for name in ("3v3", "5v5")
    }
    played = lab.play(tasks)
    columns = [season(each) for each in played.values()]
    rows = [[label, *(column[label] for column in columns)] for label in columns[0]]
    return [
        ResultTable("Equal AI teams, both together, without any shootout's goals", ["", *played], rows),
        *(
            by_distance(f"Shots in {name}", [s for game in each for s in game.shots])
            for name, each in played.items()
        ),
    ]


def season(played):
    def total(field):
        return sum(getattr(line, field) for game in played for line in (game.home, game.away))

    goals = [game.home.goals + game.away.goals for game in played]
    return {
        "Games": str(len(played)),
        "Goals a game": intervals.amount(goals).number(),
        "Goalless games": intervals.share([not each for each in goals]).percent(),
        "Attempts a game": f"{total('attempts') / len(played):.1f}",
        "Passes an attempt": f"{total('passes') / total('attempts'):.1f}" if total("attempts") else "–",
        "Passes completed": percent(total("completed"), total("passes")),
        "Attempts blocked": percent(total("blocked"), total("attempts")),
        "Shots on net that score": percent(total("goals"), total("on_net")),
        "Won by the home team": intervals.share([game.home_won for game in played]).percent(),
    }


def people(lab):
    """On `normal`: hands off the keys, a carrier who stands still, and a skilled person who varies."""
    matchup, varied = lab.matchup("3v3"), players.load("skilled-varied")
    played = lab.play(
        {
            "idle": [partial(hands_off, matchup, seed) for seed in lab.seeds(20, "hands off")],
            "varied": [
                partial(games.play, defense.load(), varied, matchup, seed)
                for seed in lab.seeds(120, "varied")
            ],
        }
    )
    rows = [
        ["Hands off the keys: games lost", intervals.share([lost for lost, _ in played["idle"]]).percent()]
    ]
    if spells := [seconds for _, each in played["idle"] for seconds in each]:
        soon = percent(sum(each <= STANDING_LIMIT for each in spells), len(spells))
        rows += [
            [
                f"A carrier who stands still: loses the puck within {STANDING_LIMIT:g} s",
                f"{soon} of {len(spells)}",
            ],
            ["The same: seconds, median and longest", f"{median(spells):.1f} and {max(spells):.1f}"],
        ]
    ours, theirs = ([getattr(game, side).goals for game in played["varied"]] for side in ("away", "home"))
    rows += [
        [
            "skilled-varied: games won",
            intervals.share([game.away_won for game in played["varied"]]).percent(),
        ],
        ["The same: goals a game, for and against", f"{fmean(ours):.1f} and {fmean(theirs):.1f}"],
    ]
    return [ResultTable("People against the AI, in 3v3 on normal", ["", "Measured"], rows)]


def hands_off(matchup, seed):
    """Whether the idle team lost, and the seconds for which each of its carriers kept the puck.

    A spell that a whistle cuts short counts only if it had passed the limit by then.
    """
    home, away = squads(matchup)
    match, spells = Match(matchup, (People([Pad()]).join(home), away), seed), []
    while not match.over:
        loop, ticks = match.begin(), 0
        while loop.call is None and match.board.stage != "shootout":
            puck = loop.step().puck
            if puck.team == 0 and puck.carrier is not None:
                ticks += 1
            elif ticks:
                spells.append(ticks * DT)
                ticks = 0
        if ticks * DT > STANDING_LIMIT:
            spells.append(ticks * DT)
        match.finish(loop)
    return match.score[0] < match.score[1], spells


# With the minutes that each should take on two cores
PARTS = {
    benchmark: 4.3,
    exploits: 18.0,
    variety: 2.3,
    ways: 0.4,
    gaps: 0.7,
    shots: 0.4,
    matches: 1.4,
    people: 2.0,
}
NAMED = {part.__name__: part for part in PARTS}
HELP = "\n\n".join(
    f"{part.__name__}, about {minutes:g} min on two cores: {part.__doc__}" for part, minutes in PARTS.items()
)


def markdown(results):
    size = "A quick run, too small to cite" if results["quick"] else "At full size"
    lines = ["# Figures of play", "", f"{size}, with seed {results['seed']}. Intervals are 95%."]
    for name, part in results["parts"].items():
        lines += ["", f"## {name}", "", f"{NAMED[name].__doc__} It took {part['seconds']:.0f} s."]
        for table in part["tables"]:
            rows = [table["columns"], ["---"] * len(table["columns"]), *table["rows"]]
            lines += ["", f"### {table['title']}", "", *(f"| {' | '.join(row)} |" for row in rows)]
    return "\n".join(lines) + "\n"


def main(
    parts: Annotated[list[str] | None, typer.Argument(help="By default, all.")] = None,
    quick: Annotated[bool, typer.Option("--quick", help="Just enough to see that each part works.")] = False,
    out: Annotated[Path, typer.Option(help="A .md or .json file.")] = Path("hockey-results/figures.md"),
    seed: Annotated[int, typer.Option(help="The published figures are from 0, so tune on another.")] = 0,
    workers: Annotated[int | None, typer.Option(min=1, help="By default, one for each core.")] = None,
):
    if unknown := [name for name in parts or () if name not in NAMED]:
        raise typer.BadParameter(f"no part is called {listing(unknown, 'or')}: choose {listing(NAMED, 'or')}")
    if out.suffix not in (".md", ".json"):
        raise typer.BadParameter(f"--out: {out} must end in .md or .json")
    files.check_writable(out)
    results = {"quick": quick, "seed": seed, "parts": {}}
    for name in parts or NAMED:
        print(name if quick else f"{name}: about {PARTS[NAMED[name]]:g} min on two cores", file=sys.stderr)
        start = perf_counter()
        tables = [table._asdict() for table in NAMED[name](Lab(quick, seed, workers))]
        results["parts"][name] = {"seconds": round(perf_counter() - start, 1), "tables": tables}
        # After each part, so that an interruption loses only the last.
        files.write(
            out,
            markdown(results)
            if out.suffix == ".md"
            else msgspec.json.format(msgspec.json.encode(results, enc_hook=str)),
        )
    print(f"Wrote {out}", file=sys.stderr)


if __name__ == "__main__":
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.command(help=f"Measure again every published figure of play. The parts:\n\n{HELP}")(main)
    try:
        app()
    except InputError as error:
        sys.exit(str(error))

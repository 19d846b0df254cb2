"""Who plays in the benchmark, and on which seeds."""

from itertools import cycle
from math import ceil
from typing import NamedTuple

from hockey.game import players
from hockey.game.players import Entrant
from hockey.lab.runs import seed_for
from hockey.offense.people.fingers import LEVELS
from hockey.offense.people.habits import WAYS

VERSION = 2  # raise it with any change to the seeds, players, baselines or measures
BASELINE = "static"
SCENARIO = "3v3"
RIVAL = "skilled-varied"  # the person with whom a user's attacker is compared
PEOPLE = (*(f"{level}-{kind}" for kind in ("opportunist", "varied") for level in LEVELS), "skilled-baiter")

# Names in the results
HABITS = "repeated habits"  # all the ways together
ONE_MOVE = "one-move team"
WIPED, NO_LEAN = ", wiped", ", no lean"  # after a defense's name

# For each of --runs, which is the number that each way gets. They share out five minutes on two cores.
_PERSON_RUNS = 1.5
_OWN_ATTACKER_RUNS = 3
_GAMES_A_WAY = 1 / 3
MOST_RUNS = 50  # about what one defense plays in all, with a game counted as five runs

Entries = dict[str, list[tuple[Entrant, int]]]  # by name: the attacker and the seed of each run or game


class Cast(NamedTuple):
    studied: Entries  # in drills, also against each defense without its memory or its lean
    people: Entries  # in drills
    teams: Entries  # in matches


def choose(own: dict[str, Entrant], runs: int, seed: int) -> Cast:
    """A user's `own` attackers take the place of the repeated habits, and of the one-move team."""

    def seeds(count: float, *purpose: str) -> list[int]:
        return [seed_for("benchmark", VERSION, seed, *purpose, number) for number in range(ceil(count))]

    def on(shared: list[int], attackers: dict[str, Entrant]) -> Entries:
        return {name: [(attacker, each) for each in shared] for name, attacker in attackers.items()}

    games = ceil(runs * _GAMES_A_WAY)
    if own:
        shared = seeds(runs * _OWN_ATTACKER_RUNS, "people")
        rival = {} if RIVAL in own else {RIVAL: players.load(RIVAL)}
        return Cast(on(shared, own), on(shared, rival), on(seeds(games * len(WAYS), "games"), own))
    habits = {
        way: [(players.load(f"{level}-{way}"), each) for level, each in zip(cycle(LEVELS), seeds(runs, way))]
        for way in WAYS
    }
    people = on(seeds(runs * _PERSON_RUNS, "people"), {name: players.load(name) for name in PEOPLE})
    teams = [(players.load(f"skilled-{way}"), each) for way in WAYS for each in seeds(games, "games", way)]
    return Cast(habits, people, {ONE_MOVE: teams})

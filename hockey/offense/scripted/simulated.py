"""Simulated attackers who stand for the ways that people play. Each draws its plays from its own seed."""

from math import atan2, hypot
from random import Random

from msgspec.structs import replace

from hockey.offense.ai import Offense
from hockey.offense.ai.style import Routine
from hockey.offense.player import Bench, Player, WithThePuck
from hockey.offense.scripted import designs
from hockey.offense.scripted.play import Play
from hockey.offense.scripted.reader import Reader
from hockey.sim import Controller
from hockey.sim.rink import GOAL_LINE

REPERTOIRE = 5  # plays that the bandit chooses among
PATTERNS = ("SP", "SSP", "SPP", "SSPP")
LESSON = 6  # attacks for which a habit is taught before the switch
_RANGE, _ANGLE = 35.0, 1.0  # feet and radians within which a shot is worth planning


def chance(rng: Random, passes: int | None = None) -> dict[str, float]:
    """Design values for a play that ends in a scoring chance. No defense has a say in the choice."""
    while True:
        v = designs.draw(rng)
        v["passes"] = v["passes"] if passes is None else passes
        if _ends_well(v):
            return v


def _ends_well(v: dict[str, float]) -> bool:
    carry = max(v["carry"], 0.0)
    receiver = v["mate_x"] + carry, v["mate_y"] + (v["carry_y"] if carry else 0.0)
    x, y = [(v["release_x"], v["release_y"]), receiver, (v["return_x"], v["return_y"])][int(v["passes"])]
    return 8 < hypot(GOAL_LINE - x, y) < _RANGE and atan2(abs(y), GOAL_LINE - x) < _ANGLE


def shot_and_pass(rng: Random) -> dict[str, Play]:
    """Two plays that look the same until the carrier, at one spot, shoots ("S") or passes ("P")."""
    while not _ends_well((v := chance(rng, 0)) | {"passes": 1}):
        pass
    return {"S": designs.design(v, "Shot"), "P": designs.design(v | {"passes": 1}, "Pass")}


class Simulated(Player):
    """Brings its own plays. In a match, each is the set play of one attack."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng

    def choose(self) -> Play:
        raise NotImplementedError

    def next(self, play: Play | None = None) -> tuple[Play, Controller | None]:
        return designs.varied(self.choose(), self.rng), None

    def join(self, bench: Bench) -> Controller:
        return WithThePuck(Offense(bench.offense.style, self._routine), bench)

    def _routine(self) -> Routine:
        return Routine.of(self.choose())


class Exact(Simulated):
    """Repeats a given play, to the inch. Its own seed is left out, or every run would open with the same luck."""

    def __init__(self, play: Play) -> None:
        self._play = replace(play, seed=None)

    def choose(self) -> Play:
        return self._play

    def next(self, play: Play | None = None) -> tuple[Play, Controller | None]:
        return self._play, None


class Repeat(Simulated):
    """Repeats one play."""

    def __init__(self, rng: Random) -> None:
        super().__init__(rng)
        self._play = designs.design(chance(rng))

    def choose(self) -> Play:
        return self._play


class Cycle(Simulated):
    """Cycles a pattern of shot and pass from the same spot."""

    def __init__(self, rng: Random) -> None:
        super().__init__(rng)
        plays = shot_and_pass(rng)
        self._plays = [plays[action] for action in self.pattern()]

    def pattern(self) -> str:
        return self.rng.choice(PATTERNS)

    def choose(self) -> Play:
        self._plays.append(self._plays.pop(0))
        return self._plays[-1]


class Switch(Cycle):
    """Teaches a habit, then does the opposite from the same spot."""

    def pattern(self) -> str:
        return "".join(action * LESSON for action in self.rng.sample("SP", 2))


class Mix(Simulated):
    """Plays a new random play every time."""

    def choose(self) -> Play:
        return designs.design(chance(self.rng))


class Bandit(Simulated):
    """Keeps whatever scores, by Thompson sampling over a few plays."""

    def __init__(self, rng: Random) -> None:
        super().__init__(rng)
        self._plays = [designs.design(chance(rng)) for _ in range(REPERTOIRE)]
        self._records = [[0.5, 4.0] for _ in self._plays]  # goals and failures, from a hope of one in nine
        self._luck = Random(rng.random())  # apart, since it uses more or fewer numbers as the goals go in

    def choose(self) -> Play:
        hopes = [self._luck.betavariate(*record) for record in self._records]
        self._chosen = hopes.index(max(hopes))
        return self._plays[self._chosen]

    def learn(self, scored: bool) -> None:
        self._records[self._chosen][not scored] += 1


class ReadAndReact(Simulated):
    """Comes in a new way every time, reads the defenders and takes the open option."""

    def choose(self) -> Play:
        return shot_and_pass(self.rng)["P"]

    def next(self, play: Play | None = None) -> tuple[Play, Controller | None]:
        play = self.choose()
        return play, Reader(play)


ATTACKERS: dict[str, type[Simulated]] = {
    "repeat": Repeat, "cycle": Cycle, "switch": Switch, "random": Mix, "bandit": Bandit, "reader": ReadAndReact,
}  # fmt: skip

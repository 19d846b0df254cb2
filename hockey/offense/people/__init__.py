"""Simulated people: the yardstick of play. They press a person's keys, see a quarter of a second late, and mistime.

A name is a level and a kind, as in `skilled-varied`, or a level and the one way that they repeat, as in `regular-deke`.
"""

from collections.abc import Callable
from functools import partial
from random import Random

from hockey.offense.human import Human, Pad
from hockey.offense.human.crew import Crew
from hockey.offense.people import baiting, reading
from hockey.offense.people.fingers import LEVELS, Fingers, Level, Move
from hockey.offense.people.habits import WAYS, Habit
from hockey.offense.people.person import Attack, Person, mash
from hockey.offense.player import Bench, Player
from hockey.offense.scripted.play import Play
from hockey.sim import Controller

REPERTOIRE = 6  # habits that an opportunist tries
USUAL = ("skilled-repeater", "skilled-opportunist", "skilled-varied")  # the lab's and the tuner's default


class SimulatedPerson(Player):
    def __init__(self, level: Level, rng: Random) -> None:
        self.level, self.rng = level, rng

    def attack(self, me: Fingers) -> Move:
        raise NotImplementedError

    def next(self, play: Play) -> tuple[Play, Controller | None]:
        return play, Person(Human([Pad()]), self.level, self.attack)

    def join(self, bench: Bench) -> Controller:
        return Person(Crew([Pad()], bench), self.level, self.attack)


class Repeater(SimulatedPerson):
    """Repeats one habit."""

    def __init__(self, level: Level, rng: Random, way: str | None = None) -> None:
        super().__init__(level, rng)
        self.habit = Habit.draw(rng, way)

    def attack(self, me: Fingers) -> Move:
        return self.habit.play(me)


class Opportunist(SimulatedPerson):
    """Keeps whatever scores, and tries another of their habits once it has failed three times running."""

    PATIENCE = 3

    def __init__(self, level: Level, rng: Random) -> None:
        super().__init__(level, rng)
        self._habits = [Habit.draw(rng, way) for way in rng.sample(list(WAYS), REPERTOIRE)]
        self._tries_left = 1

    def attack(self, me: Fingers) -> Move:
        return self._habits[0].play(me)

    def learn(self, scored: bool) -> None:
        self._tries_left = self.PATIENCE if scored else self._tries_left - 1
        if not self._tries_left:
            self._habits, self._tries_left = [*self._habits[1:], self._habits[0]], 1


class Varied(SimulatedPerson):
    """Comes in a new way every time, and shoots or passes by what the defense leaves open."""

    def attack(self, me: Fingers) -> Move:
        return reading.read(me, Habit.draw(self.rng))


class TakingTurns(SimulatedPerson):
    """Goes on to their next move with each attack of a drill, and in a match whenever they have the puck again."""

    def take_turn(self) -> Attack:
        raise NotImplementedError

    def attack(self, me: Fingers) -> Move:
        return self.take_turn()(me)

    def next(self, play: Play) -> tuple[Play, Controller | None]:
        return play, Person(Human([Pad()]), self.level, self.take_turn())


class Baiter(TakingTurns):
    """Teaches a habit, does the opposite from the same approach, and varies for a while before the next bait."""

    LESSON = 3  # attacks: as many as heat a zone enough for a prediction
    SURPRISES = 2

    def __init__(self, level: Level, rng: Random, between: int = LESSON) -> None:
        """`between` is the number of varied attacks, in which the defense forgets the last bait."""
        super().__init__(level, rng)
        self._between = between
        self._planned: list[Attack] = []

    def take_turn(self) -> Attack:
        if not self._planned:
            habit = Habit.draw(self.rng, self.rng.choice(baiting.BAITS))
            self._planned += [partial(baiting.lesson, habit)] * self.LESSON
            self._planned += [partial(baiting.opposite, habit)] * self.SURPRISES
            self._planned += [Varied(self.level, self.rng).attack] * self._between
        return self._planned.pop(0)


class Masher(SimulatedPerson):
    """Presses keys at random."""

    def attack(self, me: Fingers) -> Move:
        return mash(me)


KINDS: dict[str, Callable[[Level, Random], SimulatedPerson]] = {
    "repeater": Repeater,
    "opportunist": Opportunist,
    "varied": Varied,
    "baiter": Baiter,
    "masher": Masher,
    **{way: partial(Repeater, way=way) for way in WAYS},
}
PEOPLE: dict[str, Callable[[Random], SimulatedPerson]] = {
    f"{name}-{kind}": partial(make, level) for name, level in LEVELS.items() for kind, make in KINDS.items()
}


def describe(name: str) -> str:
    """One of PEOPLE, in a sentence."""
    kind = name.partition("-")[2]
    return f"Repeats one habit: the {kind}." if kind in WAYS else str(KINDS[kind].__doc__)

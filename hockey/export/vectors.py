"""Test vectors: what the real defense was told in a run, and what it made of it."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from hockey.defense import Defense
from hockey.export.blueprint import Blueprint
from hockey.export.tree import TreeSource
from hockey.game import players, scenarios
from hockey.game.drill import Drill
from hockey.sim import Event, Intent, Skill, View
from hockey.sim.control import Relay
from hockey.sim.guard import guarded

# Simulated players who between them heat several zones, fill a history, and change their habits
ATTACKERS = ("skilled-varied", "give-and-go", "skilled-baiter", "long-shot")
ATTACKS = 8  # by each
TOLERANCE = 1e-9
EXPECTED = {None: "nothing", "S": "shot", "P": "pass"}


class Vector(NamedTuple):
    call: str  # "forget", "shot", "pass", "decide" or "act"
    given: tuple[Any, ...] = ()
    result: tuple[Any, ...] = ()

    @property
    def words(self) -> list[Any]:
        return [self.call, *self.given, *self.result]


class Witness(Relay):
    """Plays as a defense does, and notes it all down."""

    def __init__(self, defense: Defense, blueprint: Blueprint, tree: TreeSource) -> None:
        super().__init__(guarded(defense))
        self.defense, self.blueprint, self.tree = defense, blueprint, tree
        self.vectors: list[Vector] = []
        self._walked: set[str | None] = set()  # the expectations under which the tree has been walked

    def forget(self) -> None:
        self.defense.forget()
        self.vectors.append(Vector("forget"))

    def start(self, team: int, rng: Random, skill: Skill) -> None:
        super().start(team, rng, skill)
        self.holds_until = 0

    def observe(self, event: Event) -> None:
        super().observe(event)
        if event.team != self.team and event.kind in ("shot", "pass"):
            self.vectors.append(Vector(event.kind, (event.x, event.y)))

    def act(self, view: View) -> Sequence[Intent]:
        intents = super().act(view)
        self.holds_until = self.defense.holds_until  # so that each call is a new decision
        play, made = self.defense.play, self.defense.decision()
        measured = dict(zip(self.blueprint.measures, made.inputs, strict=False))
        given = play.x, play.y, play.carrier.vx, play.carrier.vy, *map(measured.get, self.blueprint.given)
        gap = self.defense.gap(made.offset)  # an answer may set another, but that is the action's doing
        result = made.zone, made.heat, made.offset, gap, EXPECTED[made.expected]
        self.vectors.append(Vector("decide", given, result))
        if made.expected not in self._walked:
            self._walked.add(made.expected)
            self.vectors += [Vector("act", (answers,), (action,)) for answers, action in self.tree.ways(play)]
        return intents


def record(witness: Witness) -> list[Vector]:
    drill, start = Drill(witness, seed=1), scenarios.load_play("drill")
    witness.forget()
    for name in ATTACKERS:
        if name == ATTACKERS[-1]:
            witness.forget()
        player = players.load(name).build(seed=1)
        for _ in range(ATTACKS):
            player.learn(drill.attack(*player.next(start)).outcome == "goal")
    return witness.vectors


def first_difference(blueprint: Blueprint, vectors: list[Vector]) -> str | None:
    """In words, where the blueprint first decides otherwise than the defense did."""
    calls: dict[str, Any] = {
        "forget": blueprint.forget,
        "shot": blueprint.learn_shot,
        "pass": blueprint.learn_pass,
    }
    for call, given, result in vectors:
        if call in calls:
            calls[call](*given)
        elif call == "decide":
            blueprint.decide(*given)
            *numbers, expected = result
            for name, real in zip(("zone", "heat", "offset", "gap"), numbers, strict=True):
                if not abs(getattr(blueprint, name) - real) <= TOLERANCE:
                    return f"its {name} was {real:g} where the export's would be {getattr(blueprint, name):g}"
            ours = "shot" if blueprint.shot_expected else "pass" if blueprint.pass_expected else "nothing"
            if ours != expected:
                return f'it expected "{expected}" where the export would expect "{ours}"'
    return None

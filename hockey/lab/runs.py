"""The unit of every experiment: one fresh defense facing a run of attacks from one attacker."""

from hashlib import sha256
from random import Random

from msgspec import Struct, field

from hockey.defense import Recipe
from hockey.game import scenarios
from hockey.game.defenders import Defenders
from hockey.game.drill import Drill
from hockey.game.players import Entrant
from hockey.lab.motion import Motion
from hockey.offense.scripted import designs
from hockey.sim import Event

STARTS = "drill"  # the scenario for an attacker that brings no plays, as a user's own class does not


class Job(Struct, frozen=True):
    defense: Recipe
    attacker: Entrant
    seed: int
    attacks: int
    wipe: bool = False  # the defense's memory, after every attack


class Shot(Struct, array_like=True):
    x: float
    y: float
    result: str  # goal, saved, blocked or missed


class Run(Struct):
    outcomes: list[str]
    shots: list[Shot]
    actions: int = 0  # shots and passes in the zone...
    guessed: int = 0  # ...those that the defense had a prediction for...
    right: int = 0  # ...and those that it got right
    motion: Motion = field(default_factory=Motion)

    def rate(self, skip: int = 0) -> float:
        """Goals per attack, leaving out the first `skip`."""
        return self.outcomes[skip:].count("goal") / len(self.outcomes[skip:])


def seed_for(*purpose: object) -> int:
    """Seeds for different purposes never meet, so nothing is measured on the plays that it was tuned on."""
    return int.from_bytes(sha256(repr(purpose).encode()).digest()[:6])


def play(job: Job) -> Run:
    defenders = Defenders(job.defense)
    drill, run = Drill(defenders.defense, job.seed), Run([], [])
    player = job.attacker.build(job.seed)
    starts, rng = scenarios.load_play(STARTS), Random(f"starts/{job.seed}")
    for number in range(job.attacks):
        loop = drill.begin(*player.next(designs.varied(starts, rng)))
        run.motion.watch(loop)
        attack = drill.finish(loop)
        player.learn(attack.outcome == "goal")
        run.outcomes.append(attack.outcome)
        run.shots += shots_in(attack.events)
        if (job.wipe or number == job.attacks - 1) and (knowledge := defenders.mind().knowledge):
            for zone in knowledge.zones:
                run.actions += zone.shots + zone.passes
                run.guessed += zone.guessed
                run.right += zone.right
        if job.wipe:
            defenders = Defenders(job.defense)
            drill.defense = defenders.defense
    return run


def shots_in(events: list[Event]) -> list[Shot]:
    """Of one attack. A tipped shot counts as taken from where it was tipped."""
    shots: list[Shot] = []
    live = False  # nobody has had the puck since the last shot
    for event in events:
        kind = event.kind
        if kind == "shot" or (kind == "tipped" and live):
            if kind == "tipped":
                shots.pop()
            shots.append(Shot(round(event.x, 1), round(event.y, 1), "missed"))
            live = True
        elif kind in ("received", "recovered", "intercepted"):
            live = False
        elif live and (kind, event.team) in (("goal", 0), ("saved", 1), ("blocked", 1)):
            shots[-1].result = kind
    return shots

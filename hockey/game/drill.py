"""A drill: one attack after another against a defense that keeps its memory."""

from msgspec import Struct

from hockey.game.loop import Loop
from hockey.offense.scripted.play import Play
from hockey.offense.scripted.script import Script
from hockey.sim import Controller, Event, Puck, Side, Skill, rink
from hockey.sim.figures import SKATER_RADIUS
from hockey.sim.referee import DrillReferee
from hockey.sim.world import World


class Skills(Struct, frozen=True):
    attackers: Skill = Skill()
    defenders: Skill = Skill()
    goalie: Skill = Skill()


class Attack(Struct, frozen=True):
    """How one attack went."""

    play: str
    outcome: str
    ticks: int
    shots: int
    passes: int
    events: list[Event]


class Drill:
    """Call `attack` to play one through, or `begin`, step the loop yourself, and `finish`."""

    def __init__(self, defense: Controller, seed: int = 0, skills: Skills | None = None) -> None:
        self.defense, self.seed, self.skills = defense, seed, skills or Skills()
        self.attacks: list[Attack] = []
        self.checksum = 0

    def begin(self, play: Play, offense: Controller | None = None, number: int | None = None) -> Loop:
        """Set up an attack. Its luck depends only on the seed and its `number`, by default the next."""
        seed = f"{self.seed}/{len(self.attacks) if number is None else number}"
        skills = self.skills
        attackers = Side(tuple(_clear(each.start) for each in play.attackers), skills.attackers)
        starts = tuple(map(_clear, play.defender_starts()))
        defenders = Side(starts, skills.defenders, skills.goalie if play.goalie else None, attacks=False)
        puck = Puck(*attackers.starts[play.carrier], flight="carried", carrier=play.carrier)
        world = World((attackers, defenders), puck, seed)
        referee = DrillReferee(world.state, play.time_limit)
        return Loop(world, (offense or Script(play), self.defense), referee, seed, self.checksum)

    def finish(self, play: Play, loop: Loop) -> Attack:
        """Play an attack on to its whistle, if that has not come yet, and count it."""
        call, kinds = loop.run(), [event.kind for event in loop.events]
        attack = Attack(
            play.name, call, loop.state.tick, kinds.count("shot"), kinds.count("pass"), loop.events
        )
        self.attacks.append(attack)
        self.checksum = loop.checksum
        return attack

    def attack(self, play: Play, offense: Controller | None = None) -> Attack:
        return self.finish(play, self.begin(play, offense))

    @property
    def goals(self) -> int:
        return sum(attack.outcome == "goal" for attack in self.attacks)

    def summary(self) -> dict[str, object]:
        fields = ("play", "outcome", "ticks", "shots", "passes")
        return {
            "goals": self.goals,
            "ticks": sum(attack.ticks for attack in self.attacks),
            "checksum": f"{self.checksum:08x}",
            "attacks": [{field: getattr(attack, field) for field in fields} for attack in self.attacks],
        }


def _clear(start: rink.Point) -> rink.Point:
    """A start against the boards means a body's width from them."""
    return rink.keep_inside(float(start[0]), float(start[1]), SKATER_RADIUS)

"""A drill: one attack after another against a defense that keeps its memory."""

from msgspec import Struct

from hockey.game.boards import Tally
from hockey.game.loop import Loop
from hockey.game.start import Skills, Start
from hockey.offense.scripted.play import Play
from hockey.offense.scripted.script import Script
from hockey.sim import Controller, Event, Puck, Side, rink
from hockey.sim.figures import SKATER_RADIUS, TICK_RATE
from hockey.sim.perception import Standing


class Attack(Struct, frozen=True):
    """How one attack went."""

    play: str
    outcome: str
    ticks: int
    shots: int
    passes: int
    events: list[Event]  # with the attackers as team 0, going toward +x

    @staticmethod
    def of(play: str, outcome: str, ticks: int, events: list[Event]) -> "Attack":
        kinds = [event.kind for event in events]
        return Attack(play, outcome, ticks, kinds.count("shot"), kinds.count("pass"), events)


class Drill:
    """Call `attack` to play one through, or `begin`, step the loop yourself, and `finish`."""

    def __init__(self, defense: Controller, seed: int = 0, skills: Skills | None = None) -> None:
        self.defense, self.seed, self.skills = defense, seed, skills or Skills()
        self.attacks: list[Attack] = []
        self.board, self.checksum = Tally(), 0
        self._played_back: set[Play] = set()  # the plays whose own seed is spent...
        self._playing_back: Play | None = None  # ...and the one whose seed the latest start has

    def start(self, play: Play) -> Start:
        """Of the next attack. Its luck depends only on the seed and its number, or at first on the play's seed."""
        seed = f"{self.seed}/{len(self.attacks)}"
        self._playing_back = play if play.seed is not None and play not in self._played_back else None
        if self._playing_back:
            seed = str(play.seed)
        elif seed == play.seed:  # it was kept from this very attack of another drill
            seed += "/again"
        return start_of(play, seed, self.skills, self.checksum)

    def begin(self, play: Play, offense: Controller | None = None) -> Loop:
        return Loop(self.start(play), (offense or Script(play), self.defense))

    def finish(self, loop: Loop) -> Attack:
        """Play an attack on to its whistle, if that has not come yet, and count it."""
        attack = Attack.of(loop.start.title, loop.run(), loop.state.tick, loop.events)
        self.attacks.append(attack)
        if self._playing_back:
            self._played_back.add(self._playing_back)
        self.board, self.checksum = self.board.at(loop.state, loop.call), loop.checksum
        return attack

    def attack(self, play: Play, offense: Controller | None = None) -> Attack:
        return self.finish(self.begin(play, offense))

    def clear_board(self) -> None:
        """For a new game. The `attacks` and `goals` of the whole run stay."""
        self.board = Tally()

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


def start_of(play: Play, seed: str, skills: Skills, checksum: int = 0) -> Start:
    attackers = Side(tuple(_clear(each.start) for each in play.attackers), skills.skaters[0])
    goalie = skills.goalies[1] if play.goalie else None
    defenders = Side(tuple(map(_clear, play.defender_starts())), skills.skaters[1], goalie, attacks=False)
    puck = Puck(*attackers.starts[play.carrier], flight="carried", carrier=play.carrier)
    ticks, standing = round(play.time_limit * TICK_RATE), Standing(play.time_limit, play.time_limit)
    return Start(play.name, "drill", (attackers, defenders), puck, seed, ticks, standing, checksum)


def _clear(start: rink.Point) -> rink.Point:
    """A start against the boards means a body's width from them."""
    return rink.keep_inside(float(start[0]), float(start[1]), SKATER_RADIUS)

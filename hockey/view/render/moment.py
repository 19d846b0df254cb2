"""One instant as it is shown: a frame, what led up to it, and what goes on top."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from hockey.defense import Decision
from hockey.defense.mind import Knowledge, Mind
from hockey.game.boards import scoring_team
from hockey.game.recording.frame import Frame
from hockey.offense.human import Hand
from hockey.sim import State, zones
from hockey.sim.figures import DT
from hockey.sim.rink import Point
from hockey.view.render import effects, motion
from hockey.view.render.kits import PLAIN, Kits

_LONGEST_FLIGHT = 150  # ticks
_DRAW = 120  # ticks; no face-off takes longer


@dataclass
class Moment:
    frame: Frame
    earlier: Callable[[int], Frame]  # any frame of this stretch up to `frame`, by its tick
    share: float = 1.0  # how far the picture is from the tick before to this one
    stopped: float = 0.0  # seconds since the whistle
    ghost: "Moment | None" = None  # the same attack against another defense
    hands: Sequence[Hand] = ()  # the people who are playing...
    team: int = 0  # ...and their side
    rivals: Sequence[Hand] = ()  # people on the other side
    timings: dict[str, float] = field(default_factory=dict)  # µs; only live play has them
    shown: int | None = None  # the team whose mind to show; by default the one without the puck
    kits: Kits = PLAIN
    shake: Point = (0.0, 0.0)  # feet, of a camera that follows the play

    @property
    def seconds(self) -> float:
        """From the start of the stretch to the picture."""
        return (self.frame.state.tick - 1 + min(self.share, 1.0)) * DT + self.stopped

    @cached_property
    def picture(self) -> State:
        state = self.frame.state
        if self.stopped:
            return motion.coasted(state, self.stopped)
        return motion.between(self.earlier(max(state.tick - 1, 0)).state, state, self.share)

    @property
    def scorers(self) -> int | None:
        """The team that has just scored."""
        return scoring_team(self.frame.state) if self.frame.call == "goal" else None

    @property
    def people(self) -> list[tuple[int, Hand]]:
        """Each person's team and hand."""
        return [(self.team, hand) for hand in self.hands] + [(1 - self.team, hand) for hand in self.rivals]

    @property
    def facing_off(self) -> bool:
        """The puck is in the referee's hand, or has been dropped and is still to be won."""
        puck = self.frame.state.puck
        at_rest = puck.carrier is None and not (puck.vx or puck.vy)
        return (
            at_rest and not self.frame.call and bool(self.frame.scoreboard) and self.frame.state.tick < _DRAW
        )

    @cached_property
    def past(self) -> list[State]:
        tick = self.frame.state.tick
        return [self.earlier(each).state for each in range(max(tick - effects.PAST + 1, 0), tick + 1)]

    @cached_property
    def mind(self) -> Mind | None:
        return self.frame.mind if self.shown is None else self.frame.minds[self.shown]

    @property
    def decision(self) -> Decision | None:
        return self.mind.decision if self.mind else None

    @property
    def knowledge(self) -> Knowledge | None:
        return self.mind.knowledge if self.mind else None

    @property
    def defenders(self) -> int:
        """The team whose mind is shown."""
        return int(self.mind is self.frame.minds[1])

    @property
    def at_release(self) -> "Moment":
        """This moment or, while the puck is away, the last at which an attacker held it."""
        now, team = self.frame.state.tick, self.defenders
        for tick in range(now, max(now - _LONGEST_FLIGHT, -1), -1):
            puck = (frame := self.earlier(tick)).state.puck
            if puck.carrier is not None and puck.team != team:
                return self if tick == now else Moment(frame, self.earlier)
        return self

    @property
    def carrier_zone(self) -> int:
        """Where the carrier really is, which the defense learns only after its delay."""
        state = self.frame.state
        if state.puck.carrier is None:
            return 0
        carrier, end = state.teams[state.puck.team][state.puck.carrier], self.end(state.puck.team)
        return zones.zone_at(end * carrier.x, end * carrier.y)

    def end(self, team: int) -> int:
        """The sign of x at the net that a team attacks."""
        return 1 if (team == 0) != self.frame.flipped else -1

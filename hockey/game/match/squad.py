"""A whole team as one controller: a state machine above the attacking AI and the defense's tree."""

from math import dist, inf
from random import Random
from typing import Literal

from msgspec.structs import replace

from hockey.offense.ai import THINK, Offense
from hockey.offense.ai.style import Style
from hockey.offense.onside import stay_onside
from hockey.sim import Controller, Event, Intent, Skill, View, geometry, steering
from hockey.sim.control import TICKS_A_DECISION
from hockey.sim.figures import DROP_HEIGHT, GRAVITY, PASS_SPEED, TICK_RATE
from hockey.sim.guard import guarded
from hockey.sim.referees import BlueLine
from hockey.sim.rink import BLUE_LINE

Phase = Literal["face-off", "attack", "defend", "loose puck"]

_LATE = 20  # ticks after which a pass that has not arrived counts as loose
_LOYALTY = 0.25  # seconds by which a teammate must be quicker to take over a chase
_CLEAR_WIN = 0.35  # seconds by which we must lead a race before the others leave their checks
_SWIPE = 0.41  # seconds after the drop of a face-off at which the center means to swipe...
_MISTIMING = 0.06  # ...and the standard deviation of when they do
_WAIT = Intent((0.0, 0.0))


class Squad(Controller):
    """Plays in the attacking frame. Its defense sees everything turned, so that its net is at +x too."""

    def __init__(self, defense: Controller, style: Style | None = None) -> None:
        self.defense, self.offense = defense, Offense(style)
        self._defense = guarded(defense)
        self.phase: Phase = "face-off"
        self.defending = False  # whether the defense gave the latest intents

    @property
    def attacking(self) -> bool:
        return self.phase == "attack"

    @property
    def facing_off(self) -> bool:
        return self.phase == "face-off"

    def start(self, team: int, rng: Random, skill: Skill) -> None:
        super().start(team, rng, skill)
        # Streams of their own, so that the attack's luck does not depend on which defense is behind it.
        self.offense.start(team, Random(rng.random()), skill)
        self._defense.start(team, Random(rng.random()), skill)
        self.phase, self.defending = "face-off", False
        self._swipe = _SWIPE + Random(rng.random()).gauss(0, _MISTIMING * skill.error)
        self._line: BlueLine | None = None
        self._due = inf  # the tick by which the pass under way should have arrived
        self._chaser, self._target, self._winning, self._next = -1, (0.0, 0.0), False, 0
        self._close_race = False
        self._intents: list[Intent] = []

    def observe(self, event: Event) -> None:
        if event.kind == "pass" and event.to:
            flight = dist((event.x, event.y), event.to) / PASS_SPEED * TICK_RATE
            self._due = event.tick if event.receiver is None else event.tick + flight + _LATE
        self._defense.observe(event.turned())

    def act(self, view: View) -> list[Intent]:
        if self._defense.whole_team:
            self._intents = []  # if it is swapped out, the AI decides at once
            return self._play(view, defending=True)
        if (self._intents and view.tick % TICKS_A_DECISION) or not view.us:
            return self._intents
        before, self.phase = self.phase, self._phase(view)
        if self.phase == "face-off":
            intents = [self._draw(view), *[_WAIT] * (len(view.us) - 1)]
        elif self.phase == "loose puck":
            intents = self._chase(view, before != "loose puck")
        else:
            intents = self._play(view, self.phase == "defend")
            if before == "face-off" and view.puck.carrier == 0 and self.phase == "attack" and view.them:
                self._draw_back(view, intents)
        self._intents = self._tag_up(view, intents)
        return self._intents

    def _phase(self, view: View) -> Phase:
        puck = view.puck
        if puck.carrier is not None:
            self._due = inf
        elif puck.flight == "loose":
            return "face-off" if self.phase == "face-off" and not (puck.vx or puck.vy) else "loose puck"
        elif puck.flight == "pass" and view.tick > self._due:
            return "loose puck"
        return "attack" if puck.team == self.team else "defend"

    def _play(self, view: View, defending: bool) -> list[Intent]:
        if self.defending and not defending:
            self.offense.regroup()
        self.defending = defending
        if defending:
            return [intent.turned() for intent in self._defense.act_in_match(view.turned())]
        return self.offense.act(view)

    def _draw(self, view: View) -> Intent:
        """Swipe when the puck, which was seen to fall, should be landing."""
        puck = view.puck
        falling = puck.z < DROP_HEIGHT and view.puck_delay - puck.vz / GRAVITY
        return Intent(_WAIT.skate, poke=(puck.x, puck.y)) if falling > self._swipe else _WAIT

    def _draw_back(self, view: View, intents: list[Intent]) -> None:
        if mates := [mate for mate in view.us[1:] if mate.x > -75]:  # not toward our own net
            receiver = min(mates, key=lambda mate: mate.x + abs(mate.y - view.puck.y)).index
            intents[0] = Intent(pass_to=receiver)
            self.offense.passed(receiver)

    def _chase(self, view: View, fresh: bool) -> list[Intent]:
        """One goes for the puck. The others get ready to attack if the race looks won, else to defend."""
        if fresh or view.tick >= self._next:
            self._next = view.tick + THINK
            way = geometry.course(view.puck, view.puck_delay)
            races = [geometry.race(me, way) for me in geometry.forecast(view.us, 0.0)]
            loyal = -1 if fresh else self._chaser
            self._chaser = min(range(len(races)), key=lambda n: races[n][0] - _LOYALTY * (n == loyal))
            ours, self._target = races[self._chaser]
            theirs = min(
                (geometry.race(man, way)[0] for man in geometry.forecast(view.them, view.delay)), default=inf
            )
            self._close_race = abs(theirs - ours) < _CLEAR_WIN < ours
            self._winning = theirs - ours > (_CLEAR_WIN if self.defending else -_CLEAR_WIN)
        intents = self._play(replace(view, puck=replace(view.puck, flight="loose")), not self._winning)
        me = view.us[self._chaser]
        (x, y), puck = self._target, view.puck
        # A puck that is running away has to be overtaken; any other is met.
        move = (
            steering.seek
            if (x - me.x) * puck.vx + (y - me.y) * puck.vy > 10 * dist((x, y), (me.x, me.y))
            else steering.arrive
        )
        skate = move(me, *steering.around_net(me, x, y))
        intents[me.index] = Intent(
            stay_onside(skate, me, view.puck), burst=self._close_race and me.breath > 0.3
        )
        return intents

    def _tag_up(self, view: View, intents: list[Intent]) -> list[Intent]:
        """On a delayed offside, everyone leaves the zone."""
        line = self._line = self._line or BlueLine(self.team, 1, view.puck)
        line.watch(view.us, view.puck)
        if not line.delayed:
            return intents
        return [
            Intent((-1.0, 0.0)) if me.x + max(me.vx, 0.0) > BLUE_LINE - 2 else intent
            for me, intent in zip(view.us, intents, strict=True)
        ]

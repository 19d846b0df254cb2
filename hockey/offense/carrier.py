"""The choice of the skater with the puck: shoot, pass, dump it, or carry on."""

from collections.abc import Sequence
from math import atan2, cos, exp, hypot, sin
from random import Random

from hockey.offense import odds
from hockey.offense.odds import Mover
from hockey.offense.style import Style
from hockey.sim import Intent, Skater, View
from hockey.sim.figures import CORNER_AIM, TOP_SPEED
from hockey.sim.handling import lead
from hockey.sim.referee import ENTRY, is_offside
from hockey.sim.rink import BLUE_LINE, GOAL_LINE, Point, clearance, in_net, keep_inside

SURE_THING = 0.3  # a chance at which a balanced team shoots without a second look
HOPE = 0.012  # added to any chance: a rebound or a tip may come of it
MISJUDGMENT = 0.2  # log-normal error in the worth of each pass
PATIENCE = 1.12  # a pass has to look this much better than carrying on
RESTLESS = 0.06  # share of that patience lost per second with the puck
FAVOR = 0.25  # extra worth of the favorite wing
CHECKED = 0.75  # the chance of losing the puck beside an opponent...
BREATHING = 7.0  # ...falls by e over this many feet
BOLDNESS = 1.0  # below 1, a passer makes light of the risk
PACE = 0.85  # share of top speed at which the puck is carried
STRIDE = 14.0  # feet ahead at which a direction is judged
_TURNS = (0.0, 0.5, -0.5, 1.1, -1.1, 1.9, -1.9, 3.14)  # rad


class Carrier:
    def __init__(self, style: Style, rng: Random) -> None:
        self._wing, self._rng = style.wing, rng
        self._eagerness = 4 ** (2 * style.shoot - 1)

    def choose(self, view: View, me: Skater, them: Sequence[Mover], held: float) -> Intent:
        """`held` is the seconds since the puck arrived."""
        puck, rng = view.puck, self._rng
        chance = odds.shot_chance(puck.x, puck.y, them, view.goalie)
        if chance and rng.random() < self._eagerness * (chance + HOPE) / SURE_THING:
            return self.shoot(view)
        waiting = puck.x <= ENTRY and is_offside(view.us, me.index)
        skate, best = self._carry(me, them, waiting)
        intent = Intent(skate)
        if held < 0.3:
            return intent
        best *= PATIENCE * max(1 - RESTLESS * held, 0.5)
        for mate in view.us:
            if mate is me or (puck.x <= ENTRY and mate.x > BLUE_LINE):
                continue
            x, y, _ = lead(puck.x, puck.y, mate)
            if hypot(x - me.x, y - me.y) < 12 or (waiting and x > BLUE_LINE - 3) or puck.x > ENTRY > x - 2:
                continue
            safe = odds.pass_chance(puck.x, puck.y, x, y, them) ** BOLDNESS
            value = safe * self._value(x, y, them) - (1 - safe) * odds.danger(puck.x)
            value *= exp(rng.gauss(0, MISJUDGMENT))
            if value > best:
                best, intent = value, Intent(skate, pass_to=mate.index)
        if puck.x < BLUE_LINE and not waiting:
            target, value = self._dump(view, them)
            if value * exp(rng.gauss(0, MISJUDGMENT)) > best:
                return Intent(skate, pass_at=target)
        return intent

    def shoot(self, view: View) -> Intent:
        """Aim at the side that the goalie has left more open; if neither, at either."""
        puck, goalie = view.puck, view.goalie
        if goalie is None:
            return Intent(shoot=0.0)
        off = (GOAL_LINE - puck.x) * (goalie.y - puck.y) + puck.y * (goalie.x - puck.x)
        off = off / (hypot(GOAL_LINE - puck.x, puck.y) or 1.0) + self._rng.gauss(0, 0.4)
        return Intent(shoot=-CORNER_AIM if off > 0 else CORNER_AIM)

    def _value(self, x: float, y: float, them: Sequence[Mover]) -> float:
        """The worth of a place, less the risk of being checked there."""
        kept = 1 - CHECKED * exp(-odds.room(x, y, them, 0.5) / BREATHING)
        favor = 1 + FAVOR * self._wing * min(max(y / 20, -1.0), 1.0)
        return kept * odds.worth(x, y) * favor - (1 - kept) * odds.danger(x)

    def _carry(self, me: Skater, them: Sequence[Mover], waiting: bool) -> tuple[Point, float]:
        speed = hypot(me.vx, me.vy)
        heading = atan2(me.vy, me.vx) if speed > 3 else atan2(-me.y, GOAL_LINE - me.x)
        inside = me.x > BLUE_LINE
        best, way = -1.0, (0.0, 0.0)
        for turn in _TURNS:
            ux, uy = cos(heading + turn), sin(heading + turn)
            x, y = me.x + ux * STRIDE, me.y + uy * STRIDE
            if clearance(x, y) < -3 or in_net(x, y, 4) or in_net((x + me.x) / 2, (y + me.y) / 2, 3):
                continue
            if (waiting and x + me.vx / 2 > BLUE_LINE - 4) or (inside and ux < 0 and x < BLUE_LINE + 4):
                continue
            x, y = keep_inside(x, y, 3.0)
            value = self._value(x, y, them) - 0.0015 * abs(turn) * speed / TOP_SPEED
            if odds.room((x + me.x) / 2, (y + me.y) / 2, them, 0.25) < 3.5:
                value *= 0.6  # straight through somebody
            if value > best:
                best, way = value, (x - me.x, y - me.y)
        if way == (0.0, 0.0):  # boxed in: make for the middle of the ice
            way = -me.x, -me.y
        scale = PACE / hypot(*way)
        return (way[0] * scale, way[1] * scale), max(best, 0.001)

    def _dump(self, view: View, them: Sequence[Mover]) -> tuple[Point, float]:
        """Into the corner from past center; before that, off the boards and out."""
        puck = view.puck
        side = 1 if puck.y > 0 else -1
        if puck.x > 0:
            target, value = (88.0, 33.0 * side), 0.45 * odds.IN_ZONE
        elif len(view.us) < len(view.them):  # short-handed, so there is no icing
            target, value = (88.0, 33.0 * side), 0.5 * odds.IN_ZONE
        else:
            target, value = (puck.x + 35, 42.0 * side), 0.4 * odds.worth(puck.x + 35, 0)
        near = puck.x + (target[0] - puck.x) / 3, puck.y + (target[1] - puck.y) / 3
        return target, value * odds.pass_chance(puck.x, puck.y, *near, them)

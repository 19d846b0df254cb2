"""The choice of the skater with the puck: shoot, pass, dump it, or carry on."""

from collections.abc import Sequence
from math import atan2, cos, exp, hypot, sin
from random import Random

from hockey.offense import odds
from hockey.offense.ai.style import Style
from hockey.sim import Intent, Skater, View, geometry, steering
from hockey.sim.figures import CARRY_DISTANCE, CORNER_AIM, TOP_SPEED
from hockey.sim.geometry import Mover
from hockey.sim.handling import lead
from hockey.sim.referees import ENTRY, is_offside
from hockey.sim.rink import BLUE_LINE, GOAL_LINE, Point, clearance, in_net, keep_inside

# Shooting
TRIGGER = 0.44  # times the chance of scoring: how likely a balanced team is to shoot, at each look
HOPE = 0.018  # added to any chance: a rebound or a tip may come of it
COMPOSURE = 15.0  # feet of room that it takes to aim right at a corner
SLAP_RANGE = 48.0  # feet from the goal line beyond which a shot is wound up, if there is room
FINISH = 21.0  # feet from the net at which a breakaway is finished, give or take
# Passing
SETTLE = 0.8  # seconds with the puck before looking for a pass
PATIENCE = 1.6  # a pass then has to look this much better than carrying on...
RESTLESS = 0.08  # ...less this share for each second with the puck
MISJUDGMENT = 0.2  # log-normal error in the worth of each pass
# A pass's chance counts by this power. At 1, passers take no risks and complete 95%, where real teams have 76%.
BOLDNESS = 0.06
DUMP = 0.7  # worth of a puck shot into the corner, as a share of having it there
CLEAR = 0.3  # the same for one chipped off the boards in our own half
# Carrying
PACE = 0.55  # share of top speed, head up; a breakaway is at full speed
STRIDE = 14.0  # feet ahead at which a direction is judged
CHECKED = 0.95  # the feared chance of losing the puck beside an opponent...
BREATHING = 11.0  # ...falls by e over this many feet
FAVOR = 0.25  # extra worth of the favorite wing

_LEAD = 5.0  # feet by which a carrier must be nearest the net to be in alone
_WINDUP = Intent((0.2, 0.0), windup=True)
_TURNS = (0.0, 0.5, -0.5, 1.1, -1.1, 1.9, -1.9, 3.14)  # rad


class Carrier:
    def __init__(self, style: Style, rng: Random) -> None:
        self._wing, self._rng = style.wing, rng
        self._eagerness = TRIGGER * 4 ** (2 * style.shoot - 1)

    def choose(self, view: View, me: Skater, them: Sequence[Mover], held: float) -> Intent:
        """`held` is the seconds since the puck arrived."""
        puck, rng = view.puck, self._rng
        if puck.windup:
            return self.shoot(view, them) if puck.windup > 0.9 else _WINDUP
        waiting = puck.x <= ENTRY and is_offside(view.us, me.index)
        if not waiting and _in_alone(me, them):
            if hypot(GOAL_LINE - puck.x, puck.y) < FINISH * rng.uniform(0.7, 1.3):
                return self.shoot(view, them)
            return Intent(steering.seek(me, GOAL_LINE - 8, 0.0))
        chance = odds.shot_chance(puck.x, puck.y, them, view.goalie)
        if chance and rng.random() < self._eagerness * (chance + HOPE):
            far = GOAL_LINE - puck.x > SLAP_RANGE and geometry.room(me.x, me.y, them, 0.5) > 6
            return _WINDUP if far else self.shoot(view, them)
        skate, best = self._carry(me, them, waiting)
        intent = Intent(skate)
        if held < SETTLE:
            return intent
        best *= PATIENCE * max(1 - RESTLESS * held, 0.5)
        for mate in view.us:
            if mate is me or (puck.x <= ENTRY and mate.x > BLUE_LINE):
                continue
            x, y, _ = lead(puck.x, puck.y, mate)
            if hypot(x - me.x, y - me.y) < 12 or (waiting and x > BLUE_LINE - 3) or puck.x > ENTRY > x - 2:
                continue
            safe = geometry.pass_chance(puck.x, puck.y, x, y, them) ** BOLDNESS
            value = safe * self._value(x, y, them) - (1 - safe) * odds.danger(puck.x)
            value *= exp(rng.gauss(0, MISJUDGMENT))
            if value > best:
                best, intent = value, Intent(skate, pass_to=mate.index)
        if puck.x < BLUE_LINE and not waiting:
            target, value = self._dump(view, them)
            if value * exp(rng.gauss(0, MISJUDGMENT)) > best:
                return Intent(skate, pass_at=target)
        return intent

    def shoot(self, view: View, them: Sequence[Mover]) -> Intent:
        """With room to look up, aim at the more open corner. In a hurry, or from far out, just hit the net."""
        puck, goalie = view.puck, view.goalie
        if goalie is None:
            return Intent(shoot=0.0)
        off = (GOAL_LINE - puck.x) * (goalie.y - puck.y) + puck.y * (goalie.x - puck.x)
        off = off / (hypot(GOAL_LINE - puck.x, puck.y) or 1.0) + self._rng.gauss(0, 0.4)
        composure = min(geometry.room(puck.x, puck.y, them, 0.0) / COMPOSURE, 1.0)
        aim = CORNER_AIM * composure * composure if GOAL_LINE - puck.x < SLAP_RANGE else 0.0
        return Intent(shoot=-aim if off > 0 else aim)

    def _value(self, x: float, y: float, them: Sequence[Mover]) -> float:
        """The worth of a place, less the risk of being checked there."""
        kept = 1 - CHECKED * exp(-geometry.room(x, y, them, 0.5) / BREATHING)
        favor = 1 + FAVOR * self._wing * min(max(y / 20, -1.0), 1.0)
        return kept * odds.worth(x) * favor - (1 - kept) * odds.danger(x)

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
            if geometry.room((x + me.x) / 2, (y + me.y) / 2, them, 0.25) < 3.5:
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
        if puck.x > CARRY_DISTANCE:  # the skater is past center too, so it is not icing
            target, value = (88.0, 33.0 * side), DUMP * odds.IN_ZONE
        elif len(view.us) < len(view.them):  # short-handed, so there is no icing
            target, value = (88.0, 33.0 * side), 0.5 * odds.IN_ZONE
        else:
            target, value = (puck.x + 15, 42.0 * side), CLEAR * odds.worth(puck.x + 35)
        near = puck.x + (target[0] - puck.x) / 3, puck.y + (target[1] - puck.y) / 3
        return target, value * geometry.pass_chance(puck.x, puck.y, *near, them)


def _in_alone(me: Skater, them: Sequence[Mover]) -> bool:
    """Nobody but the goalie is nearer the net, and the angle is worth driving from."""
    distance = hypot(GOAL_LINE - me.x, me.y)
    return GOAL_LINE - me.x > distance / 2 and all(
        hypot(GOAL_LINE - x, y) > distance + _LEAD for x, y, _, _ in them
    )

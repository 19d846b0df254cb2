"""The choice of the skater with the puck: shoot, pass, deke, dump it, or carry on. Each is weighed in goals."""

from collections.abc import Sequence
from math import atan2, copysign, cos, exp, hypot, sin
from random import Random

from hockey.offense import odds
from hockey.offense.ai.style import Style
from hockey.sim import Intent, Puck, Skater, View, geometry
from hockey.sim.figures import CARRY_DISTANCE, TOP_SPEED
from hockey.sim.geometry import Mover
from hockey.sim.handling import lead
from hockey.sim.referees import ENTRY, is_offside
from hockey.sim.rink import BLUE_LINE, GOAL_LINE, Point, clearance, in_net, keep_inside

MISJUDGMENT = 0.15  # log-normal error in the worth of each choice
# Shooting
SECOND_CHANCE = 0.015  # goals that a tip or a rebound adds to any shot from the zone
SCREENED = 0.08  # and that a teammate adds to a long one...
IN_FRONT = (18.0, 6.0)  # ...from within so many feet of the net, and of the lane
SLAP_RANGE = 36.0  # feet from the goal line beyond which a shot is wound up...
SLAP_ROOM = 8.0  # ...if no opponent will be nearer than this
LOW_SHARE = 0.25  # of wrist shots, which go for the pads and the rebound
# Passing
SETTLE = 0.5  # seconds with the puck before looking for a pass
PATIENCE = 1.1  # a pass has to look this much better than carrying on
SAUCER_COST = 0.85  # share of a pass's worth that is left when it takes the slower way
SHORTEST = 12.0  # feet
DUMP = 0.45  # worth of a puck shot into the corner, as a share of having it in the zone
CLEAR = 0.3  # the same for one chipped off the boards in our own half
# Carrying
STRIDE = 13.0  # feet ahead at which a direction is judged
TURN_COST = 0.05  # share of the worth lost for each radian of a turn at top speed
FAVOR = 0.25  # extra worth of the favorite wing
DEKE_RANGE = (7.0, 12.0)  # feet from an opponent straight ahead at which to deke them
GOALIE_DEKE_RANGE = (15.0, 20.0)  # the same, from the net
DEKE_SHARE = 0.4  # of the looks at which there is somebody to deke

_WINDUP = Intent(windup=True)
_TURNS = (0.0, 0.4, -0.4, 0.9, -0.9, 1.7, -1.7, 3.14)  # rad


def _can_tip(mate: Skater, puck: Puck) -> bool:
    along, off, length = geometry.in_lane_terms((puck.x, puck.y), (GOAL_LINE, 0.0), mate.x, mate.y)
    return length - along < IN_FRONT[0] and off < IN_FRONT[1]


class Carrier:
    def __init__(self, style: Style, rng: Random) -> None:
        self._wing, self._rng = style.wing, rng
        self._eagerness = 2 ** (2 * style.shoot - 1)

    def choose(self, view: View, me: Skater, held: float) -> Intent:
        """`held` is the seconds since the puck arrived."""
        puck, them = view.puck, geometry.forecast(view.them, view.delay)
        if puck.windup:
            return self.shoot(view) if puck.windup > 0.85 else _WINDUP
        waiting = puck.x <= ENTRY and is_offside(view.us, me.index)
        worth, carry = self._carry(me, them, waiting)
        options = [(worth, carry), self._shot(view, me, them)]
        if held >= SETTLE:
            options += self._passes(view, me, them, waiting, carry.skate)
        gauss = self._rng.gauss
        return max(options, key=lambda option: option[0] * exp(gauss(0, MISJUDGMENT)))[1]

    def shoot(self, view: View) -> Intent:
        puck = view.puck
        high = not puck.windup and self._rng.random() > LOW_SHARE and view.goalie is not None
        return Intent(shoot=odds.open_corner(puck.x, puck.y, view.goalie, self._rng.gauss(0, 0.3)), lift=high)

    def _shot(self, view: View, me: Skater, them: Sequence[Mover]) -> tuple[float, Intent]:
        puck = view.puck
        if not (chance := odds.shot_chance(puck.x, puck.y, them, view.goalie)):
            return 0.0, Intent()
        if GOAL_LINE - puck.x > SLAP_RANGE and geometry.room(me.x, me.y, them, 0.5) > SLAP_ROOM:
            in_front = any(_can_tip(mate, puck) for mate in view.us)
            return self._eagerness * (chance + SECOND_CHANCE + SCREENED * in_front), _WINDUP
        return self._eagerness * (chance + SECOND_CHANCE), self.shoot(view)

    def _passes(
        self, view: View, me: Skater, them: Sequence[Mover], waiting: bool, skate: Point | None
    ) -> list[tuple[float, Intent]]:
        puck, options = view.puck, []
        for mate in view.us:
            if mate is me or (puck.x <= ENTRY and mate.x > BLUE_LINE):
                continue
            for saucer in (False, True):
                x, y, _ = lead(puck.x, puck.y, mate, saucer)
                leaves_zone, goes_offside = puck.x > ENTRY > x - 2, waiting and x > BLUE_LINE - 3
                if hypot(x - me.x, y - me.y) < SHORTEST or leaves_zone or goes_offside:
                    break
                safe = geometry.pass_chance(puck.x, puck.y, x, y, them, saucer)
                there = max(self._value(x, y, them), odds.one_timer_chance(puck.y, x, y, them))
                worth = (safe * there - (1 - safe) * odds.danger(puck.x)) * (SAUCER_COST if saucer else 1.0)
                options.append((worth / PATIENCE, Intent(skate, pass_to=mate.index, lift=saucer)))
                if safe > SAUCER_COST:
                    break
        if puck.x < BLUE_LINE and not waiting:
            target, worth = self._dump(view)
            options.append((worth, Intent(skate, pass_at=target, lift=True)))
        return options

    def _value(self, x: float, y: float, them: Sequence[Mover]) -> float:
        """The worth of a place, less the risk of being checked there."""
        kept = odds.kept(x, y, them)
        favor = 1 + FAVOR * self._wing * min(max(y / 20, -1.0), 1.0)
        return kept * odds.worth(x, y) * favor - (1 - kept) * odds.danger(x)

    def _carry(self, me: Skater, them: Sequence[Mover], waiting: bool) -> tuple[float, Intent]:
        speed = hypot(me.vx, me.vy)
        heading = atan2(me.vy, me.vx) if speed > 3 else atan2(-me.y, GOAL_LINE - me.x)
        best, way = -1.0, (-me.x, -me.y)  # if boxed in, make for the middle of the ice
        for turn in _TURNS:
            ux, uy = cos(heading + turn), sin(heading + turn)
            x, y = me.x + ux * STRIDE, me.y + uy * STRIDE
            half_x, half_y = (x + me.x) / 2, (y + me.y) / 2
            if clearance(x, y) < -3 or in_net(x, y, 4) or in_net(half_x, half_y, 3):
                continue
            goes_offside = waiting and x + me.vx / 2 > BLUE_LINE - 4
            if goes_offside or (me.x > BLUE_LINE and ux < 0 and x < BLUE_LINE + 4):
                continue
            x, y = keep_inside(x, y, 3.0)
            value = self._value(x, y, them)
            value -= abs(value) * TURN_COST * abs(turn) * speed / TOP_SPEED
            if geometry.room(half_x, half_y, them, 0.2) < 3.5:  # straight through somebody
                value -= abs(value) * 0.4
            if value > best:
                best, way = value, (x - me.x, y - me.y)
        length = hypot(*way) or 1.0
        skate = way[0] / length, way[1] / length
        racing = skate[0] > 0.6 and not waiting and geometry.room(me.x, me.y, them, 0.3) < 12
        return max(best, 0.001), Intent(
            skate, burst=racing and me.breath > 0.15, deke=self._deke(me, skate, them)
        )

    def _deke(self, me: Skater, skate: Point, them: Sequence[Mover]) -> float | None:
        """Toward the way that they are turning, if an opponent or the goalie is right ahead."""
        ahead = me.x + me.facing_x, me.y + me.facing_y
        lanes = (geometry.in_lane_terms((me.x, me.y), ahead, x, y) for x, y, _, _ in them)
        facing_one = any(DEKE_RANGE[0] < along < DEKE_RANGE[1] and off < 4 for along, off, _ in lanes)
        facing_goalie = GOALIE_DEKE_RANGE[0] < hypot(GOAL_LINE - me.x, me.y) < GOALIE_DEKE_RANGE[1]
        if (facing_one or facing_goalie) and self._rng.random() < DEKE_SHARE:
            return copysign(1.0, me.facing_x * skate[1] - me.facing_y * skate[0])
        return None

    def _dump(self, view: View) -> tuple[Point, float]:
        """Into the corner from past center; before that, off the boards and out."""
        puck = view.puck
        side = 1 if puck.y > 0 else -1
        past_center = puck.x > CARRY_DISTANCE  # the skater too
        if past_center or len(view.us) < len(view.them):  # short-handed, there is no icing
            return (88.0, 33.0 * side), DUMP * odds.IN_ZONE * (1.0 if past_center else 0.5)
        return (puck.x + 15, 42.0 * side), CLEAR * odds.worth(puck.x + 35, 0.0)

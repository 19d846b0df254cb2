"""Attackers driven by one or two people. It knows buttons, not keyboards: whatever is held goes into a `Pad`."""

from collections.abc import Sequence
from math import copysign, hypot
from random import Random

from hockey.offense import odds
from hockey.offense.support import Support
from hockey.sim import Controller, Intent, Skater, Skill, View, steering
from hockey.sim.figures import CORNER_AIM
from hockey.sim.geometry import lane_width
from hockey.sim.rink import GOAL_LINE, Point

DIRECTIONS = {"up": (0, 1), "left": (-1, 0), "down": (0, -1), "right": (1, 0)}
BUTTONS = (*DIRECTIONS, "shoot", "pass", "switch", "burst", "deke")
TAP = 9  # ticks; held any longer, the shoot button winds up a slap shot
EARLY = 12  # ticks for which a press waits for the puck; during a pass it waits until the pass is over
DEAD_ZONE = 0.2  # of a stick's travel
_AIMING = 0.35  # sideways share of the stick that picks a corner
_SAME_CORNER = 0.3  # feet by which the other corner must be more open for the aim to jump to it


class Pad:
    """One person's buttons and stick. A tap counts even if it falls between two ticks."""

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.stick: Point = (0.0, 0.0)
        self._held: dict[object, str] = {}  # by the key that holds it, since two keys may share a button
        self._pressed: set[str] = set()

    def press(self, button: str, key: object = None) -> None:
        self._held[key or button] = button
        self._pressed.add(button)

    def release(self, key: object) -> None:
        self._held.pop(key, None)

    def holds(self, button: str) -> bool:
        return button in self._held.values()

    def take(self) -> set[str]:
        """The buttons pressed since the last call."""
        pressed, self._pressed = self._pressed, set()
        return pressed

    @property
    def direction(self) -> Point | None:
        held = [step for button, step in DIRECTIONS.items() if self.holds(button)]
        x, y = sum(step[0] for step in held), sum(step[1] for step in held)
        if length := hypot(x, y):
            return x / length, y / length
        return self.stick if hypot(*self.stick) > DEAD_ZONE else None


class Hand:
    """What one person is doing with their pad during an attack."""

    def __init__(self, pad: Pad, skater: int) -> None:
        self.pad, self.skater = pad, skater
        self.direction: Point | None = None
        self.aim = CORNER_AIM  # where a shot would go now, as in `Intent.shoot`
        self.order: str | None = None  # "shoot" or "pass": pressed, and not yet carried out
        self.waited = 0  # ticks that the order has been without the puck
        self.charged = 0  # ticks that the shoot button has been held with the puck; -1 for a one-timer
        self.dekes = False  # pressed in this tick


class Human(Controller):
    """With one pad, control follows the puck. With two, each person keeps a skater until they switch."""

    def __init__(self, pads: Sequence[Pad]) -> None:
        self.pads = pads
        self.hands: list[Hand] = []

    def start(self, team: int, rng: Random, skill: Skill) -> None:
        super().start(team, rng, skill)
        self.hands = []
        self._support = Support()
        self._carrier: int | None = None
        self._receiver: int | None = None

    def line_up(self, skaters: int, carrier: int | None) -> list[Hand]:
        """Who steers whom at first: the first person has the carrier."""
        order = sorted(range(skaters), key=lambda index: index != carrier)
        return [Hand(pad, index) for pad, index in zip(self.pads, order, strict=False)]

    def let_go(self) -> None:
        """Drop what was ordered, so that keys released by a pause do not fire a shot."""
        for hand in self.hands:
            hand.order, hand.charged = None, 0

    def act(self, view: View) -> list[Intent]:
        puck = view.puck
        carrier = puck.carrier if puck.team == self.team else None
        if not self.hands:
            self.hands = self.line_up(len(view.us), carrier)
        if puck.flight != "pass" or puck.team != self.team:
            self._receiver = None
        self._follow_puck(view, carrier)
        for hand in self.hands:
            self._read(hand, view)
        steered = {hand.skater: hand for hand in self.hands}
        lead = next(each for each in (carrier, self._receiver, self.hands[0].skater) if each is not None)
        self._support.plan(view, lead)
        intents = []
        for me in view.us:
            own = steered.get(me.index)
            if me.index == carrier:
                intents.append(self._carry(me, own, view))
            elif me.index == self._receiver:  # the key still held from the pass must not spoil its reception
                intents.append(Intent(steering.meet(me, puck)))
            elif own and (own.direction or own.dekes):
                burst, tip = own.pad.holds("burst"), own.order == "shoot"
                intents.append(Intent(own.direction, burst=burst, check=own.dekes, tip=tip))
            else:
                intents.append(self.unsteered(me, view, own is not None))
        return intents

    def unsteered(self, me: Skater, view: View, chosen: bool) -> Intent:
        """What a skater without the puck does by themselves. `chosen` is one whom a person could be steering."""
        if chosen and view.puck.flight == "loose":
            return Intent(steering.pursue(me, view.puck))
        return self._support.intent(me, view)

    def steer(self, hand: Hand, view: View) -> set[str]:
        """Read a pad's direction into its hand. Returns the buttons pressed since the last tick."""
        direction = hand.pad.direction
        hand.direction = direction and (direction[0] * view.end, direction[1] * view.end)
        pressed = hand.pad.take()
        hand.dekes = "deke" in pressed
        return pressed

    def _follow_puck(self, view: View, carrier: int | None) -> None:
        if carrier is not None and carrier != self._carrier:
            self._hand_over(view, carrier)
        elif view.puck.flight == "loose" and len(self.hands) == 1:
            puck = view.puck
            x, y, mine = puck.x + puck.vx / 3, puck.y + puck.vy / 3, self.hands[0].skater
            nearest = min(view.us, key=lambda me: hypot(me.x - x, me.y - y) - 8 * (me.index == mine))
            self.hands[0].skater = nearest.index
        self._carrier = carrier

    def _hand_over(self, view: View, index: int) -> None:
        """Unless someone steers this skater already, whoever is nearest takes over."""
        to = view.us[index]
        if all(hand.skater != index for hand in self.hands):
            hand = min(
                self.hands, key=lambda h: hypot(view.us[h.skater].x - to.x, view.us[h.skater].y - to.y)
            )
            hand.skater = index

    def _read(self, hand: Hand, view: View) -> None:
        pressed = self.steer(hand, view)
        if "switch" in pressed:
            taken = {each.skater for each in self.hands}
            following = ((hand.skater + step) % len(view.us) for step in range(len(view.us)))
            hand.skater = next((index for index in following if index not in taken), hand.skater)
        for button in ("pass", "shoot"):
            if button in pressed:  # a shot that is ordered before the puck has come goes at once, held or not
                hand.order, hand.waited, hand.charged = button, 0, 0 if hand.skater == self._carrier else -1
        waiting = self._receiver is not None or hand.pad.holds("shoot") or hand.skater == self._carrier
        hand.waited += not waiting
        if hand.waited > EARLY:
            hand.order = None
        if hand.direction and abs(hand.direction[1]) > _AIMING:
            hand.aim = copysign(CORNER_AIM, hand.direction[1])
        elif hand.charged <= 0:
            hand.aim = odds.open_corner(
                view.puck.x, view.puck.y, view.goalie, copysign(_SAME_CORNER, hand.aim)
            )

    def _carry(self, me: Skater, own: Hand | None, view: View) -> Intent:
        """A carrier whom nobody steers coasts toward the net, and still takes orders."""
        hand = own or next((each for each in self.hands if each.order), self.hands[0])
        skate = own.direction if own else steering.arrive(me, GOAL_LINE - 30, me.y, 0.5)
        lift = hand.pad.holds("burst")
        burst = lift and own is not None and skate is not None
        if hand.order == "shoot":
            if hand.pad.holds("shoot") and hand.charged >= 0:
                hand.charged += 1
                # During the windup the keys only aim.
                return Intent(windup=True) if hand.charged > TAP else Intent(skate, burst=burst)
            hand.order, hand.charged = None, 0
            return Intent(skate, shoot=hand.aim, lift=lift)
        if hand.order == "pass" and len(view.us) > 1:
            hand.order = None
            self._receiver = receiver = _receiver(me, own.direction, view) if own else hand.skater
            self._hand_over(view, receiver)
            return Intent(skate, pass_to=receiver, lift=lift)
        return Intent(
            skate, burst=burst, deke=_deke_side(me, own.direction, view) if own and own.dekes else None
        )


def _deke_side(me: Skater, direction: Point | None, view: View) -> float:
    """Up or down the screen as the keys say, or else away from the nearest opponent."""
    if direction and abs(direction[1]) > _AIMING:
        return copysign(1.0, direction[1] * (me.facing_x or 1.0))
    opponents = (*view.them, view.goalie) if view.goalie else view.them
    man = min(opponents, key=lambda each: hypot(each.x - me.x, each.y - me.y), default=me)
    return copysign(1.0, me.facing_y * (man.x - me.x) - me.facing_x * (man.y - me.y))


def _receiver(me: Skater, direction: Point | None, view: View) -> int:
    """The teammate most nearly in the direction held or, with none held, the most open one."""
    them = [(each.x, each.y) for each in view.them]

    def appeal(mate: Skater) -> float:
        dx, dy = mate.x - me.x, mate.y - me.y
        if direction:
            return (dx * direction[0] + dy * direction[1]) / (hypot(dx, dy) or 1.0)
        return lane_width((me.x, me.y), (mate.x, mate.y), them)

    return max((mate for mate in view.us if mate.index != me.index), key=appeal).index

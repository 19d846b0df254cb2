"""A simulated person at the keys, through a whole attack or match. They steer by a `Pad`, as anybody does."""

from collections.abc import Callable, Sequence
from math import hypot, sqrt
from random import Random

from hockey.offense import odds
from hockey.offense.human import Human
from hockey.offense.people.fingers import LAG, TAP, Fingers, Level, Move, side
from hockey.offense.people.reading import is_pressed, outlet
from hockey.sim import Event, Intent, Skill, View, geometry
from hockey.sim.control import Relay
from hockey.sim.figures import BLOCK_RADIUS, DROP_HEIGHT, DT, GRAVITY, POKE_REACH
from hockey.sim.referees import is_offside
from hockey.sim.rink import BLUE_LINE, GOAL_LINE, HALF_LENGTH

Attack = Callable[[Fingers], Move]  # what they do once they have the puck near the blue line
_SETS_UP = 0.0  # the x from which an attack begins
_SLOW_ENOUGH = 4.0  # ft/s at which a carrier goes by: any faster, and a poke would only miss
_KNEELS_WITHIN = 22.0  # feet from someone who is winding up
_PRESSED = 8.0  # feet from an opponent at which a carrier in their own half looks for a pass
_HEAD_MAN_UNTIL = -20.0  # the x up to which they pass, even unpressed, to a teammate...
_AHEAD = 15.0  # ...this many feet ahead
_SHOOTS_WITHIN = 28.0  # feet from the net, in a scramble
_DROP_TIME = sqrt(2 * DROP_HEIGHT / GRAVITY)


class Person(Relay):
    """`attack` is asked for each time that they have the puck."""

    def __init__(self, human: Human, level: Level, attack: Attack) -> None:
        super().__init__(human)
        self._human, self._level, self._attack = human, level, attack
        self._plan: Move | None = None

    def start(self, team: int, rng: Random, skill: Skill) -> None:
        super().start(team, rng, skill)
        self._human.pads[0].clear()
        self._fingers = Fingers(self._level, Random(rng.random()))
        self._held: set[str] = set()
        self._plan = None

    def observe(self, event: Event) -> None:
        super().observe(event)
        if event.kind == "whistle":  # a generator cannot be copied, and a person between two attacks can
            self._plan = None

    def act(self, view: View) -> Sequence[Intent]:
        if view.us:
            hands, pad = self._human.hands, self._human.pads[0]
            self._fingers.look(view, hands[0].skater if hands else view.puck.carrier or 0)
            self._plan = self._plan or self._play(self._fingers)
            self._fingers.felt(meant := next(self._plan))
            keys = {_ON_SCREEN.get(key, key) if view.end < 0 else key for key in meant}
            for key in keys - self._held:
                pad.press(key)
            for key in self._held - keys:
                pad.release(key)
            self._held = keys
        return super().act(view)

    def _play(self, me: Fingers) -> Move:
        if me.view.puck.z:
            yield from _draw(me)
        while True:
            if me.has_puck:
                yield from _until_lost(me, self._with_the_puck(me))
            elif _theirs(me):
                yield from _defend(me)
            yield ()

    def _with_the_puck(self, me: Fingers) -> Move:
        while me.me.x < _SETS_UP or (me.me.x < BLUE_LINE and is_offside(me.view.us, me.me.index)):
            yield from _break_out(me)
        yield from self._attack(me)
        while me.view.puck.x > BLUE_LINE:
            yield from _scramble(me)


_ON_SCREEN = {"left": "right", "right": "left", "up": "down", "down": "up"}  # when attacking to the left


def _theirs(me: Fingers) -> bool:
    puck = me.view.puck
    return puck.team != me.me.team and puck.flight != "loose"


def _until_lost(me: Fingers, move: Move) -> Move:
    for keys in move:
        puck = me.view.puck
        if _theirs(me) or (puck.flight == "loose" and hypot(GOAL_LINE - puck.x, puck.y) > _SHOOTS_WITHIN):
            return
        yield keys


def _draw(me: Fingers) -> Move:
    """Watch the referee's hand, and swipe as the puck should be landing."""
    while me.view.puck.z >= DROP_HEIGHT:
        yield ()
    for _ in range(round((_DROP_TIME - LAG * DT + me.rng.gauss(-0.02, me.level.mistiming)) / DT)):
        yield ()
    yield from me.hold(TAP, "shoot")


def _break_out(me: Fingers) -> Move:
    """Up the ice away from the nearest opponent, and to a teammate who is well ahead, or to any when pressed."""
    view, them, here = me.view, me.them, me.me
    if not me.has_puck:
        yield ()
        return
    pressed = is_pressed(me, _PRESSED)
    looks_to_pass = pressed or here.x < _HEAD_MAN_UNTIL
    if looks_to_pass and (pass_away := outlet(me, -HALF_LENGTH if pressed else here.x + _AHEAD, BLUE_LINE)):
        yield from pass_away
        return
    waiting = here.x > 0 and is_offside(view.us, here.index)
    spots = [
        (min(here.x + 20, 8.0 if waiting else 99.0), min(max(here.y + dy, -32), 32)) for dy in (0, 16, -16)
    ]
    x, y = max(spots, key=lambda spot: min(geometry.room(spot[0], spot[1], them, 0.5), 14.0))
    if here.x < -78 and abs(here.y) < 12:  # out from around their own net
        x, y = here.x + 4, 20.0 if here.y > 0 else -20.0
    yield from me.hold(
        me.level.steering * DT, *me.way_to(x, y), *(("burst",) if pressed and not waiting else ())
    )


def _scramble(me: Fingers) -> Move:
    """After their move: whack at a rebound, shoot from anywhere good, or else take it to the slot."""
    puck, here = me.view.puck, me.me
    if not me.has_puck:
        near = hypot(GOAL_LINE - puck.x, puck.y) < _SHOOTS_WITHIN and puck.x < GOAL_LINE - 2
        yield from me.hold(0.15, *(("shoot", "burst") if near else ()))
        yield ()
    elif odds.open_shot(here.x, here.y) > odds.open_shot(GOAL_LINE - _SHOOTS_WITHIN, 0.0):
        yield from me.shoot(0, high=True)
    else:
        x, y = (
            (74.0, 0.0)
            if here.x < GOAL_LINE - 3 or abs(here.y) > 9
            else (here.x - 4, 14.0 if here.y > 0 else -14.0)
        )
        yield from me.hold(me.level.steering * DT, *me.way_to(x, y))


def _defend(me: Fingers) -> Move:
    """Let the game keep them in position; kneel for a slap shot, and from close by use the stick or the body."""
    me.misjudge()
    puck, here = me.view.puck, me.me
    if puck.carrier is None:
        return
    x, y, vx, vy = me.them[puck.carrier]
    away = hypot(x - here.x, y - here.y)
    in_the_lane = geometry.in_lane(here.x, here.y, (x, y), (-GOAL_LINE, 0.0), BLOCK_RADIUS + 0.5)
    if puck.windup and in_the_lane and away < _KNEELS_WITHIN:
        yield from me.hold(0.4, "pass")
    elif away < POKE_REACH and hypot(vx - here.vx, vy - here.vy) < _SLOW_ENOUGH:
        check = away < 4 and me.rng.random() < 0.3
        yield from me.hold(TAP, *(("deke", *me.way_to(x + vx * 0.2, y + vy * 0.2)) if check else ("shoot",)))
        yield from me.hold(0.5)


def mash(me: Fingers) -> Move:
    """Mostly forward, with any buttons."""
    while True:
        buttons = me.rng.sample(("shoot", "pass", "burst", "deke", "switch"), me.rng.choice((0, 1, 1, 2)))
        way = *me.rng.choice((("right",), ("right",), ("right",), ())), *side(me.rng.choice((0, 1, -1)))
        yield from me.hold(me.rng.uniform(0.1, 0.3), *way, *buttons)

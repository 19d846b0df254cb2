"""Views as arrays, and arrays as intents. docs/rl.md lists every entry and button."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from math import copysign, cos, isfinite, pi, sin
from struct import Struct
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from hockey.env.starts import FACE_OFFS
from hockey.errors import InputError
from hockey.offense.scripted.play import AIMS, SIDES
from hockey.sim import Intent, Puck, Skater, View
from hockey.sim.figures import LUNGE_BREATH, LUNGE_TIME, POKE_RECOVERY
from hockey.sim.rink import Point
from hockey.sim.stance import is_ready

Observation = NDArray[np.float32]
Mask = tuple[NDArray[np.int8], ...]  # for each number of an action, as `MultiDiscrete.sample` takes it

PLACE, SPEED, PUCK_SPEED = 1 / 100, 1 / 32, 1 / 150  # an entry is feet, or ft/s, times these
HEIGHT = 1 / 8  # and for feet above the ice
LEAD = 4  # goals; a larger lead looks the same
BOUND = 4.0  # no body in a pile-up is thrown at four times top speed


def _game(view: View, team: int) -> dict[str, float]:
    puck, goalie, lead = view.puck, view.goalie, view.score[0] - view.score[1]
    return {
        "time left": view.clock / view.duration if view.clock > 0 else 0.0,
        "lead": lead / LEAD if -LEAD < lead < LEAD else copysign(1.0, lead),
        "puck x": puck.x * PLACE,
        "puck y": puck.y * PLACE,
        "puck vx": puck.vx * PUCK_SPEED,
        "puck vy": puck.vy * PUCK_SPEED,
        "puck ours": puck.team == team,
        "puck pass": puck.flight == "pass",
        "puck shot": puck.flight == "shot",
        "puck windup": puck.windup,
        "goalie x": goalie.x * PLACE if goalie else 0.0,
        "goalie y": goalie.y * PLACE if goalie else 0.0,
    }


def _skater(me: Skater, puck: Puck) -> dict[str, float]:
    return {
        "x": me.x * PLACE,
        "y": me.y * PLACE,
        "vx": me.vx * SPEED,
        "vy": me.vy * SPEED,
        "has puck": me.index == puck.carrier and me.team == puck.team,
        "block": me.block,
        "recovery": me.recovery / POKE_RECOVERY,
    }


def _heights(view: View, team: int) -> dict[str, float]:
    puck, goalie = view.puck, view.goalie
    return {
        "puck z": puck.z * HEIGHT,
        "puck vz": puck.vz * SPEED,
        "face-off": _at_face_off(view),
        "goalie down": goalie.block if goalie else 0.0,
        "goalie hands": goalie.hands if goalie else 0.0,
    }


def _body(me: Skater, puck: Puck) -> dict[str, float]:
    return {
        "facing x": me.facing_x,
        "facing y": me.facing_y,
        "breath": me.breath,
        "lunge": me.lunge / LUNGE_TIME,
    }


def _at_face_off(view: View) -> bool:
    """A puck that nobody wins is set rolling, and the referee holds it over a spot exactly."""
    puck = view.puck
    return not (puck.vx or puck.vy) and puck.carrier is None and (puck.x, puck.y) in FACE_OFFS


# An observation is each pair in turn: entries of the game, then those of each skater, ours first.
# Programs go by an entry's place as well as by its name, so new entries go in a later pair.
BLOCKS = (_game, _skater), (_heights, _body)

# What a button needs in order to do anything, as bits.
_PUCK, _NO_PUCK, _BALANCE, _BREATH, _DEEP_BREATH, _OUR_SHOT, _LEADS, _IN_PLAY = (1 << bit for bit in range(8))


def _has(me: Skater, view: View, goalie: bool) -> int:
    """`goalie` says whether the team has one, whom its first skater can ask to lean."""
    puck = view.puck
    ours = me.team == puck.team
    has = _PUCK if ours and me.index == puck.carrier else _NO_PUCK
    if is_ready(me):
        has |= _BALANCE
    if not _at_face_off(view):
        has |= _IN_PLAY
    if me.breath:
        has |= _BREATH | _DEEP_BREATH if me.breath >= LUNGE_BREATH else _BREATH
    if ours and puck.flight in ("shot", "carried"):  # a teammate may shoot in this very step
        has |= _OUR_SHOT
    return has | _LEADS if goalie and not me.index else has


class Button(NamedTuple):
    press: Callable[[Point, Skater, View], Intent]  # of the wanted velocity, the skater and the view
    needs: int


def _does(**fields: Any) -> Callable[[Point, Skater, View], Intent]:
    return lambda skate, me, view: Intent(skate, **fields)


def _pass(places: int, saucer: bool, skate: Point, me: Skater, view: View) -> Intent:
    return Intent(skate, pass_to=(me.index + places) % len(view.us), lift=saucer)


_LEANS = {"left": (1.0, 0.0), "right": (-1.0, 0.0), "high": (0.0, 1.0), "low": (0.0, -1.0)}


@cache
def buttons(size: int) -> dict[str, Button]:
    """Of a team of `size` skaters. A button's place is its number, so new ones go last."""
    mates, free = range(1, size), _BALANCE | _IN_PLAY
    return {
        "none": Button(lambda skate, me, view: Intent(skate), 0),
        **{f"shoot {side}": Button(_does(shoot=aim), _PUCK) for side, aim in AIMS.items()},
        "wind up": Button(_does(windup=True), _PUCK),
        "block": Button(_does(block=True), _NO_PUCK | _IN_PLAY),
        "poke": Button(lambda skate, me, view: Intent(skate, poke=view.puck_in()), _NO_PUCK | _BALANCE),
        **{f"pass {places}": Button(partial(_pass, places, False), _PUCK) for places in mates},
        **{f"shoot high {side}": Button(_does(shoot=aim, lift=True), _PUCK) for side, aim in AIMS.items()},
        **{f"deke {side}": Button(_does(deke=sign), _PUCK) for side, sign in SIDES.items()},
        "burst": Button(_does(burst=True), _BREATH | free),
        "check": Button(_does(check=True), _NO_PUCK | _DEEP_BREATH | free),
        "tip": Button(_does(tip=True), _NO_PUCK | _OUR_SHOT | free),
        "face puck": Button(lambda skate, me, view: Intent(skate, face=view.puck_in()), _IN_PLAY),
        **{f"lean {way}": Button(_does(lean=lean), _LEADS | _IN_PLAY) for way, lean in _LEANS.items()},
        **{f"saucer {places}": Button(partial(_pass, places, True), _PUCK) for places in mates},
    }


@cache
def _working(size: int, has: int) -> NDArray[np.int8]:
    return np.array([needs & has == needs for _, needs in buttons(size).values()], np.int8)


MOVES = {0: (0.0, 0.0)} | {step + 1: (cos(step * pi / 4), sin(step * pi / 4)) for step in range(8)}
_ANY_MOVE = np.ones(len(MOVES), np.int8)
_EMPTY_ICE, _ANYONE = View(0, (), (), Puck(0.0, 0.0), None, 0.0), Skater(0, 0, 0.0, 0.0)  # to read names off
_PRESSED = 0.5  # a continuous button counts above this


class Seat:
    """The part of a team that one policy steers: all of it, or the skater whose number is `only`."""

    def __init__(self, sizes: tuple[int, int], only: int | None, continuous: bool, goalie: bool) -> None:
        """`sizes` are of our team and theirs; `goalie` says whether we have one."""
        self.sizes, self._only, self.continuous, self._goalie = sizes, only, continuous, goalie
        self._skaters = range(sizes[0]) if only is None else range(only, only + 1)
        self._first = only or 0
        self._presses = {number: each.press for number, each in enumerate(buttons(sizes[0]).values())}
        self._entries = len(self.observation_names())
        self._pack = Struct(f"{self._entries}f").pack_into  # twice as quick as NumPy's own conversion
        self._width = 1 + len(self._presses) if continuous else 2  # numbers of an action, for each skater
        # A continuous action has each skater's velocity and buttons up to the flat passes, then each one's others.
        self._basic = 1 + self.button_names().index("shoot high left") if continuous else 2

    def __reduce__(self) -> tuple[Any, ...]:
        """The tables' functions do not pickle."""
        return Seat, (self.sizes, self._only, self.continuous, self._goalie)

    def observation_names(self) -> list[str]:
        ours, theirs = self.sizes
        skaters = [f"us {n}" for n in range(ours)] + [f"them {n}" for n in range(theirs)]
        names: list[str] = []
        for game, skater in BLOCKS:
            names += game(_EMPTY_ICE, 0)
            names += [f"{who} {entry}" for who in skaters for entry in skater(_ANYONE, _EMPTY_ICE.puck)]
        return names

    def button_names(self) -> list[str]:
        return list(buttons(self.sizes[0]))

    def observation_space(self) -> spaces.Space[Any]:
        return spaces.Box(-BOUND, BOUND, (self._entries,), np.float32)

    def action_space(self) -> spaces.Space[Any]:
        if self.continuous:
            return spaces.Box(-1.0, 1.0, (self._width * len(self._skaters),), np.float32)
        return spaces.MultiDiscrete([len(MOVES), len(self._presses)] * len(self._skaters))

    def observe(self, view: View, team: int) -> Observation:
        """Our skaters are listed from the seat's first on, round and round."""
        skaters = view.us[self._first :] + view.us[: self._first] + view.them
        row: list[float] = []
        for game, skater in BLOCKS:
            row += game(view, team).values()
            for me in skaters:
                row += skater(me, view.puck).values()
        observation = np.empty(self._entries, np.float32)
        self._pack(observation.data, 0, *row)
        return observation

    def mask(self, view: View) -> Mask:
        """1 for each move, and for each button that would do something now."""
        parts: Mask = ()
        for index in self._skaters:
            parts += (
                _ANY_MOVE.copy(),
                _working(self.sizes[0], _has(view.us[index], view, self._goalie)).copy(),
            )
        return parts

    def info(self, view: View) -> dict[str, Any]:
        return {} if self.continuous else {"action_mask": self.mask(view)}

    def flat_mask(self, view: View) -> NDArray[np.bool_]:
        """`mask` as sb3-contrib takes it."""
        if self.continuous:
            raise InputError("action_masks: only discrete actions have masks, and these are continuous")
        return np.concatenate(self.mask(view)).astype(bool)

    def intents(self, action: Any, view: View) -> list[Intent]:
        basic, other, count, intents = self._basic, self._width - self._basic, len(self._skaters), []
        try:
            numbers: list[Any] = action.tolist() if hasattr(action, "tolist") else list(map(float, action))
            if len(numbers) not in (basic * count, self._width * count):
                raise ValueError
            for place, index in enumerate(self._skaters):
                at = place * basic
                if self.continuous:
                    later = count * basic + place * other
                    skate, button = _continuous(numbers[at : at + basic] + numbers[later : later + other])
                else:
                    skate, button = MOVES[numbers[at]], numbers[at + 1]
                intents.append(self._presses[button](skate, view.us[index], view))
        except (KeyError, ValueError, TypeError, OverflowError) as error:
            raise InputError(f"action: {action!r:.200} is not in {self.action_space()}") from error
        return intents


def _continuous(numbers: Sequence[Any]) -> tuple[Point, int]:
    """One skater's wanted velocity and button."""
    x, y, *pressed = map(float, numbers)
    if not isfinite(x + y + sum(pressed)):
        raise ValueError
    skate, hardest = (min(max(x, -1.0), 1.0), min(max(y, -1.0), 1.0)), max(pressed)
    return skate, pressed.index(hardest) + 1 if hardest > _PRESSED else 0

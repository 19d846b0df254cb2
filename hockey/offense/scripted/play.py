"""A play: where everyone starts, and the steps that each attacker takes. docs/plays.md gives the format."""

from math import dist, isfinite
from typing import Annotated, Any

from msgspec import Meta, field
from msgspec.structs import replace

from hockey import files
from hockey.errors import InputError, listing
from hockey.sim import rink
from hockey.sim.figures import CORNER_AIM, SKATER_RADIUS
from hockey.sim.rink import Point

VERSION = 1
MAX_SKATERS = 5
SIDES = {"left": 1.0, "right": -1.0}
_MIRRORED = {"left": "right", "right": "left"}
AIMS = {"left": CORNER_AIM, "center": 0.0, "right": -CORNER_AIM}


class Step(files.Section, frozen=True, omit_defaults=True):
    skate: Point | None = None
    speed: Annotated[float, Meta(gt=0, le=1)] = 1.0
    wait: Annotated[float, Meta(ge=0, le=3600)] | str | None = None  # seconds, "puck" or "tip"
    pass_to: str | None = field(default=None, name="pass")
    shoot: Annotated[float, Meta(ge=-10, le=10)] | str | None = None  # a name in AIMS, or feet left of center
    slap: bool = False
    high: bool = False
    saucer: bool = False
    burst: bool = False
    deke: str | None = None  # a name in SIDES
    check: bool = False


_PLAIN = Step()
_GOES_WITH = {"speed": "skate", "burst": "skate", "slap": "shoot", "high": "shoot", "saucer": "pass"}


class Attacker(files.Section, frozen=True, omit_defaults=True):
    name: Annotated[str, Meta(min_length=1, max_length=40)]
    start: Point
    puck: bool = False
    steps: Annotated[tuple[Step, ...], Meta(max_length=1000)] = ()


class Defender(files.Section, frozen=True, omit_defaults=True):
    start: Point


class Play(files.Section, frozen=True, omit_defaults=True):
    attackers: Annotated[tuple[Attacker, ...], Meta(min_length=1, max_length=MAX_SKATERS)]
    name: Annotated[str, Meta(max_length=200)] = ""
    description: Annotated[str, Meta(max_length=2000)] = ""
    goalie: bool = True
    time_limit: Annotated[float, Meta(gt=0, le=600)] = 15.0
    defenders: Annotated[tuple[Defender, ...], Meta(max_length=MAX_SKATERS)] | None = None
    version: Annotated[int, Meta(ge=1, le=VERSION)] = VERSION
    # The luck of its first playback.
    seed: Annotated[int, Meta(ge=0, le=2**63 - 1)] | Annotated[str, Meta(max_length=200)] | None = None

    @property
    def carrier(self) -> int:
        return next(index for index, attacker in enumerate(self.attackers) if attacker.puck)

    @property
    def scripted(self) -> bool:
        return any(attacker.steps for attacker in self.attackers)

    def defender_starts(self) -> tuple[Point, ...]:
        """Unless the play places them: a pair between the puck and the net."""
        if self.defenders is not None:
            return tuple(defender.start for defender in self.defenders)
        x = min(max(self.attackers[self.carrier].start[0] + 25, 40.0), 80.0)
        return (x, 9.0), (x, -9.0)

    def mirrored(self) -> "Play":
        """The same play on the other wing."""

        def flip(step: Step) -> Step:
            if step.deke:
                return replace(step, deke=_MIRRORED[step.deke])
            if isinstance(step.shoot, str):
                return replace(step, shoot=_MIRRORED.get(step.shoot, step.shoot))
            return replace(step, skate=step.skate and _flip(step.skate), shoot=step.shoot and -step.shoot)

        return replace(
            self,
            attackers=tuple(
                replace(a, start=_flip(a.start), steps=tuple(map(flip, a.steps))) for a in self.attackers
            ),
            defenders=self.defenders and tuple(Defender(_flip(d.start)) for d in self.defenders),
        )


def _flip(point: Point) -> Point:
    return point[0], -point[1]


def parse(data: dict[str, Any], source: object, name: str = "") -> Play:
    """Check a play's data and settle its spellings. Errors begin with `source`; `name` is the default name."""
    play = files.convert(files.plain_keys(data, source), Play, source)
    names = [attacker.name for attacker in play.attackers]
    carriers = [attacker.name for attacker in play.attackers if attacker.puck]
    if len(carriers) != 1:
        cause = f"{listing(carriers)} each have the puck" if carriers else "nobody has the puck"
        raise InputError(f"{source}: attackers: {cause}: give exactly one attacker puck = true")
    attackers = []
    for index, attacker in enumerate(play.attackers):
        place = f"{source}: attackers[{index}]"
        if attacker.name.casefold() in map(str.casefold, names[:index]):
            raise InputError(f'{place}.name: "{attacker.name}" is used twice: give each attacker their own')
        steps = (
            _step(step, attacker.name, names, f"{place}.steps[{n}]") for n, step in enumerate(attacker.steps)
        )
        attackers.append(replace(attacker, steps=tuple(steps)))
    starts = [(f"attackers[{n}].start", each.start) for n, each in enumerate(play.attackers)]
    starts += [(f"defenders[{n}].start", each.start) for n, each in enumerate(play.defenders or ())]
    for index, (place, start) in enumerate(starts):
        _check_point(start, f"{source}: {place}")
        for other, other_start in starts[:index]:
            if dist(start, other_start) < SKATER_RADIUS:
                raise InputError(f"{source}: {place}: is on top of {other}: move them a few feet apart")
    return replace(play, attackers=tuple(attackers), name=play.name or name)


def _step(step: Step, me: str, names: list[str], place: str) -> Step:
    actions = {"skate": step.skate, "wait": step.wait, "pass": step.pass_to, "shoot": step.shoot}
    actions |= {"deke": step.deke, "check": step.check or None}
    given = [action for action, value in actions.items() if value is not None]
    if len(given) != 1:
        raise InputError(f"{place}: needs exactly one of {listing(actions, 'or')}; it has {listing(given)}")
    for key, action in _GOES_WITH.items():
        if getattr(step, key) != getattr(_PLAIN, key) and given != [action]:
            raise InputError(f'{place}: "{key}" goes only with "{action}"')
    if step.skate:
        _check_point(step.skate, f"{place}.skate")
    elif isinstance(step.wait, str):
        if (wait := step.wait.strip().lower()) not in ("puck", "tip"):
            raise InputError(
                f'{place}: cannot wait for "{step.wait}": give seconds as a number, "puck" or "tip"'
            )
        return replace(step, wait=wait)
    elif step.deke is not None:
        if (side := step.deke.strip().lower()) not in SIDES:
            raise InputError(f'{place}: cannot deke "{step.deke}": go {listing(SIDES, "or")}')
        return replace(step, deke=side)
    elif isinstance(step.shoot, str):
        aim = step.shoot.strip().lower().replace("centre", "center")
        if aim not in AIMS:
            raise InputError(f'{place}: cannot shoot "{step.shoot}": aim {listing(AIMS, "or")}')
        return replace(step, shoot=aim)
    elif step.pass_to is not None:
        to = next((name for name in names if name.casefold() == step.pass_to.casefold()), None)
        if to is None:
            raise InputError(f'{place}: cannot pass to "{step.pass_to}": the attackers are {listing(names)}')
        if to == me:
            raise InputError(f'{place}: "{me}" cannot pass to themselves: name a teammate')
        return replace(step, pass_to=to)
    return step


def _check_point(point: Point, place: str) -> None:
    x, y = point
    if not (isfinite(x) and isfinite(y)):
        raise InputError(f"{place}: [{x:g}, {y:g}] is not a position: give two finite numbers")
    if rink.clearance(x, y) < 0:
        raise InputError(
            f"{place}: [{x:g}, {y:g}] is off the ice: x runs from -100 to 100 and y from -42.5 to 42.5, "
            "with rounded corners"
        )
    if rink.in_net(x, y):
        raise InputError(f"{place}: [{x:g}, {y:g}] is inside the net: the goal line is at x = 89")

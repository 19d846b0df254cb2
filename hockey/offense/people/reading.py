"""A person who looks before they shoot: the same approach as a habit, finished by what the defense leaves open."""

from hockey.offense import odds
from hockey.offense.people.fingers import TAP, Fingers, Move, side
from hockey.offense.people.habits import Habit
from hockey.sim import geometry
from hockey.sim.handling import lead
from hockey.sim.referees import ENTRY

TEMPTING = 0.35  # a chance worth leaving the plan for
CLEARLY = 1.8  # times the chance of the planned shot or pass that the other must have, to be taken instead
_HANDS_UP = 0.45  # of a goalie who is waiting for a high shot
_GLANCE = 6  # ticks


def read(me: Fingers, habit: Habit) -> Move:
    for tick, keys in enumerate(habit.play(me)):
        planned = "shoot" if "shoot" in keys else "pass" if "pass" in keys else None
        if me.has_puck and me.view.puck.x > ENTRY and (planned or not tick % _GLANCE):
            options = openings(me)
            chance, best, move = max(options, key=lambda option: option[0])
            plan = max((each for each, button, _ in options if button == planned), default=TEMPTING / CLEARLY)
            if best != planned and chance > CLEARLY * plan:
                yield from move
                return
        yield keys


def openings(me: Fingers) -> list[tuple[float, str, Move]]:
    here, them = me.me, me.them
    options = [
        (odds.shot_chance(here.x, here.y, them, me.view.goalie), "shoot", me.shoot(0, _high_is_open(me)))
    ]
    for mate in me.view.us:
        for saucer in (False, True) if mate.index != here.index else ():
            x, y, _ = lead(here.x, here.y, mate, saucer)
            x, y = min(x + mate.vx / 4, 84.0), y + mate.vy / 4
            arrives = geometry.pass_chance(here.x, here.y, x, y, them, saucer)
            options.append(
                (arrives * odds.one_timer_chance(here.y, x, y, them), "pass", _feed(me, x, y, saucer))
            )
    return options


def _high_is_open(me: Fingers) -> bool:
    goalie = me.view.goalie
    return goalie is not None and goalie.hands < _HANDS_UP


def _feed(me: Fingers, x: float, y: float, saucer: bool) -> Move:
    yield from me.hold(TAP, "pass", *me.way_to(x, y), *(("burst",) if saucer else ()))
    yield from me.hold(0.1)
    yield from me.hold(TAP, "shoot", "burst", *side(y))
    yield from me.hold(0.9, "burst", *side(y))

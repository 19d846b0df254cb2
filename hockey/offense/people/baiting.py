"""The bait: a habit's approach, with the opposite end."""

from hockey.offense.people.fingers import Fingers, Move
from hockey.offense.people.habits import Habit
from hockey.offense.people.reading import dodging, keep_it, openings
from hockey.sim.referees import ENTRY

# Ways that end where both a shot and a pass make sense
BAITS = ("snipe", "cut", "rebound", "one-timer", "saucer")
HOPELESS = 0.1  # a surprise is worth a poorer chance than usual, but not one below this


def lesson(habit: Habit, me: Fingers) -> Move:
    """The habit, with a step around anyone who stands up to it: a lesson that is stripped teaches nothing."""
    return dodging(me, habit.play(me))


def opposite(habit: Habit, me: Fingers) -> Move:
    """Pass where the habit shoots, and shoot where it passes. If they have not bitten, keep the puck."""
    for keys in lesson(habit, me):
        planned = {"shoot", "pass"} & set(keys)
        options = openings(me) if planned and me.view.puck.x > ENTRY else []
        if others := [(chance, move) for chance, button, move in options if button not in planned]:
            chance, move = max(others, key=lambda option: option[0])
            yield from move if chance > HOPELESS else keep_it(me)
            return
        yield keys

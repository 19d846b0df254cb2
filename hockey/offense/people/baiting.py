"""The bait: a habit's approach, with the opposite end."""

from hockey.offense.people.fingers import Fingers, Move
from hockey.offense.people.habits import Habit
from hockey.offense.people.reading import dodging, openings
from hockey.sim.referees import ENTRY

# Ways that end where both a shot and a pass make sense
BAITS = ("snipe", "cut", "rebound", "one-timer", "saucer")


def opposite(habit: Habit, me: Fingers) -> Move:
    """Pass where the habit shoots, and shoot where it passes."""
    for keys in dodging(me, habit.play(me)):
        planned = {"shoot", "pass"} & set(keys)
        options = openings(me) if planned and me.view.puck.x > ENTRY else []
        if others := [(chance, move) for chance, button, move in options if button not in planned]:
            yield from max(others, key=lambda option: option[0])[1]
            return
        yield keys

"""Small scenes on the ice. Team 0 attacks +x, and nobody errs unless a test asks for it."""

from math import cos, sin

from hockey.sim import Intent, Puck, Side, Skill
from hockey.sim.figures import GRAVITY, TICK_RATE
from hockey.sim.world import World

EXACT = Skill(error=0)
STATUE = Skill(reaction=0, speed=0, error=0)  # a goalie who stays as they lined up
STAND, KNEEL = Intent((0, 0)), Intent((0, 0), block=True)
OUT_OF_THE_WAY = Puck(-95, 0)


def scene(us=(), them=(), goalie=None, puck=None, skill=EXACT, seed=0):
    """Unless a `puck` is given, our first skater carries it."""
    sides = Side(tuple(us), skill), Side(tuple(them), skill, goalie)
    return World(sides, puck or Puck(*us[0], flight="carried", carrier=0), str(seed))


def shot_through(x, y, z, angle, speed, seconds, vz=0.0):
    """A shot that gets to (x, y, z) in `seconds`, rising at `vz`; along the ice if `z` is 0."""
    vx, vy = speed * cos(angle), speed * sin(angle)
    z, vz = (z - (vz + GRAVITY * seconds / 2) * seconds, vz + GRAVITY * seconds) if z else (0.0, 0.0)
    return Puck(x - vx * seconds, y - vy * seconds, vx, vy, "shot", z=z, vz=vz)


def run(world, seconds, *intents):
    """The states of so many seconds, or up to a goal. An intent may be a function of the state; the rest stand."""
    states, skaters = [], sum(map(len, world.state.teams))
    for _ in range(max(round(seconds * TICK_RATE), 1)):
        now = [each(world.state) if callable(each) else each for each in intents]
        states.append(world.step(now + [STAND] * (skaters - len(now))))
        if "goal" in kinds(states[-1:]):
            break
    return states


def tap(world, *intents):
    """One tick."""
    return run(world, 0, *intents)


def events(states):
    return [event for state in states for event in state.events]


def kinds(states):
    return [event.kind for event in events(states)]

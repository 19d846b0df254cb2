"""The least that a game on pymunk has to do each tick: the yardstick for our own tick."""

import pymunk

from hockey.sim.figures import DT


def bare_loop(count: int, ticks: int) -> None:
    """Step `count` bodies that never touch, reading and pushing each through the normal API."""
    space = pymunk.Space()
    bodies = [pymunk.Body(1, 1) for _ in range(count)]
    for index, body in enumerate(bodies):
        body.position = 10 * index, 5
        space.add(body, pymunk.Circle(body, 1))
    for _ in range(ticks):
        for body in bodies:
            position, velocity = body.position, body.velocity
            body.force = -velocity.x, -position.y
        space.step(DT)

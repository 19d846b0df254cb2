"""A simulated person at the keyboard, for the benchmark and the tests of recordings."""

from random import Random

from hockey.offense.human import Human, Pad

COURSES = [("right",)] * 4 + [("right", "up"), ("right", "down")] * 3 + [("up",), ("down",), ("left",), ()]


class SimulatedKeys(Human):
    """Changes keys two or three times a second, passes now and then, and shoots once past a chosen line."""

    def __init__(self, seed):
        self.pad, self.whim = Pad(), Random(seed)
        super().__init__([self.pad])
        self.range, self.next_change, self.shoots_at = self.whim.uniform(45, 75), 0, None

    def act(self, view):
        pad, whim, puck = self.pad, self.whim, view.puck
        if view.tick >= self.next_change:
            self.next_change = view.tick + whim.randint(12, 45)
            course = whim.choice(COURSES)
            if abs(puck.y) > 30:
                course = "right", "down" if puck.y > 0 else "up"
            for key in ("up", "down", "left", "right"):
                (pad.press if key in course else pad.release)(key)
            if puck.x > 28 and whim.random() < 0.3:
                pad.press("pass")
                pad.release("pass")
        if self.shoots_at is None and puck.x > self.range and puck.carrier is not None:
            pad.press("shoot")
            self.shoots_at = view.tick + whim.choice([2, 2, 2, 50])
        elif view.tick == self.shoots_at:
            pad.release("shoot")
            self.shoots_at = None
        return super().act(view)

"""How smoothly the defenders move, from their bodies alone, so that it can be said of any defense."""

import numpy as np
from msgspec import Struct

from hockey.game.loop import Loop
from hockey.sim.figures import DT

GLANCE = 6  # ticks between looks: a quicker tremor cannot be seen
_STEP = GLANCE * DT
_PUSHING = 5.0  # ft/s²; below this a skater is as good as gliding


class Motion(Struct):
    looks: int = 0  # at one defender each
    jerks: float = 0.0  # ft/s³, summed over the looks
    reversals: int = 0  # looks at which the push had turned by more than a right angle

    @property
    def mean_jerk(self) -> float:
        return self.jerks / max(self.looks, 1)

    @property
    def reversals_a_minute(self) -> float:
        return self.reversals * 60 / (max(self.looks, 1) * _STEP)

    def watch(self, loop: Loop) -> None:
        """Play an attack of a drill to its whistle."""
        velocities = []
        while loop.call is None:
            if not (state := loop.step()).tick % GLANCE:
                velocities.append([complex(each.vx, each.vy) for each in state.teams[1]])
        self.add(velocities)

    def add(self, velocities: list[list[complex]]) -> None:
        """A row for each glance, with each defender's vx + i vy."""
        pushes = np.diff(np.array(velocities, complex), axis=0) / _STEP
        before, after = pushes[:-1], pushes[1:]
        pushing = np.minimum(abs(before), abs(after)) > _PUSHING
        self.looks += after.size
        self.jerks += float(abs(after - before).sum() / _STEP)
        self.reversals += int((pushing & ((after * before.conj()).real < 0)).sum())

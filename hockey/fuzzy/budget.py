"""How much work loading may put into making a system fast. Past that, slower ways give the same result."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hockey.fuzzy.model import Definition

# Work goes by size, never by the clock, so that a system runs the same way on every machine.
# A step is about half a microsecond. With these, a load stays within 5 s and 500 MB.
TABLE_STEPS = 4_000_000  # for the outputs' tables
CODE_STEPS = 2_500_000  # for the generated function, whose compiling takes 100 bytes a step
LEAST_SHARE = 0.1  # of either, however long the reading took

# What reading has cost already
STEPS_A_CLAUSE = 4
STEPS_A_SET = 20
STEPS_A_NUMBER = 2


class OverBudgetError(Exception):
    """A faster way to run this system would take too long to prepare."""


class Budget:
    """The steps that are left for one job on a system. The larger the system, the fewer it starts with."""

    def __init__(self, steps: int, system: "Definition") -> None:
        sets = (each for variable in system.inputs + system.outputs for each in variable.sets.values())
        reading = STEPS_A_CLAUSE * system.clauses
        reading += sum(STEPS_A_SET + STEPS_A_NUMBER * len(each.numbers) + len(each.line.xs) for each in sets)
        self.left = max(steps - reading, LEAST_SHARE * steps)

    def spend(self, steps: int) -> None:
        """Ask before doing the work. What is refused is not charged, so a smaller job may still go ahead."""
        if steps > self.left:
            raise OverBudgetError
        self.left -= steps

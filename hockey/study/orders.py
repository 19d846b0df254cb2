"""The orders in which participants meet the defenses: a Williams design, dealt out by participant number.

Machines that cannot talk to each other cannot take turns, and drawing orders by lot leaves a small class lopsided. So
the order follows from the participant's number alone, and a class that counts off from 1 is balanced wherever it sits.
"""

from collections.abc import Sequence


def orders(names: Sequence[str]) -> list[tuple[str, ...]]:
    """Each name comes equally often in each place, and equally often right after each other name."""
    count = len(names)
    # 0, 1, -1, 2, -2...
    zigzag = [(place + 1) // 2 if place % 2 else -(place // 2) for place in range(count)]
    square = [tuple(names[(first + step) % count] for step in zigzag) for first in range(count)]
    # With an odd count it takes the mirror images too. They come last, so that half a cycle balances the places.
    return square + [order[::-1] for order in square] if count % 2 else square


def order_for(participant: int, names: Sequence[str]) -> tuple[str, ...]:
    every = orders(names)
    return every[(participant - 1) % len(every)]

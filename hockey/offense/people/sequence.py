"""A move learned by heart: the same keys for the same time, whatever the defenders do."""

from typing import Annotated

from msgspec import Meta

from hockey.files import Section
from hockey.offense.people.fingers import Fingers, Move

_MIRRORED = {"up": "down", "down": "up"}


class Press(Section, frozen=True):
    hold: tuple[str, ...]  # buttons of a `Pad`; "right" is toward the net
    seconds: Annotated[float, Meta(gt=0, le=60)]


class KeySequence(Section, frozen=True, tag="keys", tag_field="kind"):
    """Written for a start on the left wing. From the right, up and down change places."""

    presses: Annotated[tuple[Press, ...], Meta(min_length=1, max_length=1000)]

    def play(self, me: Fingers) -> Move:
        swapped = _MIRRORED if me.me.y < 0 else {}
        for press in self.presses:
            yield from me.hold(press.seconds, *(swapped.get(key, key) for key in press.hold))

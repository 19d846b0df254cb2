"""Each shot and pass of a stretch with what became of it, and their names in a player's words."""

from collections.abc import Iterable

from msgspec import Struct

from hockey.sim import Event, zones
from hockey.sim.rink import GOAL_LINE

TAKEN = ("received", "recovered", "intercepted")  # someone has the puck
_ENDINGS = (*TAKEN, "blocked", "saved", "missed", "goal")
_AT_ONCE = 15  # ticks from taking a pass within which a shot is a one-timer
_NET_FRONT = 8  # the zone that also holds the ice behind the net


class Release(Struct):
    event: Event  # the shot or pass
    one_timer: bool
    after: list[Event]  # up to the next release

    @property
    def name(self) -> str:
        """Such as "high slap shot"."""
        event = self.event
        if event.kind == "pass":
            return "saucer pass" if event.lifted else "pass"
        kind = "one-timer" if self.one_timer else "slap shot" if event.detail == "slap" else "shot"
        return f"{'high' if event.lifted else 'low'} {kind}"

    @property
    def ending(self) -> Event | None:
        """The first thing to stop it. A shot that glances off a teammate goes on."""
        endings = _ENDINGS if self.event.kind == "shot" else (*_ENDINGS, "deflected")
        return next((event for event in self.after if event.kind in endings), None)

    def latest(self, *kinds: str) -> Event | None:
        return next((event for event in reversed(self.after) if event.kind in kinds), None)


def releases(events: Iterable[Event]) -> list[Release]:
    found: list[Release] = []
    for event in events:
        if event.kind in ("shot", "pass"):
            taken = found[-1].latest("received") if found else None
            at_once = taken is not None and event.tick - taken.tick <= _AT_ONCE
            found.append(Release(event, event.kind == "shot" and at_once, []))
        elif found:
            found[-1].after.append(event)
    return found


def facing(event: Event, team: int, flipped: bool) -> Event:
    """Turned so that `team` attacks +x."""
    return event if team == flipped else event.turned()


def place(event: Event) -> str:
    """To follow "from". The event is `facing` the net."""
    zone = zones.zone_at(event.x, event.y)
    if zone == _NET_FRONT and event.x > GOAL_LINE:
        return "behind the net"
    return f"the {zones.NAMES[zone]}" if zone else "outside the zone"

"""Each shot and pass of a stretch with what became of it, and their names in a player's words."""

from collections.abc import Iterable

from msgspec import Struct

from hockey.sim import Event, zones
from hockey.sim.figures import TICK_RATE
from hockey.sim.rink import GOAL_LINE

TAKEN = ("received", "recovered", "intercepted")  # someone has the puck
_ENDINGS = (*TAKEN, "blocked", "saved", "missed", "goal")
_AT_ONCE = 0.25 * TICK_RATE  # ticks after taking a pass: too few to settle the puck
_NET_FRONT = 8  # the zone that also holds the ice behind the net


class Feed(Struct):
    event: Event  # a teammate's pass
    held: int  # ticks from taking it to letting the puck go again


class Release(Struct):
    event: Event  # the shot or pass
    feed: Feed | None  # that brought the skater the puck
    after: list[Event]  # up to the next release

    @property
    def one_timer(self) -> bool:
        """The one meaning of the word, for the verdict, the ladder and the event log."""
        return self.event.kind == "shot" and self.feed is not None and self.feed.held <= _AT_ONCE

    @property
    def scored(self) -> bool:
        """Whether it went into the opponents' net before anyone had the puck again."""
        goal = self.latest("goal")
        return goal is not None and goal.team == self.event.team and not self.latest(*TAKEN)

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
            found.append(Release(event, _feed(found[-1], event) if found else None, []))
        elif found:
            found[-1].after.append(event)
    return found


def _feed(previous: Release, event: Event) -> Feed | None:
    """None for a puck that was won or picked up, and for a pass that came back to the passer."""
    taken = previous.latest(*TAKEN)
    if not taken or taken.kind != "received" or taken.skater == previous.event.skater:
        return None
    return Feed(previous.event, event.tick - taken.tick)


def facing(event: Event, team: int, flipped: bool) -> Event:
    """Turned so that `team` attacks +x."""
    return event if team == flipped else event.turned()


def place(event: Event) -> str:
    """To follow "from". The event is `facing` the net."""
    zone = zones.zone_at(event.x, event.y)
    if zone == _NET_FRONT and event.x > GOAL_LINE:
        return "behind the net"
    return f"the {zones.NAMES[zone]}" if zone else "outside the zone"

"""The offensive-zone shots and passes of a logged game, each with what was known just before it."""

from collections.abc import Iterator

from hockey.defense.situation import situation
from hockey.game.log import Event, Game


def actions(game: Game) -> Iterator[tuple[Event, Event | None]]:
    """Each action, with its team's event just before it, if that came in the same period."""
    previous = None
    for event in game.events:
        if event.is_action:
            ours = previous and previous.team == event.team and previous.period == event.period
            yield event, previous if ours else None
        if event.kind != "entry" or not event.is_note:
            previous = event


def symbol(action: Event) -> str:
    return "S" if action.kind == "shot" else "P"


def context(action: Event, previous: Event | None) -> dict[str, float | str]:
    """Of the action itself, only the carrier, the place, the time and the skaters on the ice are used."""
    advantage = action.skaters - action.opponents
    if previous is None:
        return situation(action.x, action.y, "recovery", advantage=advantage, player=action.player)
    arrived = previous.kind == "pass" and previous.success
    return situation(
        action.x,
        action.y,
        previous.kind,
        previous.clock - action.clock,
        (previous.x, previous.y),
        (previous.to_x, previous.to_y)
        if arrived and previous.to_x is not None and previous.to_y is not None
        else None,
        advantage,
        action.player,
    )

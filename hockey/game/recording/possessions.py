"""Cut a stretch of play into one team's attacks, so that whatever learns from a drill can learn from a match."""

from typing import NamedTuple

from msgspec.structs import replace

from hockey.game.drill import Attack
from hockey.game.recording.releases import TAKEN
from hockey.game.recording.stretch import Stretch
from hockey.sim import Event
from hockey.sim.referees import ABANDONED, OUTCOMES


class Possession(NamedTuple):
    tick: int  # at which the team got the puck
    attack: Attack


def possessions(stretch: Stretch, team: int) -> list[Possession]:
    """In a match, each spell with the puck that got into the zone or brought a shot. A shootout has none."""
    if not stretch.scoreboards:
        attack = Attack.of(stretch.title, stretch.call, stretch.ticks, stretch.events)
        return [] if team else [Possession(0, attack)]
    end, spells = 1 if team == stretch.flipped else -1, list[list[Event]]()
    ours = False
    for event in stretch.events:
        if event.kind in TAKEN and event.team == team and not ours:
            spells.append([])
            ours = True
        if ours:
            spells[-1].append(replace(event.turned() if end < 0 else event, team=int(event.team != team)))
            ours = event.kind not in TAKEN or event.team == team
    entries = [tick for tick, puck in stretch.entries if puck.x * end > 0]
    return [
        Possession(events[0].tick, _attack(stretch.title, events))
        for events in spells
        if any(events[0].tick <= tick <= events[-1].tick for tick in entries)
        or any(event.kind == "shot" for event in events)
    ]


def _attack(title: str, events: list[Event]) -> Attack:
    """Its outcome is in a drill's words, and so is the whistle that is put at its end."""
    last = events[-1]
    if last.detail in ("goal", ABANDONED):
        scored_on = any(event.kind == "goal" and event.team for event in events)
        outcome = "own goal" if scored_on else last.detail
    else:
        endings = (event.kind for event in reversed(events) if event.kind in OUTCOMES[1:])
        outcome = "offside" if last.detail == "offside" else next(endings, "cleared")
    whistle = Event(last.tick, "whistle", 0, -1, last.x, last.y, detail=outcome)
    played = [event for event in events if event.kind != "whistle"]
    return Attack.of(title, outcome, last.tick - events[0].tick, [*played, whistle])

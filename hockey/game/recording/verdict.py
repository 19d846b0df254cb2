"""One line on why play stopped: a headline, then the cause as the events have it, or the read that paid."""

from collections.abc import Sequence
from math import isclose

from hockey.game.boards import Scoreboard, Tally
from hockey.game.recording.releases import TAKEN, Release, facing, place, releases
from hockey.game.recording.stretch import Read
from hockey.sim import Event
from hockey.sim.figures import PUCK_RADIUS
from hockey.sim.rink import GOAL_LINE, NET_HALF_WIDTH

_HEADLINES = {"goal": "Goal!", "timeout": "Out of time."}
_CAUSES = {
    "offside": "A teammate crossed the blue line before the puck.",
    "own goal": "The puck went into your own net.",
}
_NO_ANGLE = 3.0  # feet from the goal line within which the puck, on the stick, may be past it
_TOUCHES = ("tipped", "deflected", "blocked", "saved", "post", "boards")
# The calls of which each kind of read is the cause.
_CAUSED = {"deflected": ("intercepted",), "saved": ("saved", "frozen")}


def verdict(
    call: str, events: list[Event], board: Tally | Scoreboard, flipped: bool, reads: Sequence[Read] = ()
) -> str:
    """`board` is as the call leaves it."""
    played = releases(events)
    last = played[-1] if played else None
    read = reads[-1].line if reads and _explains(reads[-1], call, last) else ""
    headline = _headline(call, last)
    if isinstance(board, Scoreboard):
        cause = _in_a_match(call, events, last, board, flipped)
    elif call == "goal":
        how = _goal(events, last, flipped)
        cause = f"{how[0].upper()}{how[1:]}."
    else:
        cause = "" if read else _in_a_drill(call, events, last)
    return " ".join(filter(None, (headline, cause, read)))


def at_the_horn(board: Scoreboard, is_last: bool, overtime: bool) -> str:
    """The verdict when a period runs out. If it `is_last`, `overtime` is whether a tie is played off."""
    (home, away), names = board.score, board.names
    if board.stage == "overtime":
        return "End of overtime."
    if not is_last:
        return f"End of period {board.period}."
    if home == away and overtime:
        return "End of regulation."
    return f"Final horn. {names[0]} {home}, {names[1]} {away}."


def _explains(read: Read, call: str, last: Release | None) -> bool:
    kind = read.event.kind
    is_latest = last is None or last.event.tick <= read.event.tick
    if last and kind in ("deflected", "saved") and call != "saved":  # unless the play went on from there
        taken = last.latest(*TAKEN)
        is_latest = is_latest and not (taken and (call == "frozen" or taken.team == last.event.team))
    return is_latest and call in _CAUSED.get(kind, (kind,))


def _headline(call: str, last: Release | None) -> str:
    if call == "missed" and last and (post := last.latest("post")):
        return f"Off the {post.detail or 'post'}."
    if call == "intercepted" and not (last and _was_cut_out(last)):
        return "Turnover."
    return _HEADLINES.get(call, f"{call.capitalize()}.")


def _was_cut_out(last: Release) -> bool:
    """Whether a pass met the defense on its way, and the attackers never had the puck again."""
    team, ending = last.event.team, last.ending
    if last.event.kind != "pass" or not ending or ending.team == team:
        return False
    astray = any(event.kind in ("boards", "post") and event.tick <= ending.tick for event in last.after)
    return not astray and not any(event.kind in TAKEN and event.team == team for event in last.after)


def _in_a_drill(call: str, events: list[Event], last: Release | None) -> str:
    if call == "stripped":
        return _stripped(events)
    if call == "timeout":
        return "" if any(event.kind == "shot" for event in events) else "You took no shot."
    if call == "cleared" and (last is None or last.latest(*TAKEN)):
        return "You carried the puck out of the zone."
    if last is None or call in _CAUSES:
        return _CAUSES.get(call, "")
    move = f"{last.name} from {place(last.event)}"
    match call:
        case "saved":
            held = last.latest("frozen") and not last.latest(*TAKEN)
            return f"The goalie {'held' if held else 'stopped'} your {move}."
        case "blocked":
            return f"A defender got in the way of your {move}."
        case "missed":
            return f"Your {move} {_miss(last)}."
        case "intercepted":
            return _turnover(last, move)
        case "cleared":
            return f"Your {move} {'bounced' if last.latest(*_TOUCHES) else 'went'} out of the zone."
    return ""


def _stripped(events: list[Event]) -> str:
    strip = next(event for event in reversed(events) if event.kind == "stripped")
    if strip.skater < 0:
        return "You carried the puck into the goalie, who smothered it."
    if strip.detail == "check":
        return "A body check knocked you off the puck."
    poked = any((e.kind, e.tick, e.team, e.skater) == ("poke", strip.tick, 1, strip.skater) for e in events)
    return "A defender poked the puck off your stick." if poked else "You carried the puck into a defender."


def _miss(shot: Release) -> str:
    touch, post = shot.latest("tipped", "deflected"), shot.latest("post")
    by_way_of = ""
    if touch and touch.team == shot.event.team:
        by_way_of = "was tipped, and " if touch.kind == "tipped" else "hit a teammate, and "
    if post:
        return f"{by_way_of}stayed out"
    if by_way_of or not shot.event.to:
        return f"{by_way_of}missed the net"
    if (end := shot.latest("missed")) and end.x < GOAL_LINE and not shot.latest("boards"):
        return "was off target, and hit the goalie"  # nothing else ends a miss short of the goal line
    if shot.event.x > GOAL_LINE - _NO_ANGLE or not isclose(shot.event.to[0], GOAL_LINE):
        return "had no angle" if abs(shot.event.y) > NET_HALF_WIDTH else "missed the net"
    if abs(shot.event.to[1]) > NET_HALF_WIDTH + PUCK_RADIUS:
        return "went wide"
    return "went over the net" if shot.event.lifted and not shot.latest("boards") else "missed the net"


def _turnover(last: Release, move: str) -> str:
    ending = last.ending
    if _was_cut_out(last) and ending:
        if ending.skater < 0:
            return f"The goalie got to your {move}."
        if ending.kind == "deflected":
            return f"Your {move} hit a defender, and they got the loose puck."
        return f"A defender cut out your {move}."
    who = "the goalie covered it" if last.latest("frozen") else "a defender picked it up"
    if ending and ending.kind == "deflected" and ending.team == last.event.team:
        return f"Your {move} bounced off a teammate, and {who}."
    return f"Your {move} went astray, and {who}."


def _goal(events: list[Event], last: Release | None, flipped: bool) -> str:
    """How the puck went in, as a noun."""
    team = next(event.team for event in reversed(events) if event.kind == "goal")
    held = next((e for e in reversed(events) if e.kind in (*TAKEN, "stripped", "shot", "pass")), None)
    if held is None or (held.kind in TAKEN and held.team == team):
        return "a puck carried over the line"
    if not (last and last.scored):
        return "a loose puck"
    move = f"a {last.name} from {place(facing(last.event, team, flipped))}"
    if tip := last.latest("tipped"):
        move += ", tipped"
    touch = last.latest(*_TOUCHES)
    if touch is None:
        return move
    if touch is tip:
        return f"{move} in"
    if touch.kind in ("post", "boards"):
        off = f"the {touch.detail or touch.kind}" if touch.kind == "post" else "a bounce"
    else:
        off = "a teammate" if touch.team == team else "the goalie" if touch.skater < 0 else "a defender"
    return f"{move}, in off {off}"


def _in_a_match(
    call: str, events: list[Event], last: Release | None, board: Scoreboard, flipped: bool
) -> str:
    names, latest = board.names, {event.kind: event for event in events}
    if board.stage == "shootout":
        return f"Shootout: {names[0]} {sum(board.shootout[::2])}, {names[1]} {sum(board.shootout[1::2])}."
    if call == "goal":
        goal = latest["goal"]
        scorer = f"number {goal.skater + 1}" if goal.skater >= 0 else "side"
        return f"{board.whose(goal.team, opening=True)} {scorer} scores with {_goal(events, last, flipped)}."
    if call == "frozen":
        return f"{board.whose(latest['frozen'].team, opening=True)} goalie holds on for a face-off."
    if call == "icing" and last:
        return f"{names[last.event.team]} sent it from behind the center line past the goal line."
    if call == "offside":
        team = int((latest["whistle"].x > 0) == flipped)  # the one that attacks that end
        return f"{names[team]} had a skater in the zone before the puck."
    return ""

"""Reads a verdict as a player does, and holds each claim against the record. It shares no code with the verdict.

Where it can, it goes by the puck's path in the frames rather than by the events that the verdict was made from.
A sentence that it does not know is a fault.
"""

import re
from math import hypot

from hockey.game import replay
from hockey.sim.rink import BLUE_LINE, GOAL_LINE, NET_HALF_WIDTH, NET_HEIGHT
from hockey.sim.zones import NAMES, zone_at

MOVE = r"(?P<move>(?:high|low) (?:shot|slap shot|one-timer)|(?:saucer )?pass) from (?P<place>[a-z ]+?)"
SENTENCES = []
JARGON = re.compile("mixture|fallback|build-up|no read", re.IGNORECASE)


def says(pattern):
    """The decorated function tells whether a sentence of this form is true."""

    def register(check):
        SENTENCES.append((re.compile(pattern), check))
        return check

    return register


class Case:
    """One stretch, as the judge sees it."""

    def __init__(self, recording, earlier):
        self.recording, self.stretch, self.earlier = recording, recording.stretches[0], earlier
        self.call, self.events, self.end = self.stretch.call, self.stretch.events, self.stretch.ticks
        self.names = self.stretch.scoreboards[0].names if self.stretch.scoreboards else None
        self.last = self.latest("shot", "pass")
        self.read = self.stretch.reads[-1] if self.stretch.reads else None

    def latest(self, *kinds, by=None):
        by = self.end if by is None else by
        return ([e for e in self.events if e.kind in kinds and e.tick <= by] or [None])[-1]

    def since(self, *kinds):
        """After the last shot or pass."""
        return [e for e in self.events[self.events.index(self.last) + 1 :] if e.kind in kinds]

    def state(self, tick):
        return self.recording.frame(tick).state

    def carriers(self, start):
        """The teams that had the puck on a stick from a tick on."""
        pucks = [self.state(tick).puck for tick in range(start, self.end + 1)]
        return {puck.team for puck in pucks if puck.carrier is not None}

    def expected(self, tick):
        decision = self.recording.frame(tick - 1).minds[1].decision
        return decision and {"S": "shot", "P": "pass"}.get(decision.expected)

    def way(self, team):
        return 1 if team == self.stretch.flipped else -1

    def zone(self, event, team=0):
        return zone_at(self.way(team) * event.x, self.way(team) * event.y)

    def is_at(self, event, place, team=0):
        behind = self.way(team) * event.x > GOAL_LINE and self.zone(event, team) == 8
        zone = NAMES.get(self.zone(event, team))
        return place == ("behind the net" if behind else f"the {zone}" if zone else "outside the zone")

    def is_last(self, move, place):
        last = self.last
        if not last or not self.is_at(last, place, last.team):
            return False
        if last.kind == "pass":
            return move == ("saucer pass" if last.lifted else "pass")
        passed = any(
            self.state(tick).puck.flight == "pass" for tick in range(max(last.tick - 16, 0), last.tick)
        )
        height, _, kind = move.partition(" ")
        is_that_kind = {"shot": True, "slap shot": last.detail == "slap", "one-timer": passed}.get(
            kind, False
        )
        return is_that_kind and height == ("high" if last.lifted else "low")

    def crossing(self):
        """How wide and how high the puck was at the goal line, going on as it went before its last tick."""
        puck = self.state(max(self.end - 1, self.last.tick)).puck
        time = (GOAL_LINE - puck.x) / puck.vx
        return abs(puck.y + puck.vy * time), puck.z + puck.vz * time


class Judge:
    """Of one defense's play, whistle after whistle. The defense is team 1: in a match, Orange against Blue."""

    def __init__(self):
        self._earlier = []  # the zone and kind of each shot and pass that it has faced

    def faults(self, recording):
        case = Case(recording, self._earlier)
        found = [f'"{each}" is untrue' for each in _sentences(case.stretch.verdict) if not _holds(case, each)]
        if (
            case.call == "missed"
            and case.last
            and case.since("post")
            and "Off the" not in case.stretch.verdict
        ):
            found.append("a post is called a miss")
        for read in case.stretch.reads:
            if not _is_borne_out(case, read):
                found.append(f'the rerun does not bear out "{read.line}"')
            if JARGON.search(read.phrase + read.line):
                found.append(f'"{read.phrase}" is jargon')
        self._earlier = self._earlier + _actions(case, case.end + 1)
        return found


def _actions(case, before):
    events = [e for e in case.events if e.kind in ("shot", "pass") and not e.team and e.tick < before]
    return [(case.zone(event), event.kind) for event in events]


def _sentences(text):
    return re.split(r"(?<=[.!]) ", text)


def _holds(case, sentence):
    for pattern, check in SENTENCES:
        if found := pattern.fullmatch(sentence):
            parts = found.groupdict()
            if parts.get("move") and not case.is_last(parts["move"], parts["place"]):
                return False
            return check(
                case, **{k: v for k, v in parts.items() if "move" not in parts or k not in ("move", "place")}
            )
    return False


# Headlines


@says(r"(?P<word>Goal|Saved|Blocked|Stripped|Missed|Cleared|Offside|Own goal|Frozen|Icing|Out of time)[.!]")
def _call(case, word):
    return case.call == word.lower().replace("out of time", "timeout")


@says(r"Intercepted\.")
def _intercepted(case):
    touched = [
        e for e in case.since("intercepted", "deflected", "boards") if e.team == 1 or e.kind == "boards"
    ]
    met_first = bool(touched) and touched[0].kind != "boards"
    return case.last.kind == "pass" and met_first and 0 not in case.carriers(case.last.tick + 1)


@says(r"Turnover\.")
def _turnover(case):
    return case.call == "intercepted"


@says(r"Off the (?P<part>post|crossbar)\.")
def _post(case, part):
    posts = case.since("post")
    if case.call != "missed" or not posts:
        return False
    at_the_side = abs(abs(posts[-1].y) - NET_HALF_WIDTH) < 0.3
    return at_the_side if part == "post" else abs(case.state(posts[-1].tick).puck.z - NET_HEIGHT) < 0.6


@says(r"End of regulation\.|Final horn\.")
def _last_period(case):
    return case.call == "period" and case.stretch.scoreboards[1].stage == "regulation"


@says(r"(?P<score>\w+ \d+, \w+ \d+)\.")
def _final_score(case, score):
    home, away = case.stretch.scoreboards[1].score
    return score == f"{case.names[0]} {home}, {case.names[1]} {away}"


@says(r"End of (?:overtime|period (?P<number>\d))\.")
def _period(case, number):
    board = case.stretch.scoreboards[1]
    return case.call == "period" and (board.period == int(number) if number else board.stage == "overtime")


# Causes in a drill


@says(rf"The goalie (?P<how>held|stopped) your {MOVE}\.")
def _saved(case, how):
    held = bool(case.since("frozen")) and not case.carriers(case.last.tick)
    return bool(case.since("saved")) and held == (how == "held")


@says(rf"A defender got in the way of your {MOVE}\.")
def _blocked(case):
    return any(event.team == 1 and event.skater >= 0 for event in case.since("blocked"))


@says(rf"Your {MOVE} went (?P<where>wide|over the net)\.")
def _off_target(case, where):
    if case.call != "missed" or case.since("post", "tipped", "deflected", "blocked", "saved"):
        return False
    wide, high = case.crossing()
    return (
        wide > NET_HALF_WIDTH if where == "wide" else high > NET_HEIGHT - 0.3 and wide < NET_HALF_WIDTH + 0.3
    )


@says(rf"Your {MOVE} (?:(?P<touch>was tipped|hit a teammate), and )?(?P<end>missed the net|stayed out)\.")
def _missed(case, touch, end):
    is_told_right = bool(case.since("post")) == (end == "stayed out")
    return case.call == "missed" and is_told_right and (not touch or _touched(case, touch))


@says(rf"Your {MOVE} had no angle\.")
def _no_angle(case):
    puck = case.state(case.last.tick - 1).puck
    return case.call == "missed" and GOAL_LINE - puck.x < abs(puck.y) + NET_HALF_WIDTH


@says(rf"Your {MOVE} was off target, and hit the goalie\.")
def _off_target_at_the_goalie(case):
    end, goalie = case.latest("missed"), case.state(case.end).goalies[1]
    return case.call == "missed" and not case.since("saved") and hypot(goalie.x - end.x, goalie.y - end.y) < 5


def _touched(case, touch):
    return any(not event.team for event in case.since("tipped" if touch == "was tipped" else "deflected"))


@says(rf"A defender cut out your {MOVE}\.")
def _cut_out(case):
    return case.carriers(case.last.tick) == {1} and not case.since("deflected", "boards")


@says(rf"The goalie got to your {MOVE}\.")
def _goalie_got_it(case):
    return any(event.skater < 0 for event in case.since("deflected")) and not case.since("received")


@says(rf"Your {MOVE} hit a defender, and they got the loose puck\.")
def _deflected(case):
    hit = any(event.team == 1 and event.skater >= 0 for event in case.since("deflected"))
    return hit and (case.state(case.end).puck.team == 1 or bool(case.since("frozen")))


@says(
    rf"Your {MOVE} (?P<how>went astray|bounced off a teammate), "
    r"and (?P<who>the goalie covered it|a defender picked it up)\."
)
def _astray(case, how, who):
    taken = case.since("frozen") if "goalie" in who else case.carriers(case.end) == {1}
    cause = case.since("boards", "post") if how == "went astray" else _touched(case, how)
    return bool(taken and cause) and 0 not in case.carriers(case.last.tick + 1)


@says(r"You carried the puck into (?P<whom>the goalie, who smothered it|a defender)\.")
@says(r"(?P<whom>A body check) knocked you off the puck\.")
@says(r"A defender (?P<whom>poked) the puck off your stick\.")
def _stripped(case, whom):
    before, now = case.state(case.end - 1), case.state(case.end)
    kinds = {event.kind for event in now.events if event.team == 1}
    had_it = before.puck.carrier is not None or any(e.kind in ("received", "recovered") for e in now.events)
    if not had_it or now.puck.carrier is not None:
        return False
    if whom == "a defender":
        return "hit" not in kinds and any(
            hypot(me.x - now.puck.x, me.y - now.puck.y) < 5 for me in now.teams[1]
        )
    return {"A body check": "hit", "poked": "poke"}.get(whom, "frozen") in kinds


@says(r"You carried the puck out of the zone\.")
@says(rf"Your {MOVE} (?P<how>went|bounced) out of the zone\.")
def _cleared(case, how=None):
    puck = case.state(case.end).puck
    bounced = how and bool(case.since("boards", "post", "deflected", "blocked", "saved", "tipped"))
    return puck.x < BLUE_LINE and (puck.carrier is None) == bool(how) and bool(bounced) == (how == "bounced")


@says(r"A teammate crossed the blue line before the puck\.")
def _offside(case):
    state = case.state(case.end)
    return any(me.x > BLUE_LINE and me.index != state.puck.carrier for me in state.teams[0])


@says(r"The puck went into your own net\.")
def _own_goal(case):
    return case.state(case.end).puck.x < -GOAL_LINE


@says(r"You took no shot\.")
def _no_shot(case):
    return case.latest("shot") is None


# Goals and matches

SCORES = r"(?:A|(?P<team>Blue|Orange)'s (?:number (?P<number>\d)|side) scores with a)"


@says(rf"{SCORES} {MOVE}(?P<tip>, tipped(?: in)?)?(?:, in off (?P<off>[a-z ]+))?\.")
def _goal(case, team, number, tip, off):
    touches = case.since("tipped", "deflected", "blocked", "saved", "post", "boards")
    scorer = (case.since("tipped") or [case.last])[-1]
    if (
        not _scored(case, team)
        or case.carriers(case.last.tick + 1)
        or bool(tip) != bool(case.since("tipped"))
    ):
        return False
    if case.last.team != case.latest("goal").team or (number and int(number) != scorer.skater + 1):
        return False
    if not off:
        return not touches or touches[-1].kind == "tipped"
    touch = touches[-1]
    on_a_body = touch.kind in ("deflected", "blocked", "saved")
    return {
        "the post": touch.kind == "post",
        "the crossbar": touch.detail == "crossbar",
        "a bounce": touch.kind == "boards",
        "a teammate": on_a_body and touch.team == case.last.team,
        "a defender": on_a_body and touch.team != case.last.team and touch.skater >= 0,
        "the goalie": on_a_body and touch.skater < 0,
    }[off]


@says(rf"{SCORES} (?P<how>puck carried over the line|loose puck)\.")
def _goal_without_a_shot(case, team, number, how):
    puck = case.state(case.end - 1).puck
    return _scored(case, team) and (puck.carrier is None) == (how == "loose puck")


def _scored(case, team):
    scorer = case.names.index(team) if team else 0
    return case.call == "goal" and case.way(scorer) * case.state(case.end).puck.x > GOAL_LINE


@says(r"(?P<team>Blue|Orange)'s goalie holds on for a face-off\.")
def _frozen(case, team):
    return case.call == "frozen" and case.way(case.names.index(team)) * case.state(case.end).puck.x < 0


@says(r"(?P<team>Blue|Orange) sent it from behind the center line past the goal line\.")
def _icing(case, team):
    way = case.way(case.names.index(team))
    return way * case.last.x < 0 and way * case.state(case.end).puck.x > GOAL_LINE


@says(r"(?P<team>Blue|Orange) had a skater in the zone before the puck\.")
def _offside_in_a_match(case, team):
    team, entered = case.names.index(team), case.state(case.stretch.entries[-1][0])
    return any(case.way(team) * me.x > BLUE_LINE for me in entered.teams[team])


@says(r"Shootout: Blue (?P<home>\d+), Orange (?P<away>\d+)\.")
def _shootout(case, home, away):
    before = case.stretch.scoreboards[0].shootout
    tries = (*before, case.call == "goal")
    return (int(home), int(away)) == (sum(tries[::2]), sum(tries[1::2]))


# Reads

THEY = r"(?:They|Orange's defenders)"
YOUR = r"(?:your|Blue's)"
PLAYS = rf"(?:(?P<count>\d) of )?{YOUR} last (?P<total>\d) plays from the (?P<zone>[a-z ]+)"
HABIT = rf": (?:{PLAYS} were (?:all )?(?P<kinds>shots|passes)|they have seen that play before)"


@says(rf"{THEY} read {YOUR} (?P<kind>shot|pass)(?: from (?P<place>[a-z ]+)|{HABIT})\.")
def _read(case, kind, place, **habit):
    move = case.read and case.latest(kind, by=case.read.event.tick)
    if not move or case.call in ("goal", "missed") or case.read.event.tick < case.last.tick:
        return False
    is_told_right = case.is_at(move, place) if place else _is_a_habit(case, move.tick, kind, **habit)
    return is_told_right and case.expected(move.tick) == kind


@says(rf"{THEY} expected a (?P<kind>shot|pass), and got to (?:you|Blue) first{HABIT}\.")
def _got_there_first(case, kind, **habit):
    is_expected = case.call == "stripped" and bool(case.read) and case.expected(case.end) == kind
    return is_expected and _is_a_habit(case, case.end, kind, **habit)


def _is_a_habit(case, tick, kind, count, total, zone, kinds):
    before = case.earlier + _actions(case, tick)
    if not total:
        return any(each == kind for _, each in before)
    recent = [each for number, each in before if NAMES.get(number) == zone][-int(total) :]
    return kinds.startswith(kind) and (recent.count(kind), len(recent)) == (int(count or total), int(total))


@says(rf"{THEY} expected a (?P<wrong>shot|pass), and the (?P<kind>shot|pass) fooled them\.")
def _fooled(case, wrong, kind):
    move = case.latest(kind)
    return bool(case.read) and case.call == "goal" and case.expected(move.tick) == wrong != kind


@says(r"Without (?P<rest>.*)\.")
def _without(case, rest):
    """What it claims is checked with the read."""
    return bool(case.read) and case.read.line.endswith(f"{rest}.")


def _is_borne_out(case, read):
    """Also of a read in the middle of play, which is never part of a verdict."""
    ghosts = replay.what_if(case.recording, 0, replay.NO_MEMORY, read.since)
    again, stop = ghosts.stretches[0], read.event
    if stop not in case.events or any(zone.heat for zone in ghosts.frame(0).minds[1].knowledge.zones):
        return False
    if read.line.endswith("the rush goes on."):
        puck = ghosts.frame(stop.tick).state.puck
        stripped = [e for e in again.events if e.kind == "stripped" and 0 <= e.tick - stop.tick <= 30]
        return stop.kind == "stripped" and puck.team == 0 and puck.carrier is not None and not stripped
    move = case.latest("shot", "pass", by=stop.tick)
    same = [e for e in again.events if e.kind == move.kind and not e.team and abs(e.tick - move.tick) <= 15]
    kinds = "goal", "saved", "blocked", "missed", "received", "intercepted", "recovered"
    later = [e for e in again.events[again.events.index(same[0]) :] if e.kind in kinds] if same else []
    fate = later[0].kind if later else None
    if stop.kind == "goal":
        return read.line.endswith("they stop it.") and fate in ("saved", "blocked")
    if read.line.endswith("it goes in."):
        return fate == "goal"
    return read.line.endswith(f"the {move.kind} gets through.") and fate == {
        "blocked": "saved",
        "saved": "never",
    }.get(stop.kind, "received")

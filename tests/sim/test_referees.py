import pytest

from hockey.sim import Event, Puck, Skater, State, faceoff, rink
from hockey.sim.referees import MatchReferee


class Scene:
    """Shows a referee one state after another. Places are for a team 0 that attacks +x, and turned if not."""

    def __init__(self, end, opponents=2, ticks=100):
        self.end, self.opponents, self.tick = end, opponents, 0
        self.referee = MatchReferee(self._state(Puck(0, 0), 0, ()), (end, -end), ticks)

    def _state(self, puck, mate, events):
        us = Skater(0, 0, min(puck.x, 20) * self.end, 0), Skater(0, 1, mate * self.end, 9)
        them = tuple(Skater(1, n, 50 * self.end, n) for n in range(self.opponents))
        events = tuple(Event(self.tick, kind, team, 0, x * self.end, 0) for kind, team, x in events)
        return State(self.tick, (us, them), (None, None), puck if self.end > 0 else puck.turned(), events)

    def show(self, x, flight="pass", team=0, mate=0, events=()):
        self.tick += 1
        puck = Puck(x, 5, flight=flight, team=team, carrier=0 if flight == "carried" else None)
        return self.referee.call(self._state(puck, mate, events))

    @property
    def spot(self):
        return tuple(value * self.end for value in self.referee.spot)


@pytest.fixture(params=[1, -1])
def end(request):
    return request.param


def test_carrying_it_in_behind_a_teammate_is_offside_at_once(end):
    scene = Scene(end)
    assert scene.show(26, "carried", mate=30) == "offside"
    assert scene.spot == rink.NEUTRAL_SPOT
    assert Scene(end).show(26, "carried", mate=26) is None  # a skate is still on the line


def test_a_dump_in_delays_the_call_until_the_puck_is_played(end):
    scene = Scene(end)
    assert scene.show(26, mate=30) is None
    assert scene.show(60, "carried", team=1, mate=40) is None
    assert scene.show(60, "carried", mate=40) == "offside"


def test_tagging_up_cancels_a_delayed_offside(end):
    scene = Scene(end)
    scene.show(26, mate=30)
    scene.show(60, mate=24)
    assert scene.show(70, "carried", mate=60) is None


def test_a_goal_during_a_delayed_offside_does_not_count(end):
    scene = Scene(end)
    scene.show(26, mate=30)
    assert scene.show(90, "loose", mate=40, events=[("goal", 0, 90)]) == "offside"


def test_defenders_who_take_the_puck_back_put_nobody_offside(end):
    scene = Scene(end)
    scene.show(26, "carried", team=1, mate=40)
    assert scene.show(40, "carried", mate=40) is None


@pytest.mark.parametrize(
    ("start", "opponents", "touch", "call"),
    [(-1, 2, (), "icing"), (1, 2, (), None), (-1, 3, (), None), (-1, 2, [("deflected", 1, 9)], None)],
    ids=["from their own half", "from past center", "short-handed", "touched on the way"],
)
def test_icing(end, start, opponents, touch, call):
    scene = Scene(end, opponents)
    scene.show(start, events=[("pass", 0, start)])
    scene.show(50, events=touch)
    assert scene.show(91) == call
    assert scene.spot == ((-69, 22) if call else (0, 0))


def test_a_frozen_puck_is_dropped_in_that_end_and_on_that_side(end):
    scene = Scene(end)
    assert (scene.show(86, "loose", events=[("frozen", 1, 86)]), scene.spot) == ("frozen", (69, 22))


def test_the_period_ends_on_its_last_tick(end):
    scene = Scene(end, ticks=2)
    assert [scene.show(0), scene.show(0)] == [None, "period"]


@pytest.mark.parametrize("spot", [(0, 0), (69, 22), (69, -22), (-69, 22), (20, -22), (-20, -22)])
def test_lineups_are_onside_apart_and_the_same_at_either_end(spot):
    ours, theirs = faceoff.lineup(spot, 5, 1), faceoff.lineup(spot, 5, -1)
    assert all(x < spot[0] for x, _ in ours) and all(x > spot[0] for x, _ in theirs)
    assert len({(round(x / 3), round(y / 3)) for x, y in ours + theirs}) == 10
    assert not any(rink.in_net(x, y, 3) or rink.clearance(x, y) < 2 for x, y in ours + theirs)
    assert faceoff.lineup((-spot[0], -spot[1]), 5, -1) == tuple((-x, -y) for x, y in ours)

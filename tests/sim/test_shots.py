"""Shots, saucers, tips and rebounds."""

from math import hypot

import pytest

from hockey.sim import Intent, Puck, figures
from hockey.sim.figures import CARRY_DISTANCE, CORNER_AIM, PAD_HEIGHT, STICK_HEIGHT
from hockey.sim.rink import GOAL_LINE
from tests.sim.ice import EXACT, KNEEL, STAND, STATUE, events, kinds, run, scene, shot_through, tap

TIP = Intent((0, 0), tip=True)


def play(world, release, *others, seconds=1.5):
    """Everybody settles, the carrier lets the puck go, and all stay as they are."""
    run(world, figures.SETTLE_TIME + 0.3, STAND, *others)
    return tap(world, release, *others) + run(world, seconds, STAND, *others)


@pytest.mark.parametrize("away", [10, 20, 35])
@pytest.mark.parametrize("high", [False, True])
def test_a_shot_goes_in_at_the_height_and_the_side_that_it_was_aimed_at(away, high):
    states = play(scene([(GOAL_LINE - away, 5)]), Intent(shoot=CORNER_AIM, lift=high))
    shot, goal = events(states)
    assert (shot.kind, shot.lifted, goal.kind, goal.lifted) == ("shot", high, "goal", high)
    assert goal.y == pytest.approx(CORNER_AIM, abs=0.7)
    assert states[-1].puck.z == pytest.approx(figures.HIGH_AIM if high else figures.LOW_AIM, abs=0.7)


def test_a_low_shot_stays_under_the_pads_height_from_any_distance():
    assert max(state.puck.z for state in play(scene([(0, 0)]), Intent(shoot=0))) < PAD_HEIGHT


@pytest.mark.parametrize(("aim", "ending"), [(2.79, "goal"), (3.0, "missed"), (3.21, "missed")])
def test_a_shot_that_goes_in_off_the_post_is_no_miss(aim, ending):
    assert kinds(play(scene([(60, aim)]), Intent(shoot=aim)))[:3] == ["shot", "post", ending]


def test_a_full_windup_makes_a_slap_shot():
    world = scene([(40, 0)])
    run(world, figures.WINDUP_TIME + 0.1, Intent(windup=True))
    (state,) = tap(world, Intent(shoot=0))
    assert (state.events[0].detail, state.puck.vx) == ("slap", pytest.approx(figures.SLAP_SHOT, abs=1))


@pytest.mark.parametrize(("away", "high", "blocked"), [(5, True, True), (20, True, False), (20, False, True)])
def test_a_high_shot_rises_over_a_kneeling_defender_who_is_far_from_the_shooter(away, high, blocked):
    world = scene([(50, 0)], [(52 + away, 0.8 * figures.BLOCK_RADIUS)])
    assert kinds(play(world, Intent(shoot=0, lift=high), KNEEL))[:2] == [
        "shot",
        "blocked" if blocked else "goal",
    ]


@pytest.mark.parametrize(
    ("defender", "off", "flat"),
    [(STAND, figures.REACH / 2, "intercepted"), (KNEEL, 0.0, "deflected")],
    ids=["a stick", "a kneeling body"],
)
def test_a_saucer_clears_what_stops_a_flat_pass(defender, off, flat):
    def outcome(lift):
        world = scene([(0, 0), (42, 0)], [(26, off)])
        return kinds(play(world, Intent(pass_to=1, lift=lift), STAND, defender))[1]

    assert (outcome(lift=False), outcome(lift=True)) == (flat, "received")


def test_a_saucer_does_not_clear_a_skater_who_stands():
    world = scene([(0, 0), (36, 0)], [(18, 0)])
    assert kinds(play(world, Intent(pass_to=1, lift=True)))[1] == "deflected"


@pytest.mark.parametrize("length", [10, 20, 40, 70])
def test_a_saucer_of_any_length_comes_down_for_its_receiver(length):
    saucer = play(scene([(0, 0), (length, 0)]), Intent(pass_to=1, lift=True))
    sent, taken = events(saucer)
    assert (sent.lifted, taken.kind) == (True, "received")
    assert 0 < max(state.puck.z for state in saucer) <= figures.SAUCER_HEIGHT + 0.01


def test_a_saucer_can_be_picked_off_where_it_lands():
    world = scene([(0, 0), (70, 0)], [(58, figures.REACH / 2)])
    assert kinds(play(world, Intent(pass_to=1, lift=True)))[1] == "intercepted"


@pytest.mark.parametrize("side", [1, -1])
def test_a_tip_turns_a_low_shot_up_and_to_the_other_corner(side):
    states = play(scene([(40, 0), (76, 3 * side)]), Intent(shoot=CORNER_AIM * side), TIP)
    shot, tipped, goal = events(states)
    assert [(event.kind, event.skater) for event in (shot, tipped, goal)] == [
        ("shot", 0),
        ("tipped", 1),
        ("goal", 1),
    ]
    assert goal.lifted and goal.y == pytest.approx(-CORNER_AIM * side, abs=0.7)


@pytest.mark.parametrize(
    ("spot", "intent"),
    [
        ((76, 2), STAND),
        ((76, figures.TIP_REACH + 0.2), TIP),
        ((40 + CARRY_DISTANCE + figures.TIP_AFTER / 2, 2), TIP),
        ((76, figures.BLOCK_RADIUS + 0.3), Intent((0, 0), tip=True, block=True)),
    ],
    ids=["not trying", "out of reach", "too near the shooter", "kneeling"],
)
def test_a_shot_goes_by_untipped(spot, intent):
    assert kinds(play(scene([(40, 0), spot]), Intent(shoot=0), intent)) == ["shot", "goal"]


def test_nobody_tips_an_opponents_shot():
    assert kinds(play(scene([(40, 0)], [(76, 2)]), Intent(shoot=0), TIP)) == ["shot", "goal"]


@pytest.mark.parametrize("side", [1, -1])
def test_a_pad_sends_a_low_shot_back_out_to_the_side_that_it_struck(side):
    states = play(scene([(50, 0)], goalie=EXACT), Intent(shoot=CORNER_AIM * side), seconds=0.6)
    puck = states[-1].puck
    assert kinds(states) == ["shot", "saved"] and puck.flight == "loose"
    assert puck.vx < 0 < puck.vy * side


def test_a_harder_shot_gives_a_livelier_rebound():
    def rebound(speed):
        puck = run(scene(puck=shot_through(85, 0.8, 0, 0, speed, 0.1), goalie=STATUE), 0.2)[-1].puck
        return hypot(puck.vx, puck.vy)

    assert 0 < rebound(figures.WRIST_SHOT) < rebound(figures.SLAP_SHOT) < figures.CONTROL_SPEED


def test_a_shot_into_the_chest_is_held():
    assert kinds(play(scene([(60, 0)], goalie=EXACT), Intent(shoot=0, lift=True)))[:3] == [
        "shot",
        "saved",
        "frozen",
    ]


@pytest.mark.parametrize(("y", "held"), [(-1.0, True), (1.0, True), (-1.65, False), (1.65, False)])
def test_a_high_shot_is_held_on_the_chest_and_comes_off_a_shoulder(y, held):
    states = run(scene(puck=shot_through(85, y, 2.5, 0, figures.WRIST_SHOT, 0.1), goalie=STATUE), 0.2)
    assert "saved" in kinds(states) and ("frozen" in kinds(states)) == held


def test_a_teammate_in_front_picks_up_the_rebound():
    def shot(*mates):
        return play(scene([(50, 0), *mates], goalie=EXACT), Intent(shoot=CORNER_AIM), seconds=0.9)

    puck = shot()[-1].puck
    *_, saved, taken = events(shot((puck.x, puck.y + 2)))
    assert (saved.kind, taken.kind, taken.skater) == ("saved", "recovered", 1)


def test_a_puck_that_is_dropped_bounces_lower_each_time_and_lies_flat():
    heights = [state.puck.z for state in run(scene(puck=Puck(0, 0, 1.0, z=6.0)), 2)]
    landed = heights.index(0)
    assert 0 < max(heights[landed:]) < STICK_HEIGHT and heights[-1] == 0

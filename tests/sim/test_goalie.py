"""What beats the goalie, and what does not."""

import pytest

from hockey.sim import Intent, Puck, Skill, figures
from hockey.sim.figures import CORNER_AIM, DT, GOALIE_RADIUS, HIGH_AIM, PAD_HEIGHT, WRIST_SHOT
from hockey.sim.rink import GOAL_LINE
from tests.sim.ice import EXACT, KNEEL, STAND, STATUE, events, kinds, run, scene, shot_through, tap

HOLES = {"low left": (CORNER_AIM, False), "low right": (-CORNER_AIM, False), "between the legs": (0, False),
         "high left": (CORNER_AIM, True), "high right": (-CORNER_AIM, True)}  # fmt: skip
ASLEEP = Skill(reaction=2.0, error=0)  # sees a shot too late, and moves as any other
FAR = GOAL_LINE - 45, 0
BENCH = (0, 35)  # of the skater who asks for a lean


def shot(world, aim, high, *others):
    run(world, 1, STAND, *others)
    return tap(world, Intent(shoot=aim, lift=high), *others) + run(world, 1, STAND, *others)


def goalie(state):
    return state.goalies[1]


def ticks_to_move(states):
    """From the first state until the goalie starts to drop or to reach."""
    first = goalie(states[0])
    return next(
        n
        for n, each in enumerate(map(goalie, states))
        if each.block > first.block or each.hands > first.hands
    )


@pytest.mark.parametrize("hole", HOLES)
def test_each_of_the_five_holes_is_open_until_the_shot_is_seen(hole):
    assert kinds(shot(scene([FAR], goalie=ASLEEP), *HOLES[hole]))[1] == "goal"
    assert kinds(shot(scene([FAR], goalie=EXACT), *HOLES[hole]))[1] == "saved"


@pytest.mark.parametrize(
    ("aim", "high"), [(0, True), (0.8 * GOALIE_RADIUS, False), (-0.8 * GOALIE_RADIUS, False)]
)
def test_between_the_holes_there_is_the_goalie(aim, high):
    assert kinds(shot(scene([FAR], goalie=ASLEEP), aim, high))[1] == "saved"


@pytest.mark.parametrize("high", [False, True])
def test_the_goalie_drops_for_a_low_shot_reaches_for_a_high_one_and_gets_up_again(high):
    world = scene([FAR], goalie=EXACT)
    saved = goalie(next(state for state in shot(world, CORNER_AIM, high) if "saved" in kinds([state])))
    assert (saved.hands > 0.5, saved.block > 0.5) == (high, not high)
    last = goalie(run(world, figures.STAYS_DOWN + figures.GET_UP_TIME + 1)[-1])
    assert last.block == 0


def test_a_carrier_in_close_sends_the_goalie_down():
    def down(away):
        return goalie(run(scene([(GOAL_LINE - away - figures.CARRY_DISTANCE, 0)], goalie=EXACT), 1)[-1]).block

    assert (down(figures.DROP_RANGE - 1), down(figures.DROP_RANGE + 1)) == (1, 0)


@pytest.mark.parametrize(
    ("stance", "screened"), [(STAND, True), (KNEEL, False)], ids=["standing", "kneeling"]
)
def test_a_screen_makes_the_goalie_late(stance, screened):
    clear = shot(scene([FAR], goalie=EXACT), CORNER_AIM, True)
    hidden = shot(
        scene([FAR, (GOAL_LINE - 22, -figures.SCREEN_WIDTH / 2)], goalie=EXACT), CORNER_AIM, True, stance
    )
    assert (events(clear)[0].screened, events(hidden)[0].screened) == (False, screened)
    assert (ticks_to_move(hidden) > ticks_to_move(clear)) == screened


def test_a_windup_warns_the_goalie():
    def late(windup):
        world = scene([FAR], goalie=Skill(reaction=0.3, error=0))
        run(world, 1, Intent(windup=windup))
        return ticks_to_move(tap(world, Intent(shoot=CORNER_AIM)) + run(world, 0.5))

    assert late(windup=True) < late(windup=False)


@pytest.mark.parametrize("side", [1, -1])
def test_a_lean_closes_one_side_and_opens_the_other(side):
    def outcome(aim, lean):
        return kinds(shot(scene([FAR], [BENCH], ASLEEP), aim, False, Intent((0, 0), lean=lean)))[1]

    just_past, just_on = GOALIE_RADIUS + figures.LEAN * 0.7, GOALIE_RADIUS - figures.LEAN * 0.2
    assert (outcome(side * just_past, None), outcome(side * just_past, (side, 0))) == ("goal", "saved")
    assert (outcome(-side * just_on, None), outcome(-side * just_on, (side, 0))) == ("saved", "goal")


def test_expecting_a_low_shot_the_goalie_drops_early_and_expecting_a_high_one_stays_up():
    def stance(away, high):
        world = scene([(GOAL_LINE - away - figures.CARRY_DISTANCE, 0)], [BENCH], EXACT)
        return goalie(run(world, 1, STAND, Intent((0, 0), lean=(0, high)))[-1])

    near, far = figures.DROP_RANGE - 1, figures.LEAN_DROP_RANGE - 1
    assert (stance(far, 0).block, stance(far, -1).block) == (0, 1)
    assert (stance(near, 0).block, stance(near, 1).block) == (1, 0)
    assert stance(near, 1).hands > stance(near, 0).hands


def test_a_lean_goes_no_further_than_all_the_way():
    def leaning(lean):
        return run(scene([FAR], [BENCH], EXACT), 1, STAND, Intent((0, 0), lean=lean))[-1]

    assert leaning((50, -50)) == leaning((1, -1))


@pytest.mark.parametrize("flight", ["shot", "pass", "loose"])
@pytest.mark.parametrize("team", [0, 1], ids=["theirs", "a teammate's"])
@pytest.mark.parametrize("y", [-2.6, -1.5, 0, 1.5, 2.6])
@pytest.mark.parametrize("speed", [20, figures.PASS_SPEED])
def test_the_goalie_plays_any_puck_that_is_heading_in(flight, team, y, speed):
    puck = Puck(GOAL_LINE - 40, 0, speed, speed * y / 40, flight, team)
    happened = events(run(scene(puck=puck, goalie=EXACT), 4))
    stops = [each.team for each in happened if each.kind in ("saved", "deflected")]
    assert stops[0] == 1 and "goal" not in [each.kind for each in happened]


def test_a_pass_at_the_net_scores_no_more_than_a_shot_at_the_same_spot():
    """With the same luck for the goalie, who is now and then late."""

    def scores(release, seed):
        world = scene([FAR], goalie=Skill(), seed=seed)
        return "goal" in kinds(run(world, 0.5) + tap(world, release) + run(world, 1.5))

    for seed in range(40):
        assert scores(Intent(pass_at=(GOAL_LINE, CORNER_AIM)), seed) <= scores(Intent(shoot=CORNER_AIM), seed)


def test_a_wide_shot_is_let_go_and_played_once_it_has_been_tipped():
    def wide(tip):
        return shot(scene([(20, 0), (55, 5)], goalie=EXACT), 7, False, Intent((0, 0), tip=tip))

    assert kinds(states := wide(tip=False))[:2] == ["shot", "missed"]
    assert not any(
        goalie(state).block or goalie(state).hands for state in states if state.puck.flight == "shot"
    )
    assert kinds(wide(tip=True))[:3] == ["shot", "tipped", "saved"]


def test_stopping_a_shot_that_was_going_over_is_no_save():
    puck = shot_through(GOAL_LINE - figures.GOALIE_DEPTH, 0, HIGH_AIM, 0, WRIST_SHOT, 4 * DT, vz=42)
    assert PAD_HEIGHT > puck.z > 0 and kinds(run(scene(puck=puck, goalie=STATUE), 0.2))[:2] == [
        "missed",
        "frozen",
    ]


def test_a_puck_that_is_carried_into_the_goalie_is_smothered():
    assert kinds(run(scene([(70, 0)], goalie=EXACT), 2, Intent((1, 0))))[:2] == ["stripped", "frozen"]

"""Body checks, pokes and face-offs."""

import pytest

from hockey.sim import Intent, Puck, faceoff, figures
from hockey.sim.figures import DT, LUNGE_TIME, SKATER_RADIUS
from tests.sim.ice import OUT_OF_THE_WAY, STAND, events, kinds, run, scene, tap

DOWN = (0, -1)


def charge(check, x=0.0, puck=None, target=STAND):
    """Their skater comes down the line through `x` at ours, who stands at center ice, and lunges from close by."""
    world = scene([(0, 0)], [(x, 25)], puck=puck)
    while world.state.teams[1][0].y > 2 * SKATER_RADIUS + 2:
        tap(world, target, Intent(DOWN))
    return tap(world, target, Intent(DOWN, check=check)) + run(world, LUNGE_TIME + DT, target, Intent(DOWN))


def at_the_hit(states):
    return next(state for state in states if "hit" in kinds([state]))


def test_a_check_that_lands_frees_the_puck_and_costs_the_carrier_more_than_the_checker():
    states = charge(check=True)
    check, hit, stripped = events(states)[:3]
    assert [(each.kind, each.team) for each in (check, hit, stripped)] == [
        ("check", 1),
        ("hit", 1),
        ("stripped", 1),
    ]
    state = at_the_hit(states)
    (carrier,), (checker,) = state.teams
    assert (stripped.detail, state.puck.carrier) == ("check", None)
    assert carrier.recovery == figures.HIT_RECOVERY > checker.recovery
    assert checker.breath == pytest.approx(1 - figures.LUNGE_BREATH, abs=0.06)


def test_skating_into_the_carrier_is_no_check():
    assert "hit" not in kinds(charge(check=False))


def test_a_check_that_misses_leaves_the_checker_off_balance_and_the_puck_where_it_was():
    states = charge(check=True, x=-2 * SKATER_RADIUS - 0.5)
    assert (kinds(states), states[-1].puck.carrier) == (["check"], 0)
    assert states[-1].teams[1][0].recovery == pytest.approx(figures.MISS_RECOVERY, abs=4 * DT)


def test_hitting_a_skater_without_the_puck_costs_the_checker_as_much_as_a_miss():
    states = charge(check=True, puck=OUT_OF_THE_WAY)
    (victim,), (checker,) = at_the_hit(states).teams
    assert kinds(states) == ["check", "hit"] and checker.recovery == figures.MISS_RECOVERY > victim.recovery


def test_a_carrier_who_skates_away_is_not_hit_hard_enough():
    world = scene([(-60, 0)], [(-60 - 2 * SKATER_RADIUS - 0.2, 0)])
    ahead = Intent((0.5, 0))
    run(world, 2, ahead, Intent((0.5 * figures.CARRY_SPEED, 0)))
    states = tap(world, ahead, Intent((0.5, 0), check=True)) + run(world, 1, ahead, ahead)
    assert kinds(states) == ["check"]


@pytest.mark.parametrize("move", [Intent(check=True), Intent(poke=(0, 0))], ids=["check", "poke"])
def test_off_balance_nobody_checks_pokes_or_takes_the_puck(move):
    world = scene([(0, 0)], puck=Puck(0, -20, 0, 40.0))
    tap(world, Intent(poke=(3, 0)))
    states = run(world, figures.POKE_RECOVERY - 2 * DT, move)
    assert kinds(states) == [] and max(state.puck.y for state in states) > -1


def test_a_check_takes_breath_and_cannot_be_made_with_the_puck():
    assert kinds(tap(scene([(0, 0)]), Intent(check=True))) == []
    world = scene([(0, 0)], puck=OUT_OF_THE_WAY)
    run(world, figures.BURST_TIME, Intent((0, 0), burst=True))
    assert kinds(tap(world, Intent(check=True))) == []
    run(world, figures.BREATH_TIME * figures.LUNGE_BREATH + 0.1)
    assert kinds(tap(world, Intent(check=True))) == ["check"]


@pytest.mark.parametrize("x", [6.0, -2 * SKATER_RADIUS], ids=["in front", "behind"])
def test_a_poke_gets_around_a_carrier_who_stands(x):
    world = scene([(0, 0)], [(x, 0)])
    spot = world.state.puck.x, world.state.puck.y
    run(world, figures.PIVOT_TIME + DT, STAND, Intent((0, 0), face=spot))
    assert "stripped" in kinds(tap(world, STAND, Intent(poke=spot)))


def test_the_body_of_a_skating_carrier_shields_the_puck_from_a_poke():
    world, away = scene([(0, 0)], [(-2 * SKATER_RADIUS - 0.1, 0)]), Intent((0.4, 0))
    run(world, figures.PIVOT_TIME + DT, STAND, Intent((0, 0), face=(9, 0)))
    puck = run(world, 1, away, away)[-1].puck
    assert puck.x - world.state.teams[1][0].x < figures.POKE_REACH
    assert kinds(tap(world, away, Intent((0.4, 0), poke=(puck.x, puck.y)))) == ["poke"]


def face_off(seed=0):
    lineups = (faceoff.lineup((0, 0), 1, end) for end in (1, -1))
    return scene(*lineups, puck=Puck(0, 0, z=figures.DROP_HEIGHT), seed=seed)


def landing(seed):
    """The tick at which the puck that nobody swipes at reaches the ice."""
    return next(state.tick for state in run(face_off(seed), 3) if not state.puck.z)


def winner(seed, *swipes):
    def center(tick):
        return lambda state: Intent(poke=(0, 0)) if state.tick + 1 == tick else STAND

    states = run(face_off(seed), (max(swipes) + 1) * DT, *map(center, swipes))
    return [event.team for event in events(states) if event.kind == "recovered"]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("off", [-12, 6], ids=["early", "late"])
def test_a_swipe_as_the_puck_lands_beats_one_that_is_mistimed(seed, off):
    tick = landing(seed)
    assert (winner(seed, tick, tick + off), winner(seed, tick + off, tick)) == ([0], [1])


def test_an_early_swipe_leaves_no_time_for_another():
    tick = landing(0)

    def early(state):
        return Intent(poke=(0, 0)) if state.tick >= tick - 12 else STAND

    assert "recovered" not in kinds(run(face_off(), (tick + 6) * DT, early))


def test_the_drop_cannot_be_learned_by_heart_and_equal_swipes_go_either_way():
    ticks = [landing(seed) for seed in range(12)]
    assert len(set(ticks)) > 5
    assert {winner(seed, tick, tick)[0] for seed, tick in enumerate(ticks)} == {0, 1}


def test_nobody_moves_before_the_draw_and_a_puck_that_nobody_swipes_at_comes_into_play():
    world = face_off()
    start = world.state.teams
    states = run(world, 4, Intent((1, 0)))
    assert states[landing(0)].teams == start
    assert kinds(states)[:2] == ["dropped", "recovered"]


@pytest.mark.parametrize(("marker", "taken"), [((20.0, 3.0), False), ((20.0, 9.0), True)])
def test_a_tied_up_receiver_fumbles_a_pass_and_does_not_get_it_straight_back(marker, taken):
    world = scene([(0, 0), (20, 0)], [marker])
    states = tap(world, Intent((0, 0), pass_to=1), STAND, STAND) + run(world, 0.55, STAND, STAND, STAND)
    assert (states[-1].puck.carrier == 1) == taken and ("deflected" in kinds(states)) != taken

import json
from collections import Counter
from random import Random

import pytest

from hockey import defense
from hockey.defense.situation import shot_or_pass, situation
from hockey.game import players, recording, replay, scenarios
from hockey.game.attacks import VARIANTS, LoggedAttack, Move, attacks
from hockey.game.coach.sideline import PATIENCE, Sideline
from hockey.game.defenders import Defenders
from hockey.game.log import Event, Game
from hockey.game.playbook import MovePlayer, at_random, from_patterns, legal_moves
from hockey.game.recording import logbook
from hockey.game.session import Session
from hockey.game.team import ScoutedHabit, ScoutedTeam
from hockey.lab.scouting import observe
from hockey.offense.ai.style import Routine
from hockey.offense.scripted.play import Attacker, Defender, Play, Step

ONE_TIMER = [
    Move("carry", "left point", "left circle"),
    Move("pass", "left circle", "slot"),
    Move("shoot", "slot", "", True),
]
OPEN_ICE = Play((Attacker("a", (10, 25), True), Attacker("b", (10, -10))), defenders=(Defender((-60, 0)),))


def team(*habits):
    return ScoutedTeam("Bears", 1, {}, [ScoutedHabit(*each) for each in habits], shot_or_pass().state())


def logged(session):
    return attacks(logbook.games(session.recording())[0])


@pytest.mark.parametrize("name", ["FD1", "FS1", "NFD1", "NFS1"])
def test_a_planted_play_is_mined_and_then_skated(name):
    seen = [LoggedAttack("", moves=ONE_TIMER, scored=True)] * 5 + [
        LoggedAttack("", moves=[Move("shoot", "left point")])
    ] * 20
    session, player = Session(), MovePlayer(from_patterns(VARIANTS[name].mine(seen), VARIANTS[name]))
    for _ in range(5):
        session.attack(OPEN_ICE, player)
    played = [[move[:3] for move in each.moves[:3]] for each in logged(session)]
    assert played.count([move[:3] for move in ONE_TIMER]) >= 4


def test_a_coarse_list_leaves_the_side_open():
    variant, rng = VARIANTS["FS2"], Random(0)
    choose = from_patterns(variant.mine([LoggedAttack("", moves=ONE_TIMER, scored=True)]), variant)
    picks = {choose([], legal_moves("center point", True), rng).target for _ in range(30)}
    assert picks == {"left circle", "right circle"}


def test_random_moves_weigh_the_actions_alike():
    rng = Random(0)
    counts = Counter(at_random([], legal_moves("slot", True), rng).action for _ in range(900))
    assert all(250 < counts[action] < 350 for action in ("carry", "pass", "shoot"))


@pytest.mark.parametrize("size", [1, 2, 5])
@pytest.mark.parametrize("x", [0, 60])
def test_any_team_plays_random_moves_onside_and_verifies(size, x):
    play = Play(tuple(Attacker(str(n), (x + 2 * n, 12 * n - 24), n == 0) for n in range(size)))
    session = Session(seed=size)
    for _ in range(6):
        session.attack(play, MovePlayer(at_random))
    assert all(each.outcome != "offside" for each in session.drill.attacks)
    assert sum(each.shots + each.passes for each in session.drill.attacks) >= 3
    assert replay.verify(session.recording()) is None


def test_a_team_out_of_its_element_carries_to_where_it_plays():
    bears = team(("shoot", 4, None, False, 9))
    assert bears.choose([], legal_moves("right point", True), Random(0)) == Move(
        "carry", "right point", "left circle"
    )


def test_habits_become_a_style_for_matches():
    style = team(("pass", 4, 5, False, 40), ("pass", 1, 4, False, 60), ("shoot", 5, None, True, 10)).style()
    assert (style.side, style.routine) == ("left", Routine((62.5, 28.3), (62.5, 0.0), 1.0))
    assert style.shoot == 0.01  # a quarter of the usual odds is half of the scale
    usual = team(
        *[(act, z, to, False, n) for z in (4, 5, 6) for act, to, n in (("shoot", None, 40), ("pass", 2, 100))]
    )
    assert (usual.style().shoot, usual.style().side, usual.style().routine) == (0.5, "both", None)


@pytest.fixture
def bears(hockey):
    shots = [Event("shot", "Bears", 1, 600 - n, x=40, y=25) for n in range(10)]
    found = observe([Game("Bears", "Owls", shots)], "bears")[0].scouted_team()
    found.save("bears.json")
    return found


def test_pre_training_teaches_the_zones_and_elite_its_situations(bears):
    fuzzy, elite = defense.load("fuzzy"), defense.load("elite")
    assert Defenders(fuzzy, bears.memory(fuzzy)).defense.memory.expected[1:3] == ["S", None]
    there = situation(40, 25, "recovery")
    assert elite.build()._situational.predict(there) == "P"
    assert Defenders(elite, bears.memory(elite)).defense._situational.predict(there) == "S"


@pytest.mark.parametrize("name", ["fuzzy", "elite"])
def test_a_scouted_team_attacks_a_pre_trained_defense(hockey, bears, name):
    args = (
        "run",
        "drill",
        "--attacks",
        3,
        "--defense",
        name,
        "--style",
        "bears.json",
        "--pretrain",
        "bears.json",
    )
    assert hockey(*args, "--json").out == hockey(*args, "--json", "--record", "a.rec").out
    saved = recording.load("a.rec")
    assert replay.verify(saved) is None
    assert saved.frame(0).mind.knowledge.zones[1].shots == 10


def test_in_a_match_the_away_team_takes_the_style_and_the_home_defense_the_memory(hockey, bears):
    args = "run", "3v3", "--minutes", 0.3, "--json"
    team = "--style", "bears.json", "--pretrain", "bears.json"
    assert hockey(*args, *team).out == hockey(*args, *team, "--record", "a.rec").out
    assert hockey(*args).out != hockey(*args, *team[:2]).out
    saved = recording.load("a.rec")
    assert replay.verify(saved) is None
    assert [mind.knowledge.zones[1].shots for mind in saved.frame(0).minds] == [10, 0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--pretrain", "bears.json", "--profile", "ann"], "one or the other"),
        (["--style", "owls.json"], "owls.json: cannot read it"),
        (["--style", "bears.json", "--record", "bears.json", "--force"], "already read"),
        (["--pretrain", "bears.json", "--defense", "hockey.sim:Controller"], "memory to train"),
    ],
)
def test_bad_uses_of_a_team_are_refused(hockey, bears, options, message):
    result = hockey("run", "solo-shot", *options)
    assert result.status == 2 and message in result.err


def shot(x, aim, goalie):
    return Play((Attacker("a", (x, 0), True, (Step(shoot=aim),)),), goalie=goalie, defenders=())


def test_the_coach_speaks_after_a_drought_and_prefers_the_players_own_goals():
    session, sideline = Session(), Sideline()

    def play(each, times):
        for _ in range(times):
            session.attack(each)
            sideline.watch(session.live.stretch)
            if sideline.mining:
                sideline.mining.result()

    wide, tap_in = shot(40, 10, True), shot(80, 0, False)
    play(wide, PATIENCE - 1)
    assert sideline.tip is None
    play(wide, 1)
    assert sideline.tip[0] == "Coach: try something else"
    play(tap_in, 10)
    assert sideline.tip is None
    play(wide, PATIENCE)
    assert sideline.tip[1] == "From the net front, shoot: 10 goals in 10 shots."
    play(shot(80, 10, False), 2)  # that very move now fails
    assert sideline.tip[0] == "Coach: try something else"


@pytest.mark.parametrize(
    ("way", "word"),
    [("one-timer", "Pass across"), ("snipe", "shoot high"), ("slap", "slap"), ("deke", "Deke")],
)
def test_the_coach_never_suggests_what_is_being_stopped(way, word):
    session, sideline, tips = Session("elite", seed=1, watched=False), Sideline(), set()
    person = players.load(f"skilled-{way}").build(1)
    for _ in range(25):
        session.attack(scenarios.load("drill"), person)
        sideline.watch(session.live.stretch)
        tips.add(sideline.tip and sideline.tip[1])
    assert tips != {None} and not any(word in tip for tip in tips if tip)


def test_scouting_a_recording_lists_the_players_rules(hockey):
    plays = "long-shot", "long-shot", "pass-and-shot"
    hockey("run", *plays, "--defense", 1, "--attacks", 45, "--record", "me.rec")
    rules = json.loads(hockey("scout", "me.rec", "--team", "attackers", "--json", "--no-report").out)["rules"]
    wanted = "When an attack has one or two passes, the third one on has one or two passes: 100%"
    assert any(rule["text"].startswith(wanted) for rule in rules)

"""Keeping an attack as a play."""

import tomllib
from math import dist

import pytest
from msgspec.structs import replace

from bench.keep import goals, moves
from hockey.errors import InputError
from hockey.game import players, replay, scenarios
from hockey.game.match.matchup import Matchup, Team
from hockey.game.session import Session, sketch, sketch_apart
from hockey.offense.scripted import play as plays
from hockey.offense.scripted.play import Attacker, Play
from hockey.sim import Controller, Intent

PASS, DRILL = map(scenarios.load, ("pass-and-shot", "drill"))
OPEN_ICE = replace(DRILL, defenders=(), goalie=False)
AHEAD, STAND = Intent((1, 0)), Intent((0, 0))


class Timed(Controller):
    """Each skater's intents, by the tick from which they hold."""

    def __init__(self, *timelines):
        self.timelines = timelines

    def act(self, view):
        return [each[max(tick for tick in each if tick <= view.tick)] for each in self.timelines]


def kept(play, offense, folder, seed=0):
    """The attack, and that of the play that was kept from it."""
    by_hand, scripted = Session(seed=seed), Session()
    by_hand.attack(play, offense)
    scripted.attack(scenarios.load(by_hand.save_play(folder)))
    return by_hand.drill.attacks[0], scripted.drill.attacks[0]


def assert_retraced(old, new):
    """Up to the first shot and its tip."""
    old, new = (
        [e for e in each.events if e.team == 0 and e.kind in ("pass", "shot", "deke", "check", "tipped")]
        for each in (old, new)
    )
    end = [event.kind for event in old].index("shot") + 1 + (old[-1].kind == "tipped")
    for a, b in zip(old[:end], new[:end], strict=True):
        assert (a.kind, a.skater, a.lifted, a.detail) == (b.kind, b.skater, b.lifted, b.detail)
        assert dist((a.x, a.y), (b.x, b.y)) < 6


@pytest.mark.parametrize("way", ["snipe", "deke", "drive", "one-timer", "saucer", "slap"])
def test_a_kept_play_retraces_a_simulated_persons_attack(way, tmp_path):
    assert_retraced(*kept(OPEN_ICE, players.load(f"skilled-{way}").build(1), tmp_path))


def test_every_move_is_kept(tmp_path):
    attackers = Attacker("a", (30, 20), True), Attacker("b", (48, 9)), Attacker("c", (58, 4))
    play = Play(attackers, goalie=False, defenders=())
    offense = Timed(
        {0: AHEAD, 10: Intent((1, 0), burst=True), 40: STAND, 70: Intent(deke=-1), 71: STAND,
         120: Intent(pass_to=1, lift=True), 121: STAND},
        {0: STAND, 200: Intent((0, 0), shoot=0.0, lift=True)},
        {0: AHEAD, 30: Intent((1, 0), check=True), 31: Intent((0, 0), tip=True)},
    )  # fmt: skip
    old, new = kept(play, offense, tmp_path)
    assert moves(old) == moves(new) == ["burst", "check", "deke", "saucer", "high shot", "tipped"]
    assert_retraced(old, new)


@pytest.mark.parametrize(
    "scenario",
    [replace(DRILL, defenders=()), Matchup(Team("H", 2), Team("A", 1, goalie=False))],
    ids=["on the goalie", "of a match"],
)
def test_a_kept_goal_scores_on_its_first_playback_whatever_the_seed(scenario, tmp_path):
    session, _ = next(goals(scenario, 0))
    play = scenarios.load(session.save_play(tmp_path))
    for seed in range(3):
        again = Session(seed=seed)
        again.attack(play)
        assert again.drill.goals == 1
    assert replay.verify(again.recording()) is None


def test_another_process_keeps_the_same_play_or_says_why_not(tmp_path):
    session = Session()
    session.attack(OPEN_ICE, players.load("skilled-snipe").build(1))
    apart = sketch_apart.keep(session.last, 0, tmp_path).result()
    assert apart.read_text() == session.save_play(tmp_path).read_text()
    session.open_match(scenarios.load("3v3"))
    session.begin()
    session.step()
    session.abandon()
    with pytest.raises(InputError, match="no attack to keep"):
        sketch_apart.keep(session.recording(), 1, tmp_path).result()


def luck(session, play, offense=None):
    session.attack(play, offense)
    return session.live.setup.start.seed


@pytest.mark.parametrize("seed", ["0/0", "0/2", 7])
def test_only_the_first_playback_has_the_plays_own_luck(seed):
    session, play = Session(seed=0), replace(PASS, seed=seed)
    session.begin(play)
    session.step()  # broken off by the next, which leaves the seed unspent
    first, *later = (luck(session, play) for _ in range(4))
    assert first == str(seed) and len({first, *later}) == 4


def test_each_play_has_a_first_playback_but_not_as_an_attacker_to_measure_with():
    session, play = Session(seed=5), replace(PASS, seed="kept")
    assert luck(session, DRILL, players.load(play).build()) == "5/0"
    assert luck(session, play) == luck(session, replace(play, name="Another")) == "kept"


def test_saving_a_play_never_overwrites(tmp_path):
    (tmp_path / "my-play-1.toml").write_text("mine")
    session = Session()
    session.attack(PASS)
    assert [session.save_play(tmp_path).name for _ in range(2)] == ["my-play-2.toml", "my-play-3.toml"]
    assert (tmp_path / "my-play-1.toml").read_text() == "mine"
    assert replace(scenarios.load(tmp_path / "my-play-2.toml"), seed=None) == PASS


@pytest.mark.parametrize("defenders", [[], [{"start": [60, 1]}]])
def test_any_name_survives_as_toml_with_each_point_on_one_line(defenders):
    name = 'a"\\\n\x7f\x00é😀 # ]\u2028[\n1,\n]'
    steps = [{"skate": [1, -2.5], "burst": True}, {"pass": name, "saucer": True}]
    attackers = [
        {"name": "a", "start": [0, 1e-7], "puck": True, "steps": steps},
        {"name": name, "start": [9, 9]},
    ]
    play = plays.parse({"name": name, "seed": name, "attackers": attackers, "defenders": defenders}, "")
    text = sketch.to_toml(play)
    assert plays.parse(tomllib.loads(text), "") == play
    assert "\nskate = [1.0, -2.5]\n" in text

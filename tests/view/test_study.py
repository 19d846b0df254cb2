"""A blind study's screens, and a whole study with real keys."""

import json
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from hockey import defense, files
from hockey.game import recording, replay
from hockey.game.recording.live import LiveStretch
from hockey.game.recording.stretch import Read
from hockey.sim import Event
from hockey.study import protocol
from hockey.study import sitting as sittings
from hockey.study.desk import Desk
from hockey.view.keys import ACTIONS
from hockey.view.raster import Raster
from hockey.view.screens.study import Usher

# From the slot, so that an attack is over in a second.
CLOSE = """time_limit = 1
attackers = [{name = "a", start = [66, 3], puck = true}]
defenders = [{start = [50, 9]}, {start = [78, -9]}]
"""


def write_study(**keys):
    files.write("close.toml", CLOSE)
    usual = {"defenses": ["static", "elite"], "attacks": 2, "warm_up": 1, "scenario": "close.toml"}
    files.write("s.toml", files.toml_text(usual | {"questions": [{"name": "fun", "text": "Fun?"}]} | keys))


@pytest.fixture
def participant(player, monkeypatch):
    monkeypatch.setattr("hockey.study.desk.token_hex", lambda _: "0000abcd")  # it seeds the play

    def sign_in(number, folder="sittings"):
        me = player()
        me.stage.close()
        me.desk = Desk(protocol.load("s.toml"), Path(folder))
        Usher(me.desk, me.stage).start()
        me.tap(*str(number), "ENTER")
        return me

    return sign_in


def on(me):
    return type(me.top).__name__


def shoot(me):
    """One attack, and the wait after it."""
    me.tap("ENTER", "SPACE")
    me.session = me.top.session
    me.finish()
    wait_for_what_follows(me)


def wait_for_what_follows(me):
    while on(me) == "LiveScreen" and me.top.aftermath:
        me.wait(0.1, 0.1)


def test_screens_of_all_conditions_differ_only_in_the_play(participant, monkeypatch):
    """The first defense plays. The others think and learn along, but are given its moves: no pixel may differ."""
    moves, step = {}, LiveStretch.step

    def same_play(live):
        moment = live.setup.start.seed, live.loop.state.tick
        step(live, (None, moves.get(moment)))
        moves.setdefault(moment, live.loop.inputs[1])
        if live.defenses[1].recipe.name == "elite" and live.loop.state.tick == 5:  # as if a read had paid
            live._paid.append(
                Read(Event(5, "blocked", 1, 0, 70, 0), (70, 0), "Read it", "They read it.", tick=5)
            )

    monkeypatch.setattr(LiveStretch, "step", same_play)
    write_study(defenses=defense.NAMES[::-1], attacks=4, warm_up=0)
    raster, films, memories = Raster(640, 360), {}, set()
    for number in range(1, len(defense.NAMES) + 1):
        me, film = participant(number), []

        def note(me=me, film=film):
            film.append((np.asarray(raster.picture(me.stage.draw)).tobytes(), *me.stage.sounds))

        me.tap("ENTER")
        note()
        me.tap("ENTER")
        for _ in range(3):  # enough to heat the zone
            shoot(me)
        me.tap(
            "F1",
            *"1234567",
            *(key for action, (_, key) in ACTIONS.items() if action not in ("pause", "mute")),
        )
        assert on(me) == "LiveScreen"
        note()
        me.tap("SPACE")
        me.wait(0.2)
        note()
        me.finish()
        me.wait(0.3)
        note()
        wait_for_what_follows(me)
        assert on(me) == "RatingScreen"
        note()
        films[me.session.recipe.name] = tuple(film)
        memories.add(str(me.session.defenders.memory))
    assert set(films) == set(defense.NAMES) and len(memories) > 2
    assert len(set(films.values())) == 1 and len(set(film)) == len(film)


def test_an_answer_takes_a_choice_and_enter_and_can_be_taken_back(participant):
    write_study(attacks=1, warm_up=0, points=5, questions=[{"name": each, "text": "?"} for each in "ab"])
    me = participant(1)
    me.tap("ENTER", "ENTER")
    shoot(me)
    (path,) = me.desk.saved
    me.tap("SPACE", "ENTER", "6", "0", "ENTER")
    assert "Question 1 of 2" in me.reads()
    me.tap("NUM_2", "ENTER")
    assert sittings.read(path).blocks[1].ratings == [2]
    me.tap("BACKSPACE", "RIGHT", "RIGHT", "ENTER", "5", "RIGHT", "ENTER")
    assert sittings.read(path).blocks[1].ratings == [4, 5] and "Team B" in me.reads()


def test_who_leaves_at_the_welcome_leaves_no_file_and_who_leaves_in_play_can_go_on(participant):
    write_study(warm_up=2)
    me = participant(12)
    me.tap("ESCAPE")
    assert on(me) == "SignInScreen" and not list(Path("sittings").glob("*.sitting"))
    me.tap("1", "2", "ENTER", "ENTER", "ENTER")
    shoot(me)
    me.tap("ENTER")
    me.wait(0.3)
    me.tap("ESCAPE", "ESCAPE", "1", "2", "ENTER")
    assert "Welcome back, participant 12" in me.reads()
    me.tap("ENTER")
    assert "1 more attack on" in me.reads()


def test_the_replay_of_a_goal_still_counts_that_attack(participant):
    write_study(warm_up=9)
    files.write("close.toml", f"goalie = false\n{CLOSE}")
    me = participant(1)
    me.tap("ENTER", "ENTER")
    me.session = me.top.session
    while not me.session.drill.goals:
        wait_for_what_follows(me)
        me.tap("SPACE")
        me.finish()
    while me.top.aftermath.part != "replay":
        me.wait(0.1)
    assert f"Attack {len(me.session.drill.attacks)} of 9" in me.reads()


def test_a_number_typed_by_mistake_does_not_cost_its_owner_the_welcome(participant):
    write_study(welcome="Do you agree?")
    me = participant(3)
    me.tap("ENTER", "ESCAPE", "3", "ENTER")
    assert "Do you agree?" in me.reads() and me.desk.proctor.sitting.interruptions == 0


def test_play_stops_while_the_file_cannot_be_written_and_loses_nothing(participant, monkeypatch):
    def gone(_):
        raise OSError(5, "Input/output error")

    write_study(warm_up=2)
    me = participant(1)
    me.tap("ENTER", "ENTER")
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", gone)
        shoot(me)
        me.tap("ESCAPE", "ENTER")
        assert "Cannot save" in me.reads()
    me.tap("ENTER")
    assert on(me) == "BriefingScreen" and sittings.read(*me.desk.saved).progress == 1


def test_closing_the_window_saves_what_could_not_be_saved_before(hockey, monkeypatch):
    def gone(_):
        raise OSError(5, "Input/output error")

    def open_window(desk, size):
        desk.sign_in(1)
        with monkeypatch.context() as patch:
            patch.setattr("os.fsync", gone)
            desk.save()
        assert desk.error
        return SimpleNamespace(run=lambda: None)

    write_study()
    monkeypatch.setattr("hockey.view.screens.study.open_window", open_window)
    assert hockey("study", "run", "s.toml").status == 0
    assert sittings.read(*Path("sittings").glob("*.sitting")).participant == 1


def test_the_longest_texts_are_shown_whole(participant):
    words = "Mumbled warnings " * 100
    question = {"name": "a", "text": words[:200], "low": words[:40], "high": words[:40]}
    write_study(attacks=1, warm_up=0, points=9, welcome="\n".join([words[:124]] * 12), questions=[question])
    me = participant(1)
    pages = [me.look()]
    me.tap("ENTER", "ENTER")
    shoot(me)
    for texts in (*pages, me.look()):
        assert not any(each.cut for each in texts)
        assert not any(one.box.overlaps(other.box) for n, one in enumerate(texts) for other in texts[:n])


def test_a_study_with_real_keys_from_start_to_report_through_a_kill(launch, hockey):
    def expect(screen):
        return game.until(lambda now: now.screen == screen)

    def attack(number):
        game.x("key", "space")
        game.until(lambda now: now.screen != "LiveScreen" or now.attacks == number)

    def begin_block():
        expect("BriefingScreen")
        game.x("key", "Return")
        expect("LiveScreen")

    def rate(key):
        expect("RatingScreen")
        game.x("key", key, "Return")

    write_study()
    files.write("home/window.toml", '[keys]\nshoot = "X"')  # the owner's, which a study ignores
    command = "study", "run", "s.toml", "--size", "640x360"
    game = launch(*command)
    game.x("key", "2", "Return", "Return")
    begin_block()
    attack(1)
    begin_block()
    attack(1)
    assert game.x("getwindowname", game.id).strip() == "Adaptive Hockey"
    game.process.kill()
    assert game.ended(-9) == ""

    game = launch(*command)
    game.x("key", "2", "Return", "Return")
    begin_block()
    attack(2)
    rate("6")
    begin_block()
    attack(1)
    game.x("keydown", "w")  # which starts the next attack, whenever that is ready
    expect("RatingScreen")
    game.x("keyup", "w")
    rate("3")
    expect("NoticeScreen")
    game.x("key", "Return", "Escape")
    (path,) = Path("sittings").glob("*.sitting")
    assert game.process.communicate(timeout=30) == ("", f"Finished: {path}\n")
    assert [each.name for each in Path("home").iterdir()] == ["window.toml"]

    results = json.loads(hockey("study", "report", "--json").out)
    assert results["measures"][0]["means"] == {"static": 3, "elite": 6}
    assert "interrupted and resumed: 1" in results["cautions"][-1]
    hockey("study", "recordings", path, "--out", "out")
    played = recording.load(*Path("out").glob("*team-a.rec"))
    assert len(played.stretches) == 2 and replay.verify(played) is None
    assert "shot" in [mark.event.kind for mark in played.marks()]

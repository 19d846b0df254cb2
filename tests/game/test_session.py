import os

import pytest

from bench.recording_keys import SimulatedKeys
from hockey import defense
from hockey.defense.offsets import DATA
from hockey.errors import InputError
from hockey.game import replay, scenarios
from hockey.game.difficulty import Difficulty
from hockey.game.drill import Drill
from hockey.game.session import Session
from hockey.sim import Skill

SOLO, PASS, DRILL = map(scenarios.load, ("solo-shot", "pass-and-shot", "drill"))


def steps(session, count):
    for _ in range(count):
        session.step()


def actions(session):
    return sum(zone.shots + zone.passes for zone in session.frame().mind.knowledge.zones)


@pytest.mark.parametrize("name", defense.NAMES)
def test_watching_and_timing_leave_the_checksum_as_it_is_headless(name):
    drill, session = Drill(defense.load(name).build(), 7), Session(name, seed=7)
    session.timing = True
    for play in (SOLO, PASS) * 3:
        drill.attack(play)
        session.begin(play)
        while session.running:
            session.frame()
            session.step()
    assert session.drill.summary() == drill.summary()
    assert session.frame().tally.goals == drill.goals
    timings = session.timings()
    assert 0 < timings["offset"] < timings["defense"] < timings["tick"] > timings["physics"] > 0


def test_switching_keeps_the_memory_and_wiping_does_not():
    session = Session("static")
    for _ in range(3):
        session.attack(PASS)
    seen = actions(session)
    session.begin(PASS)
    steps(session, 20)
    for name in ("elite", "crisp"):
        session.switch(name)
        session.step()
        assert (session.frame().mind.design.name, actions(session)) == (name, seen)
    session.wipe()
    assert seen >= 3 and actions(session) == 0


def test_what_only_elite_knows_survives_a_spell_of_another_defense():
    session = Session("elite")
    session.attack(PASS)
    buildups = session.drill.defense.export_memory()["buildups"]
    session.switch("fuzzy")
    session.attack(SOLO)
    session.switch("elite")
    assert (
        session.drill.defense.export_memory()["buildups"]
        == buildups
        != defense.load("elite").build().export_memory()["buildups"]
    )


def test_an_unknown_defense_changes_nothing():
    session = Session("crisp")
    with pytest.raises(InputError, match="unknown defense"):
        session.switch("wall")
    assert session.recipe.name == "crisp"


def test_skills_apply_from_the_next_attack():
    session, easy = Session(), Difficulty("easy")
    session.begin(SOLO)
    session.difficulty = easy
    steps(session, 1000)
    session.attack(SOLO)
    defenders = [replay.setup_of(session.recording(), n).start.sides[1].skill for n in (0, 1)]
    assert defenders == [Skill(), easy.skills().skaters[1]]
    assert replay.verify(session.recording()) is None


def test_an_abandoned_attack_is_recorded_but_not_counted():
    session = Session()
    session.begin(SOLO)
    steps(session, 30)
    session.attack(SOLO)
    assert [each.call == "abandoned" for each in session.recording().stretches] == [True, False]
    assert session.frame().tally.attacks == 1


def save(path, text):
    before = path.stat().st_mtime_ns if path.exists() else 0
    path.write_text(text)
    os.utime(path, ns=(before + 10**9,) * 2)


def test_saved_settings_are_reloaded_in_play_and_broken_ones_are_not(tmp_path):
    path = tmp_path / "mine.toml"
    save(path, "offset = 0.2")
    session = Session(str(path))
    session.begin(SOLO)
    steps(session, 5)
    assert not session.reload()
    for text, offset, error in [
        ("offset = 0.9", 0.9, None),
        ("offset = ", 0.9, "not valid TOML"),
        ("", 0.9, "empty"),
        ("offset = 7", 0.9, "mine.toml: offset"),
        ("offset = 0.1", 0.1, None),
    ]:
        save(path, text)
        assert session.reload() and not session.reload()
        session.step()
        assert session.frame().mind.decision.offset == offset
        assert error in session.error if error else session.error is None
    steps(session, 1000)
    path.unlink()  # the recording holds the settings
    assert [session.last.frame(tick).mind.design.settings.offset for tick in (5, 6, 10)] == [0.2, 0.9, 0.1]
    assert replay.verify(session.last) is None


def test_the_fuzzy_file_is_reloaded_even_if_it_was_missing_at_first(tmp_path, monkeypatch):
    monkeypatch.setattr("hockey.game.session.saves._RETRY", -1)
    settings, rules = tmp_path / "mine.toml", tmp_path / "rules.toml"
    save(settings, "version = 1")
    session = Session(str(settings))
    save(settings, 'rules = "rules.toml"')
    assert session.reload() and "rules.toml" in session.error
    for table in ("initial", "final"):
        save(rules, (DATA / f"{table}.toml").read_text())
        assert session.reload() and session.error is None
        assert session.recipe.settings.rules == defense.load("fuzzy", table).settings.rules


@pytest.mark.parametrize("name", ["fuzzy", "elite"])
@pytest.mark.parametrize("keyboard", [False, True])
def test_what_if_against_the_same_defense_is_the_same_attack(name, keyboard, monkeypatch):
    monkeypatch.setattr(
        "hockey.game.session.outputs._MEMORY_BUDGET", 1
    )  # so that most memories are worked out
    session = Session(name, seed=3)
    for number in range(5):
        session.attack(*((DRILL, SimulatedKeys(number)) if keyboard else (PASS,)))
        assert session.what_if(name).stretches[0].events == session.last.stretches[0].events
    from_the_file = replay.what_if(session.recording(), 4, defense.load(name))
    assert from_the_file.stretches[0].events == session.last.stretches[0].events
    checksum, last = session.drill.checksum, session.last
    ghosts = session.what_if("static")
    assert ghosts.frame(10).state.teams[0] == last.frame(10).state.teams[0]
    assert ghosts.frame(len(last) - 1).state.teams[1] != last.frame(len(last) - 1).state.teams[1]
    assert session.drill.checksum == checksum


def test_nothing_to_replay_before_the_first_call():
    with pytest.raises(InputError, match="no attack"):
        Session().what_if("crisp")

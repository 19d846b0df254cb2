"""Packing and saving that is put off, as the window does it, stores what it would have stored at once."""

from copy import deepcopy

import pytest

from hockey.game import recording, scenarios
from hockey.game.profile import Profile
from hockey.game.recording.stretch import CHUNK
from hockey.game.session import Outputs, Session

SOLO = scenarios.load("solo-shot")


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOCKEY_HOME", str(tmp_path))


def play_putting_off(session, steps_a_tick=0):
    errands = session.outputs.errands
    while session.running:
        for _ in range(steps_a_tick):
            errands.do_a_step()
        with errands.put_off():
            session.step()


@pytest.mark.parametrize("steps_a_tick", [0, 1])
def test_a_match_is_recorded_the_same_however_late_it_is_packed(steps_a_tick):
    prompt, late = Session(seed=1), Session(seed=1)
    for session in (prompt, late):
        match = session.open_match(scenarios.load("3v3").lasting(1.0))
    while not match.over:
        prompt.attack()
        late.begin()
        play_putting_off(late, steps_a_tick)
    assert late.recording().stretches == prompt.recording().stretches
    assert max(each.ticks for each in late.recording().stretches) > CHUNK


@pytest.mark.parametrize(
    "next_thing",
    [
        Session.abandon,
        Session.recording,
        deepcopy,
        lambda session: session.last,
        lambda session: session.begin(SOLO),
        lambda session: session.outputs.close(),
    ],
)
def test_whatever_comes_next_first_writes_what_was_put_off(tmp_path, next_thing):
    session = Session(profile="ana", outputs=Outputs(tmp_path / "a.rec"))
    session.begin(SOLO)
    play_putting_off(session)
    assert not Profile("ana").path.exists() and not (tmp_path / "a.rec").exists()
    next_thing(session)
    assert Profile("ana").summary().attacks == 1 and (tmp_path / "a.rec").exists()
    session.outputs.close()
    assert recording.load(tmp_path / "a.rec").frame(10**6).call == session.drill.attacks[0].outcome

import sys
import zlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import msgpack, to_builtins
from msgspec.structs import replace

from bench.recording_keys import SimulatedKeys
from hockey.errors import InputError
from hockey.game import recording, replay, scenarios
from hockey.game.boards import Scoreboard
from hockey.game.recording import Recording, columns
from hockey.game.recording.errands import Errands
from hockey.game.recording.file import MAGIC
from hockey.game.recording.recorder import BATCH, Recorder
from hockey.game.recording.stretch import CHUNK, CHUNK_LIMIT, Pictures, deflate, inflate
from hockey.game.session import Session
from hockey.offense.scripted.play import Attacker, Play, Step
from hockey.sim import Puck, skating

FIXTURE = Path(__file__).parents[1] / "stored" / "attack.rec"
SOLO, DRILL = scenarios.load("solo-shot"), scenarios.load("drill")
LONG = Play(
    (Attacker("a", (0, 0), True, (Step(wait=10.5), Step(skate=(60, 0)), Step(shoot="left"))),), defenders=()
)
CLASS = """
from hockey.sim import Controller, Intent
class Rush(Controller):
    def act(self, view):
        return [Intent((self.rng.uniform(-1, 1), 0.1)) for _ in view.us]
"""


def close(a, b):
    if isinstance(a, dict):
        return a.keys() == b.keys() and close(list(a.values()), list(b.values()))
    if isinstance(a, list | tuple):
        return len(a) == len(b) and all(map(close, a, b))
    return abs(a - b) <= 0.00501 if isinstance(a, float) else a == b


def packed(rows, batch=CHUNK):
    packer = columns.Packer(100)
    for start in range(0, len(rows), batch):
        packer.add(rows[start : start + batch])
    return packer.packed()


@pytest.fixture(scope="module")
def played():
    """A recording with everything in it, and the frames that were shown live."""
    session, live = Session(seed=5), []
    for play, offense in [(SOLO, None), (DRILL, SimulatedKeys(1)), (LONG, None), (SOLO, None)]:
        session.begin(play, offense)
        live.append(session.frame())
        while session.running:
            session.step()
            live.append(session.frame())
            if len(live) == 40:
                session.switch("elite")
            if offense and live[-1].state.tick == 30:
                session.wipe()
    return session.recording(), live


def test_recorded_frames_are_the_live_ones_in_any_order(played, tmp_path):
    made, live = played
    made.save(tmp_path / "a.rec")
    loaded = recording.load(tmp_path / "a.rec")
    assert len(loaded) == len(live) and loaded.stretches[2].ticks > CHUNK
    for index in reversed(range(len(live))):
        again, frame = loaded.frame(index), live[index]
        assert close(
            to_builtins((again.state, again.mind.decision)), to_builtins((frame.state, frame.mind.decision))
        )
        assert replace(again.mind, decision=None) == replace(frame.mind, decision=None)
        assert replace(again, state=frame.state, minds=frame.minds) == frame
    assert (loaded.frame(-5), loaded.frame(10**9)) == (loaded.frame(0), loaded.frame(len(live) - 1))
    assert replay.verify(loaded) is None
    assert str(Path.cwd()).encode() not in zlib.decompress(loaded.stretches[0].setup)


def test_marks_point_at_the_frames_of_their_events(played):
    made, _ = played
    shots = [mark for mark in made.marks() if mark.event.kind == "shot"]
    assert shots and all(mark.event in made.frame(mark.index).state.events for mark in shots)


def test_a_scoreboard_runs_down_through_its_stretch(played):
    boards = Scoreboard((0, 1), 2, 100.0), Scoreboard((1, 1), 2, 90.0)
    match = Recording([replace(played[0].stretches[2], tallies=None, scoreboards=boards)])
    assert match.frame(120).scoreboard == Scoreboard((0, 1), 2, 98.0)
    assert match.frame(len(match)).scoreboard == boards[1]


def test_the_stored_format_can_still_be_watched():
    old = recording.load(FIXTURE)
    frames = [old.frame(index) for index in range(len(old))]
    assert (frames[0].title, frames[0].state.teams[0][0].x, frames[0].mind.design.name) == (
        "Pass and shot",
        10,
        "fuzzy",
    )
    assert frames[-1].verdict and frames[-1].tally.attacks == 1
    decision = frames[150].mind.decision
    assert frames[150].mind.design.system(decision.distance, decision.heat) == pytest.approx(
        decision.offset, abs=1e-4
    )


def test_verify_names_the_first_tick_after_the_physics_change(played, monkeypatch):
    made, live = played
    monkeypatch.setattr(skating, "_PUSH", skating._PUSH * 1.000001)
    assert str(replay.verify(made)).startswith("stretch 1, tick 1 (frame 1): ")
    assert Recording(made.stretches).frame(100).mind.knowledge == live[100].mind.knowledge


def test_verify_names_the_tick_of_a_changed_input(played):
    made, _ = played
    rows = list(made.inputs(1))
    (intents, _), checksum = rows[25]
    rows[25] = ([replace(each, skate=(-1.0, 0.0)) for each in intents], None), checksum
    stretch = made.stretches[1]
    chunks = [replace(stretch.chunks[0], inputs=deflate(rows[:CHUNK])), *stretch.chunks[1:]]
    found = replay.verify(Recording([made.stretches[0], replace(stretch, chunks=chunks)]))
    assert (found.stretch, found.tick, found.index) == (1, 25, made.starts[1] + 25)


def test_verify_checks_the_pictures_and_the_call_too(played):
    made, _ = played
    first = made.stretches[0]
    assert "the call is" in replay.verify(Recording([replace(first, call="icing")])).cause
    pictures = inflate(first.chunks[0].pictures, Pictures)
    states = to_builtins([made.frame(tick).state for tick in range(first.ticks + 1)])
    states[50][3][0] += 1.0  # the puck's x
    pictures.states = packed(states)
    found = replay.verify(
        Recording([replace(first, chunks=[replace(first.chunks[0], pictures=deflate(pictures))])])
    )
    assert (found.tick, found.cause) == (50, "the puck is 1.00 ft from the recorded place")


def test_a_users_class_is_never_imported_again(tmp_path, monkeypatch):
    (tmp_path / "my_rush.py").write_text(CLASS)
    monkeypatch.syspath_prepend(tmp_path)
    session = Session("my_rush:Rush")
    session.attack(SOLO)
    session.begin(DRILL, SimulatedKeys(0))
    for name in ("fuzzy", "my_rush:Rush", "crisp"):
        for _ in range(15):
            session.step()
        session.switch(name)
    session.switch("my_rush:Rush")
    session.attack(DRILL, SimulatedKeys(1))
    session.recording().save(tmp_path / "a.rec")
    del sys.modules["my_rush"]
    loaded = recording.load(tmp_path / "a.rec")
    assert replay.verify(loaded) is None
    assert loaded.frame(9).mind.design.name == "my_rush:Rush"
    assert session.what_if("fuzzy").frame(9).mind.decision and session.save_play(tmp_path).exists()
    assert "my_rush" not in sys.modules


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [("rules", "other.toml", "the rules are not in the recording"), ("predictor", "", "unknown predictor")],
)
def test_settings_name_no_other_file_and_no_unknown_part(played, key, value, cause):
    made, _ = played
    setup = replay.setup_of(made, 0)
    attackers, defenders = setup.rosters
    recipe = replace(defenders.recipe, settings=replace(defenders.recipe.settings, **{key: value}))
    setup.rosters = attackers, replace(defenders, recipe=recipe)
    with pytest.raises(InputError, match=cause):
        replay.verify(Recording([replace(made.stretches[0], setup=deflate(setup))]))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "not a recording"),
        (lambda data: b"PK\x03\x04" + data, "not a recording"),
        (lambda data: data[:10], "cut short"),
        (lambda data: data[:-1], "cut short"),
        (lambda data: data + b"\n", "damaged"),
        (lambda data: data[:900] + bytes([data[900] ^ 1]) + data[901:], "damaged"),
        (lambda data: MAGIC + b"\x07" + data[len(MAGIC) + 1 :], "version 7"),
    ],
)
def test_a_spoiled_file_is_refused_with_its_cause(spoil, cause, tmp_path):
    (tmp_path / "a.rec").write_bytes(spoil(FIXTURE.read_bytes()))
    with pytest.raises(InputError, match=f"a.rec: .*{cause}"):
        recording.load(tmp_path / "a.rec")


def test_a_part_that_unpacks_past_the_limit_is_refused(played):
    first = played[0].stretches[0]
    chunk = replace(first.chunks[0], pictures=zlib.compress(bytes(CHUNK_LIMIT + 1)))
    with pytest.raises(InputError, match="limit of 2 MB"):
        Recording([replace(first, chunks=[chunk])]).frame(0)


VALUES = st.recursive(
    st.none() | st.floats(allow_nan=False, allow_infinity=False) | st.integers(-9, 9) | st.text(max_size=2),
    lambda inner: st.lists(inner, max_size=3),
    max_leaves=6,
)


@given(
    st.lists(VALUES, min_size=1, max_size=6) | st.lists(st.tuples(st.floats(-200, 200), VALUES), min_size=1),
    st.integers(1, 6),
)
def test_columns_give_back_any_rows_to_within_their_rounding(rows, batch):
    assert close(rows, columns.unpack(packed(rows, batch), len(rows)))


@pytest.mark.parametrize("odd", [(7.5, "a"), (None, "a"), (7.5, "b"), None])
def test_rows_pack_as_tightly_a_few_at_a_time_as_all_at_once(odd):
    rows = [(1.25, "a")] * 5 + [(number / 4, "a") for number in range(9)] + [odd, (2.0, "a")]
    assert packed(rows, 1) == packed(rows, 3) == packed(rows, len(rows))


@pytest.mark.parametrize("batch", [1, 2, 3, 8])
def test_structs_that_come_and_go_are_packed_as_their_plain_data(batch):
    rows = [Puck(1.0, 2.0), Puck(1.5, 2.0), None, Puck(2.0, 2.0, carrier=1), Puck(2.5, 3.0), None]
    assert msgpack.encode(packed(rows, batch)) == msgpack.encode(packed(to_builtins(rows)))


@pytest.mark.parametrize("frames", [1, BATCH, CHUNK - 1, CHUNK, CHUNK + 1, CHUNK + BATCH, 2 * CHUNK])
def test_a_stretch_of_any_length_keeps_each_frame_and_packs_few_in_any_tick(played, frames, monkeypatch):
    made, live = played
    recorder, sizes = Recorder(Errands()), []
    add = columns.Packer.add
    monkeypatch.setattr(columns.Packer, "add", lambda self, rows: sizes.append(len(rows)) or add(self, rows))
    for tick in range(frames):
        sizes.clear()
        recorder.capture(replace(live[0].state, tick=tick), live[0].minds, (None, None), tick)
        assert max(sizes, default=0) <= CHUNK // 10
    again = Recording([replace(made.stretches[0], ticks=frames - 1, chunks=recorder.finish())])
    assert [checksum for _, checksum in again.inputs(0)] == list(range(frames))
    assert again.frame(frames - 1).state.tick == frames - 1

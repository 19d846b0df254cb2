"""What `hockey play` refuses before any window opens; tests/view has the rest."""

import pytest


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["nowhere"], 'unknown scenario "nowhere"'),
        (["--defense", "wall"], 'unknown defense "wall"'),
        (["--size", "12x7"], "not a size from 640x360"),
        (["--record", "old.rec"], "old.rec exists"),
    ],
)
def test_bad_input_is_named(hockey, tmp_path, args, cause):
    (tmp_path / "old.rec").write_text("mine")
    result = hockey("play", *args)
    assert result.status == 2 and cause in result.err
    assert (tmp_path / "old.rec").read_text() == "mine"

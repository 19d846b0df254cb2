"""Reading text as people save it, and writing all or nothing."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hockey import files
from hockey.errors import InputError


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_usual_encoding_gives_the_same_text(tmp_path, encoding):
    text = 'name = "Côté – “wing”"\n'
    (tmp_path / "play").write_bytes(text.encode(encoding))
    assert files.read_text(tmp_path / "play") == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\ufeff")) | st.just("Team\n−24\n" * 20))
def test_valid_utf8_is_never_read_as_something_else(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "text"
    files.write(path, text)
    assert files.read_text(path) == text


def test_a_file_past_the_limit_is_refused(tmp_path):
    files.write(tmp_path / "big", "x" * 1001)
    with pytest.raises(InputError, match="larger than the limit"):
        files.read_text(tmp_path / "big", 1000)


def test_an_interrupted_write_leaves_the_old_file_and_no_litter(tmp_path):
    files.write(tmp_path / "kept", "old")
    with pytest.raises(KeyboardInterrupt), files.replacing(tmp_path / "kept") as scratch:
        scratch.write_text("half")
        raise KeyboardInterrupt
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("kept", "old")]

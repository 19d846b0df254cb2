"""Reading text as people save it, and writing all or nothing."""

import os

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


@pytest.mark.skipif(os.name != "posix", reason="needs links and permissions")
def test_a_rewritten_file_keeps_its_link_and_its_permissions(tmp_path):
    (real := tmp_path / "real").touch(0o600)
    (link := tmp_path / "link").symlink_to(real)
    files.write(link, "new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "new", 0o600)


@pytest.mark.skipif(os.name != "posix", reason="needs a named pipe")
def test_a_pipe_is_never_replaced_by_a_file(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(InputError, match="is a device or a pipe"):
        files.write(pipe, "text")
    assert pipe.is_fifo()


def test_the_check_before_a_job_leaves_nothing_behind(tmp_path):
    files.check_writable(tmp_path / "new" / "folder" / "file")
    assert not list(tmp_path.iterdir())


def test_endless_nesting_is_refused(tmp_path):
    files.write(path := tmp_path / "deep.toml", "a." * 1500 + "a = 1")
    with pytest.raises(InputError, match="nested more than 20 deep"):
        files.plain_keys(files.read_toml(path), path)


def test_an_empty_file_is_read_without_complaint(tmp_path, caplog):
    (tmp_path / "empty.txt").touch()
    assert (files.read_text(tmp_path / "empty.txt"), caplog.text) == ("", "")

"""Fixtures that every test may use."""

from types import SimpleNamespace

import pytest
from hypothesis import settings

from hockey.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def hockey(capsys, tmp_path, monkeypatch):
    """Run the command in a scratch folder; returns its status, out and err."""
    monkeypatch.chdir(tmp_path)

    def run(*args):
        with pytest.raises(SystemExit) as stop:
            main([str(arg) for arg in args])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=stop.value.code, out=out, err=err)

    return run

"""Fixtures that every test may use."""

from types import SimpleNamespace

import pytest
from hypothesis import settings
from hypothesis import strategies as st

from hockey.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.register_profile("thorough", deadline=None, database=None, max_examples=5000)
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


@pytest.fixture(scope="session")
def mutate():
    """Replace one value, anywhere in parsed TOML, by one drawn from a strategy."""

    def change(data, table, values):
        node = table
        while True:
            key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
            if not (isinstance(node[key], dict | list) and node[key] and data.draw(st.integers(0, 5))):
                node[key] = data.draw(values)
                return table
            node = node[key]

    return change

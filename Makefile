PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: run test lint

run: .venv/installed
	$(BIN)/hockey

test: .venv/installed-test
	$(BIN)/pytest -n auto

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-test: .venv/installed
	$(BIN)/python -m pip install --quiet --editable ".[test]"
	touch $@

# With every extra: mypy checks their code, and their tests no longer skip.
.venv/installed-dev: .venv/installed-test
	$(BIN)/python -m pip install --quiet --editable ".[lint,cluster,rl,video]"
	touch $@

"""The `hockey` command. Each module named in COMMANDS has a function `command` and imports its work lazily."""

import sys
from importlib import import_module

import typer

from hockey.errors import InputError

COMMANDS = ["play", "run", "compare", "bench", "lab", "exploit", "tune", "replay", "profile", "scout", "predict", "duel"]


def build() -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

    @app.callback()
    def hockey() -> None:
        """Ice hockey against a defense that learns your habits. With no command, opens the game."""

    for name in COMMANDS:
        app.command(name)(import_module(f"hockey.cli.{name}").command)
    return app


def main(args: list[str] | None = None) -> None:
    args = sys.argv[1:] if args is None else args
    try:
        build()(args or ["play"], prog_name="hockey")
    except InputError as error:
        print(error, file=sys.stderr)
        sys.exit(2)

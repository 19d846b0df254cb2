"""The `hockey` command. Each module named in COMMANDS has a function `command` and imports its work lazily."""

import os
import signal
import sys
import warnings
from importlib import import_module
from io import TextIOWrapper

import typer

from hockey.errors import InputError

COMMANDS = [
    "play",
    "run",
    "compare",
    "bench",
    "lab",
    "exploit",
    "tune",
    "replay",
    "profile",
    "scout",
    "predict",
    "duel",
]
_HELP = ["--help", "-h"]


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
    if args == ["--version"]:
        from importlib.metadata import version

        print(version("adaptive-hockey"))
        sys.exit(0)
    if not args or (args[0].startswith("-") and args[0] not in _HELP):
        args = ["play", *args]
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(
            errors="backslashreplace"
        )  # a name that the console cannot spell is no reason to stop
    for name in ("SIGTERM", "SIGHUP"):  # as Ctrl-C does, these unwind: files are closed and workers stopped
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: print(f"Warning: {message}", file=sys.stderr)
            try:
                build()(args, prog_name="hockey", help_option_names=_HELP, max_content_width=110)
            finally:
                sys.stdout.flush()
    except InputError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except OSError as error:  # a closed pipe, or output sent to a full disk
        if not isinstance(error, BrokenPipeError):
            print(f"{error.filename or 'output'}: {error.strerror or error}", file=sys.stderr)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python tries to flush again as it exits
        sys.exit(1)

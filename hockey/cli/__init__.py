"""The `hockey` command. Each module named in COMMANDS has a `command`, or a group of them, and imports its work lazily."""

import signal
import sys
import warnings
from importlib import import_module

import typer

from hockey import streams
from hockey.errors import InputError

COMMANDS = [
    "play",
    "run",
    "compare",
    "bench",
    "lab",
    "exploit",
    "tune",
    "export",
    "replay",
    "profile",
    "scout",
    "predict",
    "duel",
    "study",
]
_HELP = ["--help", "-h"]
_QUOTED = 20  # characters on either side of a bad one: enough to know the name by


def build() -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

    @app.callback()
    def hockey() -> None:
        """Ice hockey against a defense that learns your habits. With no command, opens the game."""

    for name in COMMANDS:
        command = import_module(f"hockey.cli.{name}").command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def main(args: list[str] | None = None) -> None:
    out, err = streams.install()
    try:
        status = _run(sys.argv[1:] if args is None else args)
        out.flush()
        if out.failure and not isinstance(out.failure, BrokenPipeError):  # a reader may stop when it likes
            print(f"output: {out.failure.strerror}", file=sys.stderr)
    finally:
        sys.stdout, sys.stderr = out.real, err.real
    sys.exit(status or (1 if out.failure else 0))


def _run(args: list[str]) -> int | str | None:
    """Returns the exit status."""
    if args == ["--version"]:
        from importlib.metadata import version

        print(version("adaptive-hockey"))
        return 0
    if not args or (args[0].startswith("-") and args[0] not in _HELP):
        args = ["play", *args]
    for name in ("SIGTERM", "SIGHUP"):  # as Ctrl-C does, these unwind: files are closed and workers stopped
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: print(
                f"Warning: {streams.visible(message)}", file=sys.stderr
            )
            try:
                build()(args, prog_name="hockey", help_option_names=_HELP, max_content_width=110)
            finally:
                sys.stdout.flush()  # so that an error comes after the output
    except SystemExit as stop:  # how typer ends, also when all went well
        return stop.code
    except InputError as error:
        print(error, file=sys.stderr)
        return 2
    except UnicodeEncodeError as error:  # bytes of another encoding, in a file's name or an argument
        near = error.object[max(error.start - _QUOTED, 0) : error.end + _QUOTED]
        print(f"{near!r}: cannot write a name that is not UTF-8; give it another", file=sys.stderr)
        return 2
    except OSError as error:
        print(f"{error.filename or 'output'}: {error.strerror or error}", file=sys.stderr)
        return 1
    return 0

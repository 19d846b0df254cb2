"""`hockey study`: run a blind study with people, and report on its results."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from hockey.cli import options
from hockey.cli.output import RESULTS, Json, Out, Seed, print_json, print_table, progress
from hockey.errors import InputError
from hockey.streams import visible

command = typer.Typer(
    help="Run a blind study with people, and report on its results.",
    no_args_is_help=True,
    rich_markup_mode=None,
)

SITTINGS = Path("sittings")
StudyFile = Annotated[Path, typer.Argument(metavar="STUDY.toml", help="The study's file.")]
Allow = Annotated[
    list[str] | None,
    typer.Option(metavar="module:Class", help="Let a defense of your own, which the study names, run."),
]


@command.command()
def new(file: StudyFile, force: options.Force = False) -> None:
    """Write a study's file to start from."""
    from hockey import files
    from hockey.study import protocol

    options.check_outputs({"STUDY.toml": file}, force)
    files.write(file, protocol.STARTER.read_bytes(), force)
    trial = f"hockey study run {file} --out trial"  # in the usual folder, it would count as a participant
    print(f"Wrote {file}. Edit it, then try it yourself with `{trial}`.", file=sys.stderr)


@command.command()
def run(
    file: StudyFile,
    out: Out = SITTINGS,
    size: options.Size = None,
    allow: Allow = None,
) -> None:
    """Open the window for participants, one after another. Each types the number that you gave them."""
    from hockey import files
    from hockey.cli.play import pixels
    from hockey.study import protocol
    from hockey.study.desk import Desk
    from hockey.view.screens.study import open_window

    desk = Desk(protocol.load(file, allow or ()), out)
    files.check_writable(out / "participant.sitting")
    try:
        open_window(desk, pixels(size) if size else None).run()
    finally:  # participants see the terminal, so it names no defense
        if desk.error:  # the disk may be back by now
            desk.save()
        for path, finished in desk.saved.items():
            print(f"{'Finished' if finished else 'Unfinished'}: {path}", file=sys.stderr)
    if desk.error:
        raise InputError(f"{desk.error}; the sitting will go on from its last save")


@command.command()
def simulate(
    file: StudyFile,
    participants: Annotated[int, typer.Option(min=1, max=1000, help="How many.")] = 12,
    attacker: Annotated[
        str | None,
        typer.Option(metavar="A", help="One simulated person, such as regular-repeater; else a mix."),
    ] = None,
    seed: Seed = 0,
    out: Out = Path("simulated-sittings"),
    record: Annotated[bool, typer.Option("--record", help="Keep recordings too; twice as slow.")] = False,
    workers: options.Workers = None,
    allow: Allow = None,
) -> None:
    """Make a dry run with simulated participants. Their ratings are drawn by lot."""
    from hockey import files
    from hockey.lab import workers as pool
    from hockey.study import protocol, simulated

    study = protocol.load(file, allow or ())
    files.check_writable(out / "simulated.sitting")
    with pool.workers(workers):
        simulated.dry_run(study, participants, out, seed, attacker, record, progress)
    print(f"Wrote the simulated sittings. Next: `hockey study report {out}`.", file=sys.stderr)


@command.command()
def report(
    folder: Annotated[Path, typer.Argument(metavar="[FOLDER]", help="Sittings, at any depth.")] = SITTINGS,
    like: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Report on this sitting's study, if there are several."),
    ] = None,
    out: Out = RESULTS,
    json: Json = False,
) -> None:
    """Pool the sittings from every machine. Gives differences between the defenses, order effects, and CSV."""
    from hockey.study import pooling
    from hockey.study.report import stem_of, write

    pool = pooling.gather(folder, like)
    stem = stem_of(pool)
    options.check_outputs({"--out": out / f"{stem}.html"}, force=True)
    written = write(pool, out)
    if json:
        print_json(written.results)
    else:
        print_table(*written.summary)
        for line in (
            *written.results.cautions,
            *(f"Left out {each.file}: {each.reason}" for each in pool.left_out),
        ):
            print(visible(line))
    print(f"Wrote {out / stem}.html, with {stem}.csv, {stem}-attacks.csv, {stem}.json", file=sys.stderr)


@command.command()
def recordings(
    file: Annotated[Path, typer.Argument(metavar="FILE.sitting", help="One participant's file.")],
    out: Out = RESULTS,
    force: options.Force = False,
) -> None:
    """Take a sitting's recordings out, for `hockey replay`. They show which team was which defense."""
    from hockey import files
    from hockey.study import sitting as sittings

    sitting = sittings.read(file)
    if not sitting.progress:
        raise InputError(f"{file}: holds no attack yet")
    if sitting.simulated and not sittings.has_recordings(file):
        raise InputError(f"{file}: holds no recordings: simulate again with --record")
    found, stem = sittings.read_recordings(file, sitting), Path(sitting.file_name).stem
    paths = {place: out / f"{stem}-{sittings.recording_name(place)}" for place in found}
    for path in paths.values():
        options.check_outputs({"--out": path}, force)
    for place, path in paths.items():
        files.write(path, found[place], force)
        print(visible(f"{path}: {sitting.blocks[place].defense or 'the warm-up'}"))

"""`hockey export`: a defense's decision-making as source for another game."""

from pathlib import Path
from typing import Annotated

import typer

from hockey.cli import options
from hockey.cli.output import Json, Out, print_json


def command(
    to: Annotated[str, typer.Option(metavar="LANGUAGE", help="c, csharp or gdscript.")],
    defense: Annotated[
        str,
        typer.Argument(
            metavar="DEFENSE", help="static, crisp, fuzzy, a TOML file of settings, or module:Class."
        ),
    ] = "fuzzy",
    offset: options.Offset = None,
    predictor: options.Predictor = None,
    out: Out = Path("hockey-export"),
    force: options.Force = False,
    json: Json = False,
) -> None:
    """Write a defense as C, C# or GDScript, with test vectors."""
    from hockey import defense as defenses
    from hockey import export, files

    recipe = defenses.load(defense, offset, predictor)
    texts = {out / name: text for name, text in export.sources(recipe, to).items()}
    for path in texts:
        options.check_outputs({"--out": path}, force, recipe.sources)
    for path, text in texts.items():
        files.write(path, text, force)
    if json:
        return print_json({"defense": recipe.name, "files": list(map(str, texts))})
    first, *_, check, _ = texts
    print(*(f"Wrote {path}" for path in texts), sep="\n")
    print(f"{first.name} begins with what to fill in, and {check.name} with how to run the test vectors.")

"""The files of an export: the defense, its test vectors, and a program that runs them."""

from copy import copy

from jinja2 import Environment, PackageLoader, StrictUndefined

from hockey import defense as defenses
from hockey.defense import Defense, Recipe
from hockey.defense.recipe import DefenseLike
from hockey.errors import InputError, listing, one_of
from hockey.export import vectors
from hockey.export.blueprint import FIELDS, KEPT, Blueprint
from hockey.export.tree import Blank, TreeSource, described
from hockey.fuzzy.source import LANGUAGES, C, CSharp, Language
from hockey.fuzzy.source.names import Names, one_line, snake
from hockey.fuzzy.source.program import Program, Value
from hockey.fuzzy.source.system import PortableCode
from hockey.sim import rink, zones

SPELLINGS = {"cs": "csharp", "c#": "csharp", "gd": "gdscript"}
# A subclass's own version of these would be left out.
DECIDING = ("act", "decide", "expect", "evidence", "learn")
TABLES = {
    "answers": "By a zone's history, what comes next: 0 unknown, 1 a shot, 2 a pass, 3 the more frequent.",
    "confidences": "By a zone's history, the share of the evidence that agrees with that answer.",
    "looks": "Shares of the foresight at which the carrier's path is sampled.",
}


def sources(defense: DefenseLike, to: str) -> dict[str, str]:
    """Each file's text by its name, the defense's first. `to` is "c", "csharp" or "gdscript"."""
    languages = {each.key: each for each in LANGUAGES}
    language = languages[one_of(SPELLINGS.get(to.lower(), to), languages, "--to", "language")]
    recipe = defenses.load(defense)
    built = _exportable(recipe)
    blueprint, tree = Blueprint(built, recipe.name), TreeSource(built.tree, recipe.name)
    new = Names().new
    shares = [
        Blank(new(f"{snake(name, 'input')}_share"), described(blueprint.measures[name]))
        for name in blueprint.given
    ]
    program = _program(blueprint, tree, shares, recipe.name)
    recorded = vectors.record(vectors.Witness(built, blueprint, tree))
    if difference := vectors.first_difference(blueprint, recorded):
        raise InputError(
            f"{recipe.name}: cannot export it, as it decides in a way of its own: in a trial, {difference}"
        )

    # Of "mine:Wary+tuned", the class and its settings.
    stem = snake(recipe.name.partition(":")[2] if recipe.settings is None else recipe.name, "my")
    printer = language(program, f"{stem.removesuffix('_defense')[:30].rstrip('_')}_defense")
    return _files(printer, title=one_line(recipe.name), tree=tree, shares=shares, vectors=recorded)


def _exportable(recipe: Recipe) -> Defense:
    built = recipe.build()
    if not isinstance(built, Defense):
        cause = "a controller of your own: only a subclass of hockey.defense.Defense has a tree and settings"
    elif built.settings.recall is not None:
        cause = '"elite" or its kind: its memory of build-ups has no exported form. Choose "static", "crisp" or "fuzzy"'
    elif built.settings.offset == "skfuzzy":
        cause = 'the offset "skfuzzy", which is that library\'s: choose "fuzzy" for the same rules'
    elif own := [name for name in DECIDING if getattr(type(built), name) is not getattr(Defense, name)]:
        cause = f"its own {listing(own)}: only a subclass's tree, inputs and settings can be exported"
    else:
        return built
    raise InputError(f"{recipe.name}: cannot export {cause}")


def _program(blueprint: Blueprint, tree: TreeSource, shares: list[Blank], source: str) -> Program:
    fields = {name: Value(copy(getattr(blueprint, name)), about) for name, about in FIELDS.items()}
    if not blueprint.uses_confidence:
        del fields["confidence"]
    program = Program(state=blueprint, fields=fields, owners={id(blueprint): "", id(blueprint.settings): ""})
    names = [each.name for each in shares]
    if rules := blueprint.rules:
        code, given = PortableCode(program, rules, source), iter(names)
        code.namespace["self"] = blueprint
        fed = [f"self.{KEPT[each]}" if each in KEPT else next(given) for each in blueprint.measures.values()]
        code.write(
            [f"{x.low!r} + {share} * {x.high - x.low!r}" for x, share in zip(rules.inputs, fed, strict=True)]
        )
        (y,), (output,) = code.inference.values, rules.outputs
        code.add(f"return ({y} - {output.low!r}) / {output.high - output.low!r}")
        parameters = "".join(f", {name}: float" for name in names)
        code.finish(
            f"apply_rules(self{parameters}) -> float", f"The offset, by the rules: {one_line(rules.name)}"
        )
    program.add(blueprint.learn_shot, public=True)
    program.add(blueprint.learn_pass, public=True)
    program.add(blueprint.decide, names, public=True)
    program.add_source(tree.source, {"self": blueprint}, public=True)
    program.add(blueprint.forget, public=True)
    program.functions["decide"].notes = {name: f"FILL IN, from 0 to 1. {about}" for name, about in shares}
    for name in TABLES.keys() & program.constants.keys():
        program.constants[name] = program.constants[name]._replace(about=TABLES[name])
    return program


def _files(printer: Language, **context: object) -> dict[str, str]:
    templates = Environment(
        loader=PackageLoader("hockey.export"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    name, suffix = printer.name, printer.suffix
    if isinstance(printer, CSharp):
        source, check, data = name + suffix, f"{name}Check{suffix}", f"{name}Vectors.txt"
    else:  # Godot 3 and 4 read a text file differently, and 3 in single precision, so its vectors are a script
        name = printer.title
        source, check = name + suffix, f"{name}_check{suffix}"
        data = f"{name}_vectors{'.txt' if isinstance(printer, C) else suffix}"
    context |= {"printer": printer, "name": name, "source": source, "check": check, "data": data}
    context |= {"rink": rink, "zones": zones, "tolerance": vectors.TOLERANCE}

    def render(template: str) -> str:
        return templates.get_template(f"{template}.jinja").render(context)

    about = context["about"] = render("about.txt").rstrip()
    if isinstance(printer, C):
        texts = {
            f"{name}.h": render("defense.h"),
            source: printer.file(f"See {name}.h.", f'#include "{name}.h"\n\n#include <math.h>'),
        }
    else:
        texts = {source: printer.file(about, render(f"defender{suffix}"))}
    return texts | {
        check: render(f"check{suffix}"),
        data: render(f"vectors{'.gd' if data.endswith('.gd') else '.txt'}"),
    }

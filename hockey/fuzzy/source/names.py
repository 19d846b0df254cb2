"""Make identifiers and comments of users' text, which may hold anything."""

import re

from anyascii import anyascii

LONGEST = 40  # characters kept of a name: C promises to tell apart only the first 63 of an identifier


def words(text: str) -> list[str]:
    """Its runs of letters and digits, spelled in ASCII."""
    return re.findall("[A-Za-z0-9]+", anyascii(text)[:LONGEST])


def snake(text: str, fallback: str) -> str:
    """`foe_range` for "Foe range" or "FoeRange". It starts with `fallback` if it would not with a letter."""
    name = "_".join(words(re.sub("(?<=[a-z])(?=[A-Z])", " ", text))).lower()
    return name if name[:1].isalpha() else f"{fallback}_{name}".rstrip("_")


def camel(name: str) -> str:
    return re.sub("_([a-z])", lambda found: found[1].upper(), name)


def pascal(name: str) -> str:
    return name[0].upper() + camel(name)[1:]


class Names:
    """Hands out names in snake case, each of them once."""

    def __init__(self, *taken: str) -> None:
        self.taken = set(taken)

    def new(self, wanted: str) -> str:
        name, number = wanted, 1
        while name in self.taken:
            number += 1
            name = f"{wanted}_{number}"
        self.taken.add(name)
        return name


def one_line(text: str) -> str:
    """Text that cannot end a line comment, or draw the next line into it."""
    shown = "".join(each if each.isprintable() else f"<U+{ord(each):04X}>" for each in text)
    # C joins the next line to one that ends in a backslash, which it also spells "??/".
    return re.sub(r"\?(?=\?)", "? ", shown).replace("\\", "<U+005C>")

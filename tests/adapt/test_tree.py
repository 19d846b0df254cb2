"""A mistake in a tree is told in the tree's own terms."""

from functools import partial

import pytest

from hockey.adapt import Branch
from hockey.defense import Defense, tactics
from hockey.errors import InputError
from hockey.game import scenarios
from hockey.game.session import Session

PARTS = {"question": tactics.puck_in_zone, "yes": tactics.jump_pass, "no": tactics.TREE}


@pytest.mark.parametrize(
    ("part", "given"), [("yes", "jump_pass"), ("no", None), ("question", True), ("question", tactics.TREE)]
)
def test_a_part_that_is_no_function_is_refused_at_once(part, given):
    with pytest.raises(InputError, match=f"Branch: {part} must be a function"):
        Branch(**PARTS | {part: given})


def test_any_callable_has_a_label():
    class Retreat:
        def __call__(self, play, me):
            return None

    tree = Branch(partial(tactics.puck_in_zone), yes=Retreat(), no=tactics.jump_pass)
    assert str(tree) == "puck in zone?\n  yes: Retreat\n  no: jump pass"


@pytest.mark.parametrize("in_match", [False, True])
@pytest.mark.parametrize(("result", "cause"), [(None, "`return` missing"), ((80, 0), "must be an Intent")])
def test_a_leaf_that_gives_no_intent_is_named(result, cause, in_match):
    def fall_back(play, me):
        return result

    class Forgetful(Defense):
        tree = Branch(tactics.puck_in_zone, yes=fall_back, no=tactics.hold_blue_line)

    session = Session(Forgetful, seed=1)
    session.open_match(scenarios.load("3v3"))
    with pytest.raises(InputError, match=rf"Forgetful: .* from the leaf fall_back\(\): .*{cause}"):
        for _ in range(10):
            session.attack(None if in_match else scenarios.load("net-drive"))

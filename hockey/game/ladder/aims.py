"""What a round asks for, and how far a run of attacks has got toward it."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from msgspec import Meta

from hockey import files
from hockey.game.ladder.moves import GOAL_KINDS, Gambit, GoalKind

ANY, DIFFERENT, SWITCH = "any", "different", "switch"
COUNTS = (ANY, DIFFERENT, SWITCH, *GOAL_KINDS)
MOST_ATTACKS = 40  # as many as the score card has room for
Amount = Annotated[int, Meta(ge=1, le=MOST_ATTACKS)]
Score = Annotated[int, Meta(ge=0, le=1000)]


class Aim(files.Section, frozen=True):
    goals: Amount = 1  # in a match or a duel, the lead at the end
    attacks: Amount | None = None  # that there are to score them in
    stops: Amount | None = None  # in a row, that end an endless run
    counts: str = ANY  # which goals do: one of COUNTS
    # The scores that earn a second star and a third. Without them, a win earns all three.
    stars: tuple[Score, Score] | None = None

    def stars_for(self, score: int) -> int:
        """Of a round that has been cleared."""
        return 1 + sum(score >= needed for needed in self.stars or (0, 0))


class Mark(NamedTuple):
    """One attack, on the score card."""

    goal: GoalKind | None
    counted: bool
    why_not: str = ""  # for a goal that did not count


def mark(aim: Aim, before: Sequence[Mark], kinds: Sequence[GoalKind], gambit: Gambit | None) -> Mark:
    """`kinds` is as `moves.goal_kinds` gives them. Any of them meets an aim of one kind."""
    if not kinds:
        return Mark(None, False)
    goal, why_not = next((kind for kind in kinds if kind == aim.counts), kinds[0]), ""
    if aim.counts == DIFFERENT and any(each.goal == goal for each in before):
        why_not = f"You have a {goal} already"
    elif aim.counts == SWITCH and not (gambit and gambit.switched):
        why_not = "It was what they expected" if gambit and gambit.called else "They had not taken the bait"
    elif aim.counts == "high shot" and goal not in (aim.counts, "bounce"):
        why_not = "That shot was low"
    elif aim.counts in GOAL_KINDS and goal != aim.counts:
        why_not = (
            "It went in without a shot" if goal == "bounce" else f"That was a {goal}, not a {aim.counts}"
        )
    return Mark(goal, not why_not, why_not)


def counted(marks: Sequence[Mark]) -> int:
    return sum(each.counted for each in marks)


def drought(marks: Sequence[Mark]) -> int:
    """The attacks since the last goal that counted."""
    return next((since for since, each in enumerate(reversed(marks)) if each.counted), len(marks))


def is_over(aim: Aim, marks: Sequence[Mark]) -> bool:
    """A round ends as soon as its aim is met, or out of reach."""
    if aim.attacks is None:
        return drought(marks) == aim.stops
    needed = aim.goals - counted(marks)
    return needed <= 0 or needed > aim.attacks - len(marks)


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def describe(aim: Aim) -> str:
    """Of a round of attacks."""
    how = {ANY: "", DIFFERENT: " of different kinds", SWITCH: " by fooling them"}.get(
        aim.counts, f" with a {aim.counts}"
    )
    if aim.attacks is None:
        return f"Score goals{how} until {plural(aim.stops or 0, 'stop')} in a row"
    return f"{plural(aim.goals, 'goal')}{how} in {plural(aim.attacks, 'attack')}"

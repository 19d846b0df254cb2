"""The scouting report: a player's favorite moves, and which of them a team is ready for."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from math import dist
from statistics import fmean
from typing import Literal, NamedTuple

from hockey.game.defenders import Defenders
from hockey.game.ladder.moves import Gambit
from hockey.sim import zones

FAVORITES = 4
DRY_TRIES = 2  # since a move last scored, before it can count as taken away
ON_FILM = 2  # remembered build-ups that make a habit; one could be chance
LATELY = 30  # attacks, most of which make a move a player's only one...
JUST_NOW = 6  # ...for as long as half of these are that move too
_SAME_SPOT = 12.0  # feet between two releases of the same move: half a zone
_WORDS = {"S": "shot", "P": "pass"}
_PLURALS = {"S": "shots", "P": "passes"}

Status = Literal["open", "expected", "taken away"]


class Favorite(NamedTuple):
    """A move is `expected` if the team's memory holds it now.

    It is `taken away` if it also used to score, no longer does, and a rerun has shown that a read stopped it.
    """

    tries: list[Gambit]  # oldest first
    status: Status
    why: str

    @property
    def name(self) -> str:
        latest = self.tries[-1]
        return f"{latest.opening.capitalize()} from the {zones.NAMES[latest.zone]}"

    @property
    def goals(self) -> int:
        return sum(each.goal is not None for each in self.tries)


def report(book: Sequence[Gambit], team: Defenders) -> list[Favorite]:
    """What that team knew when its memory was last exported, the most played move first."""
    knowledge, settings = team.mind().knowledge, team.recipe.settings
    assert knowledge and settings  # a round cannot name a user's own class
    film = (team.memory or {}).get("buildups", {}).get("kept", []) if settings.recall else []
    learns = settings.predictor != "none" or settings.recall is not None
    by_move = defaultdict(list)
    for gambit in book:
        by_move[gambit.opening, gambit.zone].append(gambit)
    favorites = []
    for tries in sorted(by_move.values(), key=_fondness, reverse=True)[:FAVORITES]:
        latest = tries[-1]
        expected = knowledge.expected[latest.zone]
        filmed = sum(
            each["action"] == latest.action and _is_near(each["start"], latest.release) for each in film
        )
        if filmed >= ON_FILM:
            favorites.append(
                _known(tries, f"{filmed} {_PLURALS[latest.action]} from such a spot are on film")
            )
        elif expected == latest.action:
            favorites.append(_known(tries, f"They expect a {_WORDS[latest.action]} from there"))
        elif expected:
            favorites.append(Favorite(tries, "open", f"They expect a {_WORDS[expected]} there instead"))
        else:
            favorites.append(Favorite(tries, "open", "No read on it now" if learns else "They never learn"))
    return favorites


def has_one_move(book: Sequence[Gambit]) -> bool:
    """Whether most of the latest attacks were the same move, on either wing."""

    def share(move: Gambit, latest: Sequence[Gambit]) -> float:
        return fmean(each.opening == move.opening and _is_near(each.release, move.release) for each in latest)

    lately, just_now = book[-LATELY:], book[-JUST_NOW:]
    return len(book) >= JUST_NOW and any(
        share(move, lately) > 0.5 and share(move, just_now) >= 0.5 for move in lately
    )


def _fondness(tries: list[Gambit]) -> tuple[int, int]:
    return len(tries), sum(each.goal is not None for each in tries)


def _is_near(remembered: Sequence[float], release: Sequence[float]) -> bool:
    """On either wing, as `elite` recalls."""
    return dist((remembered[0], abs(remembered[1])), (release[0], abs(release[1]))) < _SAME_SPOT


def _known(tries: list[Gambit], why: str) -> Favorite:
    since_a_goal = list(takewhile(lambda each: each.goal is None, reversed(tries)))
    denied = sum(each.denied for each in since_a_goal)
    if denied and DRY_TRIES <= len(since_a_goal) < len(tries):
        return Favorite(tries, "taken away", f"No goal in {len(since_a_goal)}; their read stopped {denied}")
    return Favorite(tries, "expected", why)

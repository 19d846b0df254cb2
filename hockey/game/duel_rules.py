"""The duels, as data. In each round both sides pick one of the same choices, and at most one scores."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from hockey.errors import one_of

Pair = tuple[str, str]


@dataclass(frozen=True)
class Rules:
    name: str
    summary: str  # how to play
    roles: Pair
    cheers: Pair  # what a round won by each side is called
    keys: Mapping[str, tuple[str, ...]]  # each choice's keys: characters, or "left" and "right" for arrows
    points: Mapping[Pair, tuple[int, int]]  # both picks: each side's points; a pair left out is a draw
    target: int  # points that win the game
    opponent: str = "mixture"  # the AI that takes the second side unless another is named
    combos: Mapping[Pair, int] = field(default_factory=dict)  # a round winner's last two picks: the bonus

    @property
    def choices(self) -> tuple[str, ...]:
        return tuple(self.keys)

    def choice_for(self, key: str) -> str | None:
        """The choice that a key stands for. Digits count the choices from 1."""
        for number, (choice, keys) in enumerate(self.keys.items(), 1):
            if key.lower() in (*keys, str(number)):
                return choice
        return None

    def score(self, picks: Pair, previous: Pair | None) -> tuple[int, int]:
        """Each side's points for a round, with any bonus."""
        first, second = self.points.get(picks, (0, 0))
        if previous is None:
            return first, second
        return (
            first and first + self.combos.get((previous[0], picks[0]), 0),
            second and second + self.combos.get((previous[1], picks[1]), 0),
        )


def _shootout(name: str, keys: dict[str, tuple[str, ...]], target: int, opponent: str) -> Rules:
    save = len(keys) - 1  # makes the game even between players who choose at random
    return Rules(
        name,
        f"The goalie commits to one target before each shot. A goal scores 1 and a save {save}.",
        roles=("shooter", "goalie"),
        cheers=("Goal!", "Saved!"),
        keys=keys,
        points={(shot, dive): (0, save) if shot == dive else (1, 0) for shot in keys for dive in keys},
        target=target,
        opponent=opponent,
    )


SHOOTOUT = _shootout(
    "shootout",
    {"high left": ("q",), "high right": ("e",), "low left": ("a",), "low right": ("d",), "five-hole": ("s",)},
    target=40,
    opponent="mixture",
)
MINDREADER = _shootout(
    "mindreader", {"left": ("left", "a"), "right": ("right", "d")}, target=25, opponent="mindreader"
)

# Webersdorfer (2012). The colors stand in the order of the combo cycle.
_BEATS = {
    "red": ("blue", "white"),
    "blue": ("green", "black"),
    "green": ("red", "white"),
    "black": ("red", "green"),
    "white": ("blue", "black"),
}
_STEPS = list(zip(_BEATS, [*_BEATS][1:] + [*_BEATS][:1], strict=True))
BLOCKY = Rules(
    "blocky",
    "; ".join(f"{color} beats {one} and {two}" for color, (one, two) in _BEATS.items()).capitalize()
    + f". A win scores 1. In the cycle {', '.join(_BEATS)}, a win one step on from your last pick"
    " scores 1 more, and one step back 2 more.",
    roles=("player 1", "player 2"),
    cheers=("Player 1 wins.", "Player 2 wins."),
    keys={"red": ("r",), "blue": ("b",), "green": ("g",), "black": ("k",), "white": ("w",)},
    points={(winner, loser): (1, 0) for winner in _BEATS for loser in _BEATS[winner]}
    | {(loser, winner): (0, 1) for winner in _BEATS for loser in _BEATS[winner]},
    target=250,
    combos=dict.fromkeys(_STEPS, 1) | {(later, earlier): 2 for earlier, later in _STEPS},
)

GAMES = {rules.name: rules for rules in (SHOOTOUT, MINDREADER, BLOCKY)}


def find(name: str) -> Rules:
    return GAMES[one_of(name, GAMES, kind="duel")]

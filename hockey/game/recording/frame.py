"""All that it takes to draw and explain one tick. `Session.frame` and `Recording.frame` both give a `Frame`.

A recording keeps states to 0.01 and decisions to a millionth; in all else its frames equal the live ones.
Parts that have not changed since the last frame are usually the same objects, and always compare equal.
"""

import re
from collections.abc import Sequence

from msgspec import Struct

from hockey.defense.mind import Mind
from hockey.game.boards import Scoreboard, Tally
from hockey.game.recording.stretch import Read
from hockey.sim import State


class Frame(Struct, frozen=True):
    state: State  # `state.tick` counts from the start of this stretch of play
    minds: tuple[Mind | None, Mind | None]  # by team; in a drill only team 1 has one
    title: str  # the play's name
    tally: Tally | None = None
    scoreboard: Scoreboard | None = None
    flipped: bool = False  # team 0 attacks -x
    call: str | None = None  # the referee's, on the last frame of a stretch
    verdict: str = ""  # with the call: one line on what happened and why
    read: Read | None = None  # the latest that has paid in this stretch

    @staticmethod
    def of(
        state: State,
        minds: tuple[Mind | None, Mind | None],
        title: str,
        board: Tally | Scoreboard,
        flipped: bool,
        call: str | None = None,
        verdict: str = "",
        reads: Sequence[Read] = (),
    ) -> "Frame":
        tally, scoreboard = (board, None) if isinstance(board, Tally) else (None, board)
        read = next((each for each in reversed(reads) if each.tick <= state.tick), None)
        return Frame(state, minds, title, tally, scoreboard, flipped, call, verdict, read)

    @property
    def headline(self) -> str:
        """The verdict's first words, such as "Off the post." Without a verdict, the call."""
        bare = "Goal!" if self.call == "goal" else (self.call or "").capitalize()
        first = re.match(r".*?[.!,]", self.verdict)
        return first[0] if first else self.verdict or bare

    @property
    def mind(self) -> Mind | None:
        """The defense that faces the puck: the only one, or that of the team without it."""
        return self.minds[1 - self.state.puck.team] or self.minds[self.state.puck.team]

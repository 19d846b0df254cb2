"""The coach at the rink: watches a player's attacks, and has a tip ready when they keep failing."""

import json
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from hockey.game import coach
from hockey.game.attacks import LoggedAttack, attacks
from hockey.game.recording import Stretch
from hockey.game.recording.logbook import Logbook
from hockey.game.recording.possessions import possessions

STOCK = Path(__file__).with_name("data") / "tips.json"  # from bench/coach_tips.py
PATIENCE = 5  # attacks in a row without a goal before a tip, and before each new one
ENOUGH = 5  # goals; with fewer, a player's own attacks are not worth mining
MEMORY = 500  # attacks


class Sideline:
    """Read `tip`: who scores that way, and its text, or None while the player is doing fine."""

    def __init__(self) -> None:
        self.tip: tuple[str, str] | None = None
        self.mining: Future[list[coach.Tip]] | None = None
        self._attacks: deque[LoggedAttack] = deque(maxlen=MEMORY)
        self._own: list[coach.Tip] = []
        self._stock: list[str] = json.loads(STOCK.read_text("utf-8"))
        self._drought = self._given = 0
        self._pool = ThreadPoolExecutor(1)  # the first mining loads SciPy, which would stall many frames

    def watch(self, stretch: Stretch) -> None:
        """Take in team 0's attacks up to a whistle."""
        game = Logbook().add(stretch)
        self._attacks += [each for each in attacks(game) if each.team == game.home]
        if self.mining and self.mining.done():
            self._own, self.mining = self.mining.result(), None
        if not self.mining and sum(each.scored for each in self._attacks) >= ENOUGH:
            self.mining = self._pool.submit(coach.tips, list(self._attacks))
        for _, attack in possessions(stretch, 0):
            self._count(attack.outcome == "goal")

    def _count(self, scored: bool) -> None:
        self._drought = 0 if scored else self._drought + 1
        if not self._drought:
            self.tip = None
        elif not self._drought % PATIENCE:
            own = [("you", tip.text) for tip in self._own]
            known = own or [("simulated players", text) for text in self._stock]
            self.tip = known[self._given % len(known)]
            self._given += 1

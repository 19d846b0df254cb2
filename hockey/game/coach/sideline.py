"""The coach at the rink: when a player keeps failing, suggests something that has not just been stopped."""

from collections import Counter, deque
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from hockey.game import coach
from hockey.game.attacks import LoggedAttack, Move, attacks, coarse, describe, place
from hockey.game.drill import Attack
from hockey.game.recording import Stretch
from hockey.game.recording.logbook import Logbook
from hockey.game.recording.possessions import possessions
from hockey.game.recording.releases import releases

PATIENCE = 5  # attacks in a row without a goal before a tip, and before each new one
WORN_OUT = 2  # a move is not suggested once it has failed this often...
LATELY = 10  # ...among so many of the latest attacks
ENOUGH = 5  # goals; with fewer, a player's own attacks are not worth mining
MEMORY = 500  # attacks

Trait = str | Move  # of an attack: a way of playing it, or a shot or pass from some area
_ALONE = "stopped on the way"  # with neither a pass nor a shot


class Advice(NamedTuple):
    title: str
    text: str
    traits: tuple[Trait, ...]  # of an attack that follows it


_NEW = "Coach: try something else"
IDEAS = (
    Advice(_NEW, "Pass across, and shoot as the puck arrives.", ("pass",)),
    Advice(_NEW, "Carry it into the slot yourself, and shoot high.", ("high shot", _ALONE)),
    Advice(_NEW, "Shoot low at the far pad, so that your teammate gets the rebound.", ("low shot",)),
    Advice(_NEW, "Stop inside the blue line, and wind up a slap shot for your teammate to tip.", ("slap",)),
    Advice(_NEW, "Deke past the defender, and then past the goalie.", ("deke", _ALONE)),
)


class Sideline:
    """Read `tip`: a title and a text, or None while the player is doing fine."""

    def __init__(self) -> None:
        self.mining: Future[list[coach.Tip]] | None = None
        self._attacks: deque[LoggedAttack] = deque(maxlen=MEMORY)
        self._own: list[Advice] = []
        self._advice: Advice | None = None
        self._failures: deque[set[Trait]] = deque(maxlen=LATELY)  # empty for a goal
        self._drought = self._given = 0
        self._pool = ThreadPoolExecutor(1)  # the first mining loads SciPy, which would stall many frames

    @property
    def tip(self) -> tuple[str, str] | None:
        return (self._advice.title, self._advice.text) if self._advice else None

    def watch(self, stretch: Stretch) -> None:
        """Take in team 0's attacks up to a whistle."""
        game = Logbook().add(stretch)
        self._attacks += [each for each in attacks(game) if each.team == game.home]
        if self.mining and self.mining.done():
            self._own, self.mining = list(map(_from_own_goals, self.mining.result())), None
        if not self.mining and sum(each.scored for each in self._attacks) >= ENOUGH:
            self.mining = self._pool.submit(coach.tips, list(self._attacks))
        for _, attack in possessions(stretch, 0):
            self._count(attack)

    def _count(self, attack: Attack) -> None:
        scored = attack.outcome == "goal"
        self._failures.append(set() if scored else _traits(attack))
        self._drought = 0 if scored else self._drought + 1
        failed = Counter(trait for traits in self._failures for trait in traits)
        own, ideas = (
            [advice for advice in source if all(failed[trait] < WORN_OUT for trait in advice.traits)]
            for source in (self._own, IDEAS)
        )
        if self._drought < PATIENCE or not (fresh := own or ideas):
            self._advice = None
        elif self._advice not in own + ideas or not self._drought % PATIENCE:
            self._advice = fresh[self._given % len(fresh)]
            self._given += 1


def _traits(attack: Attack) -> set[Trait]:
    events = [event for event in attack.events if event.team == 0]
    traits: set[Trait] = {event.kind for event in events if event.kind in ("pass", "deke")}
    played = releases(events)
    for release in played:
        event = release.event
        traits.add(coarse(Move("shoot" if event.kind == "shot" else "pass", place(event.x, event.y))))
        if event.kind == "shot" and not release.one_timer:
            traits.add("slap" if event.detail == "slap" else release.name)
    return traits if played else {*traits, _ALONE}


def _from_own_goals(tip: coach.Tip) -> Advice:
    traits: list[Trait] = [coarse(Move(move.action, move.origin)) for move in tip.moves]
    if all(move.action != "pass" for move in tip.moves):
        traits.append(_ALONE)
    text = f"From the {describe(tip.moves)}: {tip.goals} goals in {tip.shots} shots."
    return Advice("Coach: this has scored for you", text, tuple(traits))

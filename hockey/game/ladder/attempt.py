"""One try at a round. The window and the simulated people both play it through these classes."""

from collections.abc import Callable
from functools import partial
from zlib import crc32

from hockey.errors import InputError
from hockey.game import duel_rules
from hockey.game.duel import Duel
from hockey.game.ladder import aims, moves
from hockey.game.ladder.aims import Mark
from hockey.game.ladder.progress import Progress
from hockey.game.ladder.report import Favorite, report
from hockey.game.ladder.rounds import Round
from hockey.game.ladder.scout import Scout
from hockey.game.profile import Profile
from hockey.game.recording import Stretch
from hockey.game.recording.errands import Errands
from hockey.game.recording.possessions import possessions
from hockey.game.session import Outputs, Session
from hockey.offense.player import Player
from hockey.offense.scripted.play import Play
from hockey.sim import Controller
from hockey.sim.rink import Point

EASED = 3.0  # levels by which a team's second line is slower


class Attempt:
    """Whatever it has earned is saved as soon as it is earned. An `eased` one earns one star, and no best score."""

    def __init__(self, key: str, round: Round, progress: Progress, seed: int, eased: bool = False) -> None:
        self.key, self.round, self.progress, self.eased = key, round, progress, eased
        before = progress.result(key)
        self.seed = crc32(f"{seed}/{round.name}/{before.tries}".encode(errors="replace"))  # new luck each try
        self.best_before, self.stars_before = before.best, before.stars
        self.save_error: str | None = None
        self._counted = False

    @property
    def over(self) -> bool:
        raise NotImplementedError

    @property
    def cleared(self) -> bool:
        return self.over and self.score >= self.round.aim.goals

    @property
    def score(self) -> int:
        """Higher is better; `Round.describe_score` words it."""
        raise NotImplementedError

    @property
    def outcome(self) -> str:
        """How it stands, in a few words."""
        raise NotImplementedError

    @property
    def stars(self) -> int:
        return 0 if not self.cleared else 1 if self.eased else self.round.aim.stars_for(self.score)

    @property
    def is_record(self) -> bool:
        return self._sets_a_score and self.best_before is not None and self.score > self.best_before

    @property
    def _sets_a_score(self) -> bool:
        return (self.cleared or self.round.endless) and not self.eased

    def _save(self, errands: Errands) -> None:
        if not self._counted:
            self.progress.count_try(self.key)
            self._counted = True
        self.progress.award(self.key, self.stars, self.score if self._sets_a_score else None)
        self.save_error = None
        errands.add(partial(self._try_to, self.progress.save))

    def _try_to(self, save: Callable[[], None]) -> None:
        """A full disk is no reason to end the game."""
        try:
            save()
        except InputError as error:
            self.save_error = str(error)


class DuelAttempt(Attempt):
    def __init__(self, key: str, round: Round, progress: Progress, seed: int) -> None:
        super().__init__(key, round, progress, seed)
        assert round.duel
        self.duel = Duel(duel_rules.find(round.duel.game), seed=self.seed, target=round.duel.points)

    def settle(self) -> None:
        """Call it after each pick."""
        if self.over:
            self._save(Errands())

    @property
    def over(self) -> bool:
        return self.duel.over

    @property
    def score(self) -> int:
        return self.duel.score[0] - self.duel.score[1]

    @property
    def outcome(self) -> str:
        return f"You {self.duel.score[0]}, {self.round.opponent.name} {self.duel.score[1]}"


class IceAttempt(Attempt):
    """Until it is `over`: `begin`, and step its `session` to the whistle. Lessons are closed to the scout."""

    def __init__(
        self,
        key: str,
        round: Round,
        progress: Progress,
        seed: int,
        eased: bool = False,
        outputs: Outputs | None = None,
        watched: bool = True,
    ) -> None:
        super().__init__(key, round, progress, seed, eased)
        self.marks: list[Mark] = []  # one for each attack; a match has none
        self.scout = None if round.lesson else Scout(Profile(progress.name))
        self.session = _RoundSession(self, outputs, watched)

    def begin(self, player: Player) -> None:
        """Line up for the next attack or face-off."""
        if not self.round.match:
            self.session.begin(self.round.play(len(self.marks)), player)
            return
        if not self.session.match:
            self.session.open_match(self.round.matchup(), (player, None))
        self.session.begin()

    def report(self) -> list[Favorite]:
        """What the team on the ice knew at the latest whistle."""
        if not self.session.watched:  # a watched one does so at each whistle
            self.session.defenders.export_memory()
        return report(self.progress.book, self.session.defenders) if self.scout else []

    def count(self, stretch: Stretch, track: list[Point], expected: dict[int, str | None]) -> None:
        """Take in the player's attacks up to a whistle. The rest is as for `moves.gambit`."""
        for _, attack in possessions(stretch, 0):
            gambit = moves.gambit(attack, track, expected, stretch.reads)
            if not self.round.match:
                kinds = moves.goal_kinds(attack, track)
                self.marks.append(aims.mark(self.round.aim, self.marks, kinds, gambit))
            if self.scout:
                self.scout.profile.add(attack.events)
                if tried := gambit or moves.cut_short(attack, stretch.reads, self.progress.book):
                    self.progress.note(tried)
        errands = self.session.outputs.errands
        self._save(errands)
        if self.scout:
            errands.add(partial(self.scout.write_up, self.session.defenders))
            errands.add(partial(self._try_to, self.scout.save))

    @property
    def over(self) -> bool:
        if self.round.match:
            return self.session.match is not None and self.session.match.over
        return aims.is_over(self.round.aim, self.marks)

    @property
    def cleared(self) -> bool:
        return super().cleared if self.round.match else aims.counted(self.marks) >= self.round.aim.goals

    @property
    def score(self) -> int:
        if match := self.session.match:
            return match.score[0] - match.score[1]
        attacks = self.round.aim.attacks
        return attacks - len(self.marks) if attacks else aims.counted(self.marks)

    @property
    def outcome(self) -> str:
        if match := self.session.match:
            return match.result + match.ending
        goals, attacks = aims.counted(self.marks), aims.plural(len(self.marks), "attack")
        if self.round.endless:
            return f"{aims.plural(goals, 'goal')} in {attacks}"
        return f"{goals} of {self.round.aim.goals} after {attacks}"


class _RoundSession(Session):
    """Notes in each tick what the scout and the report need, and tells its attempt of each whistle."""

    def __init__(self, attempt: IceAttempt, outputs: Outputs | None, watched: bool) -> None:
        opponent, scout = attempt.round.opponent, attempt.scout
        bodies = opponent.bodies(EASED * attempt.eased)
        memory = scout.profile.memory if scout else None
        super().__init__(
            opponent.defense,
            seed=attempt.seed,
            difficulty=bodies,
            memory=memory,
            outputs=outputs,
            watched=watched,
        )
        self._attempt = attempt

    @property
    def error(self) -> str | None:
        return self._attempt.save_error or super().error

    def begin(self, play: Play | None = None, offense: Controller | Player | None = None) -> None:
        super().begin(play, offense)
        assert self.live
        self._track: list[Point] = []
        self._expected: dict[int, str | None] = {}
        self._note_the_puck()
        if scout := self._attempt.scout:
            scout.line_up(self.live.loop.start)

    def _note_the_puck(self) -> None:
        assert self.live
        loop = self.live.loop
        puck = loop.state.puck.turned() if loop.start.flipped else loop.state.puck
        self._track.append((puck.x, puck.y))

    def step(self) -> None:
        if not (self.running and (live := self.live)):
            return
        super().step()
        state = live.loop.state
        self._note_the_puck()
        if scout := self._attempt.scout:
            scout.follow(live.loop)
        for event in state.events:
            if event.team == 0 and event.kind in ("shot", "pass"):
                decision = self.defenders.mind(state.tick).decision
                self._expected[event.tick] = decision.expected if decision else None
        if live.stretch:
            self._attempt.count(live.stretch, self._track, self._expected)

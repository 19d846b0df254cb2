"""Take one participant through a sitting, with no window: set up each block, note what happens, and save it."""

from pathlib import Path

import msgspec
from msgspec.structs import replace

from hockey import files
from hockey.game.boards import Tally
from hockey.game.difficulty import Difficulty
from hockey.game.drill import Attack
from hockey.game.recording import Stretch
from hockey.game.recording import file as recording_file
from hockey.game.session import Session
from hockey.offense.scripted.play import Play
from hockey.sim.control import Memory
from hockey.study import sitting as sittings
from hockey.study.protocol import BlindStudy
from hockey.study.sitting import Block, Outcome, Sitting


class Proctor:
    """Each block has a new session: no profile, a fixed difficulty, and a defense that knows nothing of the others."""

    def __init__(self, study: BlindStudy, sitting: Sitting) -> None:
        self.study, self.sitting = study, sitting
        self._stretches: dict[int, list[Stretch]] = {}  # by place
        self._memory: Memory | None = None  # of the defense that is being played, at the latest whistle
        self._checksum = 0  # of that block's play so far

    @staticmethod
    def resume(study: BlindStudy, path: Path) -> "Proctor":
        """From the last whistle or answer. An attack that was under way is played again."""
        proctor = Proctor(study, sittings.read(path))
        saved = sittings.read_json(path, sittings.MEMORY)
        proctor._memory, proctor._checksum = files.convert(saved, tuple[Memory | None, int], path)
        for place, data in sittings.read_recordings(path, proctor.sitting).items():
            proctor._stretches[place] = recording_file.decode(data, path)[0]
        if proctor.sitting.progress:
            proctor.sitting.interruptions += 1
        return proctor

    @property
    def block(self) -> Block:
        return self.sitting.blocks[self.sitting.place]

    @property
    def title(self) -> str:
        """All that the participant is told of the block."""
        place = self.sitting.place
        return f"Team {sittings.team_letter(place)}" if place else "Warm-up"

    @property
    def play(self) -> Play:
        """The warm-up has no defenders, so that it is practice against none of the defenses more than another."""
        play = replace(self.study.play, name=self.title)
        return play if self.sitting.place else replace(play, defenders=())

    def open_session(self, watched: bool = True) -> Session:
        """For the block that is under way, as it stood at its latest whistle."""
        sitting, block = self.sitting, self.block
        session = Session(
            self.study.recipes[block.defense] if block.defense else "static",
            seed=int(sitting.token, 16) * len(sitting.blocks) + sitting.place,
            difficulty=Difficulty(sitting.protocol.difficulty),
            memory=self._memory,
            watched=watched,
        )
        drill = session.drill  # an attack's luck goes by how many came before it
        drill.attacks += [
            Attack(self.title, each.call, each.ticks, each.shots, each.passes, []) for each in block.attacks
        ]
        drill.board, drill.checksum = Tally(len(block.attacks), block.goals), self._checksum
        return session

    def note_attack(self, session: Session) -> None:
        """Call it at each whistle."""
        assert session.live and session.live.stretch
        place, attack = self.sitting.place, session.drill.attacks[-1]
        self.block.attacks.append(Outcome(attack.outcome, attack.ticks, attack.shots, attack.passes))
        self._stretches.setdefault(place, []).append(session.live.stretch)
        if self.sitting.attacks_left(place):
            self._memory, self._checksum = session.defenders.export_memory(), session.drill.checksum
        else:
            self._memory, self._checksum = None, 0

    def save(self, path: Path) -> None:
        layout = recording_file.LAYOUT
        parts = {sittings.MEMORY: msgspec.json.encode([self._memory, self._checksum])}
        for place, stretches in self._stretches.items():
            records = map(recording_file.record, stretches)
            parts[sittings.recording_name(place)] = b"".join([layout.header, *records, layout.finished])
        sittings.write(path, self.sitting, parts)

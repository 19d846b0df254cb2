"""Simulated participants, for a dry run. They play as simulated people do; having no opinions, they rate by lot."""

from functools import partial
from pathlib import Path
from random import Random
from zlib import crc32

import msgspec

from hockey.errors import InputError, listing
from hockey.game.recording.stretch import PHYSICS
from hockey.lab.workers import Progress, Runner, no_bar
from hockey.offense.people import KINDS, PEOPLE
from hockey.offense.people.fingers import LEVELS
from hockey.study import sitting as sittings
from hockey.study.proctor import Proctor
from hockey.study.protocol import BlindStudy
from hockey.study.sitting import Sitting

_CLASS = [f"{level}-{kind}" for level in LEVELS for kind in ("repeater", "opportunist", "varied")]
# Standard deviations, as shares of the scale: between people's usual ratings, and of one rating about the usual.
_LENIENCY, _WHIM = 0.15, 0.2


def dry_run(
    study: BlindStudy,
    participants: int,
    folder: Path,
    seed: int = 0,
    player: str | None = None,
    recorded: bool = False,
    progress: Progress = no_bar,
) -> None:
    """Write a sitting for each, on the cores of the `hockey.lab.workers` block that this is called in."""
    if player is not None and (player := player.lower()) not in PEOPLE:
        raise InputError(
            f'--attacker: "{player}" is no simulated person: give {listing(LEVELS, "or")}, a hyphen, '
            f"and {listing(KINDS, 'or')}"
        )
    tasks = [
        partial(_sit_and_save, folder.absolute(), study, number, seed, player, recorded)
        for number in range(1, participants + 1)
    ]
    Runner(progress).play({"sittings": tasks}, "Simulating")


def _sit_and_save(
    folder: Path, study: BlindStudy, participant: int, seed: int, player: str | None, recorded: bool
) -> None:
    proctor = sit(study, participant, seed, player, recorded)
    path = folder / proctor.sitting.file_name
    if recorded:
        proctor.save(path)
    else:
        sittings.write(path, proctor.sitting, {})


def sit(
    study: BlindStudy, participant: int, seed: int, player: str | None = None, recorded: bool = True
) -> Proctor:
    """A whole sitting by `player`, or by someone of any skill. Unless it is `recorded`, it is twice as fast."""
    protocol = study.protocol
    rng = Random(f"{seed}/{participant}")
    name = player or rng.choice(_CLASS)
    token = f"{crc32(msgspec.json.encode([protocol.name, protocol.names, seed, participant, name])):08x}"
    proctor = Proctor(study, sitting := Sitting.new(protocol, PHYSICS, participant, token, name))
    person, usual = PEOPLE[name](Random(rng.random())), rng.gauss(0.5, _LENIENCY)
    while not sitting.finished:
        place, block, play = sitting.place, proctor.block, proctor.play
        session = proctor.open_session(watched=recorded)
        while sitting.attacks_left(place):
            session.attack(play, person)
            proctor.note_attack(session)
        while sitting.questions_left(place):
            share = min(max(rng.gauss(usual, _WHIM), 0.0), 1.0)
            block.ratings.append(1 + round(share * (protocol.points - 1)))
    return proctor

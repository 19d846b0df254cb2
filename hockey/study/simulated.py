"""Simulated participants, for a dry run. They play as simulated people do; having no opinions, they rate by lot."""

from random import Random
from zlib import crc32

import msgspec

from hockey.errors import InputError, listing
from hockey.game.recording.stretch import PHYSICS
from hockey.offense.people import KINDS, PEOPLE
from hockey.offense.people.fingers import LEVELS
from hockey.study.proctor import Proctor
from hockey.study.protocol import BlindStudy
from hockey.study.sitting import Sitting

CLASS = [f"{level}-{kind}" for level in LEVELS for kind in ("repeater", "opportunist", "varied")]
# Standard deviations, as shares of the scale: between people's usual ratings, and of one rating about the usual.
_LENIENCY, _WHIM = 0.15, 0.2


def sit(
    study: BlindStudy, participant: int, seed: int, player: str | None = None, recorded: bool = True
) -> Proctor:
    """A whole sitting by `player`, or by one drawn from CLASS. Only one that is `recorded` can be saved."""
    protocol = study.protocol
    if player is not None and player.lower() not in PEOPLE:
        raise InputError(
            f'--attacker: "{player}" is no simulated person: give {listing(LEVELS, "or")}, a hyphen, '
            f"and {listing(KINDS, 'or')}"
        )
    rng = Random(f"{seed}/{participant}")
    name = player.lower() if player else rng.choice(CLASS)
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

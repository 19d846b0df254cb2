"""A recording's file: a record for each stretch, so that it can be written as play goes on."""

import struct
import zlib
from pathlib import Path
from typing import Annotated

from msgspec import Meta, msgpack

from hockey import files
from hockey.errors import InputError
from hockey.game.recording.stretch import Stretch
from hockey.journal import Layout

MAGIC = b"adaptive-hockey recording\n"
VERSION = 2
_VERSION = struct.Struct("<H")
_RECORD = struct.Struct("<II")  # the length and CRC-32 of what follows
_WHOLE = struct.Struct("<QI")  # the same in version 1, where all the stretches are one record


def record(stretch: Stretch | None) -> bytes:
    """None makes the record that ends a finished file."""
    body = msgpack.encode(stretch)
    return _RECORD.pack(len(body), zlib.crc32(body)) + body


LAYOUT = Layout(MAGIC + _VERSION.pack(VERSION), unfinished=b"", finished=record(None), limit=250_000_000)


def is_recording(path: files.PathLike) -> bool:
    try:
        if not Path(path).is_file():  # a look into a pipe would use up what it reads
            return False
        with Path(path).open("rb") as file:
            return file.read(len(MAGIC)) == MAGIC
    except OSError:
        return False


def decode(data: bytes, source: object) -> tuple[list[Stretch], bool]:
    """The stretches, and whether the file was finished."""
    if not data or not MAGIC.startswith(data[: len(MAGIC)]):
        raise InputError(f"{source}: not a recording: make one with --record")
    if len(data) < len(LAYOUT.header) + _WHOLE.size:
        raise InputError(f"{source}: cut short: only {len(data)} bytes are there")
    (version,), body = _VERSION.unpack_from(data, len(MAGIC)), memoryview(data)[len(LAYOUT.header) :]
    if version not in (1, VERSION):
        raise InputError(f"{source}: a recording of version {version}; this program reads 1 to {VERSION}")
    finished = version == 1 or data.endswith(LAYOUT.finished)
    try:
        if version == 1:
            return _whole(body, source), finished
        stretches = _records(body[: -len(LAYOUT.finished)] if finished else body, finished)
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(f"{source}: damaged: {error!s:.200}") from error
    if not stretches:
        raise InputError(f"{source}: cut short before the end of its first attack")
    return stretches, finished


def _records(body: memoryview, finished: bool) -> list[Stretch]:
    stretches: list[Stretch] = []
    decoder = msgpack.Decoder(Stretch)
    while len(body) >= _RECORD.size:
        length, crc = _RECORD.unpack_from(body)
        end = _RECORD.size + length
        if not length or len(body) < end or zlib.crc32(body[_RECORD.size : end]) != crc:
            # A last record may be torn off, or end in the zeros that a power cut leaves.
            if length and any(body[end:]):
                raise ValueError(f"the checksum of stretch {len(stretches) + 1:,} does not match")
            break
        stretches.append(decoder.decode(body[_RECORD.size : end]))
        body = body[end:]
    if finished and body:
        raise ValueError(f"the length or checksum of stretch {len(stretches) + 1:,} does not match")
    return stretches


def _whole(body: memoryview, source: object) -> list[Stretch]:
    (length, crc), body = _WHOLE.unpack_from(body), body[_WHOLE.size :]
    if len(body) < length:
        raise InputError(f"{source}: cut short: the last {length - len(body):,} bytes are missing")
    if zlib.crc32(body) != crc:
        raise ValueError("its checksum does not match")
    stretches: list[Stretch] = msgpack.decode(body, type=Annotated[list[Stretch], Meta(min_length=1)])
    return stretches

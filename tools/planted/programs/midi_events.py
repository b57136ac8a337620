"""Decodes a standard MIDI file, and prints its header and the events of each track."""

import io

import mido

# The library lets the last one through, for a meta event that is too short.
REJECTIONS = (OSError, EOFError, ValueError, mido.KeySignatureError, IndexError)


def solve(data: bytes) -> str:
    song = mido.MidiFile(file=io.BytesIO(data))
    lines = [f"format {song.type}, {song.ticks_per_beat} ticks a beat"]
    for number, track in enumerate(song.tracks, 1):
        lines += [f"track {number}", *map(ascii, track)]
    return "".join(f"{line}\n" for line in lines)

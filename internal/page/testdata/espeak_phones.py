"""Prints when espeak-ng itself says that each phone of a text begins: `seconds name` lines."""

import ctypes
import sys
from typing import Any

SYNCHRONOUS, PHONEME_EVENTS, PHONEME, UTF8 = 2, 1, 7, 1


class Event(ctypes.Structure):
    _fields_ = (
        ("type", ctypes.c_int),
        ("identifier", ctypes.c_uint),
        ("text_position", ctypes.c_int),
        ("length", ctypes.c_int),
        ("audio_position", ctypes.c_int),
        ("sample", ctypes.c_int),
        ("user_data", ctypes.c_void_p),
        ("name", ctypes.c_char * 8),
    )


phones: list[tuple[float, str]] = []
samples: list[int] = []


def receive(wave: Any, count: int, events: Any) -> int:
    samples.extend(wave[:count])
    i = 0
    while events[i].type:
        if events[i].type == PHONEME:
            phones.append((events[i].audio_position / 1000, events[i].name.decode()))
        i += 1
    return 0


espeak = ctypes.CDLL("libespeak-ng.so.1")
rate = espeak.espeak_Initialize(SYNCHRONOUS, 0, None, PHONEME_EVENTS)
callback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.POINTER(ctypes.c_short), ctypes.c_int, ctypes.POINTER(Event))(receive)
espeak.espeak_SetSynthCallback(callback)
espeak.espeak_SetVoiceByName(b"sk")
text = sys.stdin.buffer.read() + b"\0"
espeak.espeak_Synth(text, ctypes.c_size_t(len(text)), 0, 0, 0, UTF8, None, None)
# Povel plays a reply from its first sound.
first = next(i for i, sample in enumerate(samples) if abs(sample) > 65) / rate
for start, name in phones:
    print(f"{start - first:.3f} {name}")

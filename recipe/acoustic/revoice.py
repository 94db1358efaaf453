"""Makes new speakers out of recorded ones, by moving pitch and formants independently."""

import numpy as np
import parselmouth

from . import audio
from .manifest import Recordings, Utterance

LOWEST_PITCH, HIGHEST_PITCH = 65, 500  # Hz
HIGHEST_MALE_PITCH = 160


def revoice(utterances: list[Utterance]) -> Recordings:
    """Yield each utterance in another voice: men become women, and women either."""
    random = np.random.default_rng(0)
    for utterance in utterances:
        sound = parselmouth.Sound(audio.read(utterance.file).astype(np.float64), audio.RATE)
        pitch = sound.to_pitch(0.02, LOWEST_PITCH, HIGHEST_PITCH)
        voiced = pitch.selected_array["frequency"][pitch.selected_array["frequency"] > 0]
        if len(voiced) == 0:
            continue
        if np.median(voiced) < HIGHEST_MALE_PITCH:
            formants, median = random.uniform(1.08, 1.22), random.uniform(160, 260)
        elif random.random() < 0.5:
            formants, median = random.uniform(0.82, 0.95), random.uniform(90, 140)
        else:
            formants, median = random.uniform(0.95, 1.05), random.uniform(160, 240)
        # A wider range can take a stray low pitch below zero, and then Praat never returns.
        melody_range = random.uniform(0.7, 1.1)
        changed = parselmouth.praat.call([sound, pitch], "Change gender", formants, median, melody_range, 1.0)
        yield utterance, changed.values[0].astype(np.float32)

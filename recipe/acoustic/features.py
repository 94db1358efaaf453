"""Whisper's log-mel features, cut into chunks and freed of the recording's level.

asr/network/features.go computes the same.
"""

from typing import TypeAlias

import numpy as np
import scipy.fft
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from .audio import RATE, Samples

WINDOW, HOP, BANDS = 400, 160, 80
BINS = WINDOW // 2 + 1
CHUNK = 12  # network frames, of two hops each
CHUNK_HOPS = 2 * CHUNK
CONTEXT = 2  # spectra before a chunk that its convolutions read; they also read one after it
CHUNK_SPECTRA = CONTEXT + CHUNK_HOPS + 1
TAIL = 3  # frames after the audio's end, in which the network can finish a clipped last phone

# Levels are powers of ten.
LEVEL_FIRST_BAND = 8  # about 300 Hz: the rumble below must not set the level
LEVEL_DECAY = 0.1  # per chunk
LOWEST_LEVEL = -7.0
RANGE = 7.0

HERTZ = np.fft.rfftfreq(WINDOW, 1 / RATE)
_HANN = np.hanning(WINDOW + 1)[:-1].astype(np.float32)

Spectra: TypeAlias = NDArray[np.complex64]
Features: TypeAlias = NDArray[np.float32]


def _mel_filters() -> Features:
    """Slaney's filters: 15 linear mels to 1 kHz, logarithmic above, each of unit area."""
    log_step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2000) / log_step, BANDS + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp((mels - 15) * log_step))
    triangles = [np.interp(HERTZ, edges[i : i + 3], [0, 2 / (edges[i + 2] - edges[i]), 0]) for i in range(BANDS)]
    return np.array(triangles, np.float32).T


_MEL_FILTERS = _mel_filters()


def frame_count(samples: int, hop: int = HOP) -> int:
    """Return how many frames the network gives for audio of this length."""
    return -(-samples // (2 * hop)) + TAIL


def spectra(samples: Samples, hop: int = HOP) -> Spectra:
    """Return the spectra of whole chunks, padded with silence. Another hop changes the tempo."""
    chunk_count = -(-frame_count(len(samples), hop) // CHUNK)
    padded = np.zeros((CONTEXT + chunk_count * CHUNK_HOPS) * hop + WINDOW, np.float32)
    padded[CONTEXT * hop + WINDOW // 2 :][: len(samples)] = samples
    return np.asarray(scipy.fft.rfft(sliding_window_view(padded, WINDOW)[::hop] * _HANN))


def power(spectrum: Spectra) -> Features:
    """Return the squared magnitudes."""
    return np.asarray(spectrum.real**2 + spectrum.imag**2)


def chunks(powers: Features) -> Features:
    """Turn power spectra into [chunk, spectrum, band], each chunk relative to the loudest sound of late."""
    log_mel = np.log10(powers @ _MEL_FILTERS + np.float32(1e-14))
    cut = sliding_window_view(log_mel, CHUNK_SPECTRA, axis=0)[::CHUNK_HOPS].transpose(0, 2, 1)
    peaks = np.maximum(cut[:, :, LEVEL_FIRST_BAND:].max(axis=(1, 2)), LOWEST_LEVEL)
    decayed = LEVEL_DECAY * np.arange(len(cut), dtype=np.float32)
    levels = np.maximum.accumulate(peaks + decayed) - decayed
    # The scale and offset give the values Whisper saw in ordinary speech.
    return np.asarray(np.maximum(cut - levels[:, None, None], -RANGE) / 4 + 1.1)

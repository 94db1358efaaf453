"""Reads any recording as 16 kHz mono, and writes FLAC."""

import subprocess
from pathlib import Path
from typing import TypeAlias

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

RATE = 16000
Samples: TypeAlias = NDArray[np.float32]


def read(path: Path) -> Samples:
    """Decode a file; what libsndfile does not know goes through ffmpeg."""
    try:
        samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
    except soundfile.LibsndfileError:
        command = ["ffmpeg", "-v", "error", "-i", str(path), "-ac", "1", "-ar", str(RATE), "-f", "f32le", "-"]
        return np.frombuffer(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout, np.float32)
    return resample(samples.mean(axis=1), rate)


def resample(samples: Samples, rate: float) -> Samples:
    """Convert from the given rate to RATE."""
    return samples if rate == RATE else np.asarray(soxr.resample(samples, rate, RATE, "MQ"))


def write(path: Path, samples: Samples) -> None:
    """Write 16-bit audio, turned down if it would clip."""
    path.parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(path, samples / max(1.0, float(np.abs(samples).max())), RATE, "PCM_16")

"""Turns a clean recording into another speaker in another car, heard through another microphone."""

from pathlib import Path

import numpy as np
import scipy.signal
from numpy.random import Generator

from . import audio, features, noise
from .audio import RATE, Samples
from .features import BINS, HERTZ, HOP, Features, Spectra

NOISE_SECONDS = 16  # longer than nearly every utterance
_IN_BAND = (noise.SPEECH_BAND[0] <= HERTZ) & (noise.SPEECH_BAND[1] >= HERTZ)


class Augmenter:
    """Holds a stock of noise spectra, and mixes in the spectral domain, which is cheap."""

    def __init__(self, random: Generator, talk: list[Path], music: list[Path]) -> None:
        self._random = random
        length = NOISE_SECONDS * RATE
        self._cabin = [_stock(noise.cabin(random, length)) for _ in range(70)]
        self._other = [_stock(noise.other(random, length)) for _ in range(35)]
        self._other += [_stock(self._transpose(tune, length)) for tune in map(audio.read, music) for _ in range(2)]
        self._babble = [_stock(self._crowd(talk, length)) for _ in range(8)]

    def speech(self, clean: Samples) -> tuple[Features, int]:
        """Return the features of a changed utterance, and its number of frames."""
        random = self._random
        warp = np.exp(random.triangular(-0.15, 0, 0.15))
        samples = audio.resample(self._trim(clean), round(160 * warp) * 100)
        samples = self._overdrive(self._reverberate(self._stress(samples)))
        before, after = (int(RATE * self._pause()) for _ in range(2))
        hop = round(HOP * self._tempo(len(clean) / RATE) / warp)
        voice = features.spectra(np.pad(samples, (before, after)), hop) * self._colour(0.45)
        voice /= np.sqrt(features.power(voice)[:, _IN_BAND].sum() * hop / len(samples)) + 1e-9
        frames = features.frame_count(before + len(samples) + after, hop)
        return self._record(voice + self._background(len(voice)), frames), frames

    def no_speech(self) -> tuple[Features, int]:
        """Return the features of noise or music alone, and its number of frames."""
        chunk_count = int(self._random.integers(2, 12))
        stock = self._cabin if self._random.random() < 0.3 else self._other
        sound = self._excerpt(stock, features.CONTEXT + chunk_count * features.CHUNK_HOPS + 1)
        if self._random.random() < 0.3:
            sound[: self._random.integers(len(sound))] *= 10 ** self._random.uniform(-4, -1)
        frames = chunk_count * features.CHUNK - int(self._random.integers(features.CHUNK))
        return self._record(sound, frames), frames

    def _tempo(self, seconds: float) -> float:
        """People speak single words far more slowly than sentences."""
        deliberate = self._random.random() < (0.35 if seconds < 1.6 else 0.05)
        return float(np.exp(self._random.uniform(-0.65, -0.2) if deliberate else self._random.uniform(-0.22, 0.2)))

    def _pause(self) -> float:
        return float(self._random.choice([0, 0.15, 0.3, 1.2], p=[0.25, 0.4, 0.27, 0.08]) * self._random.random())

    def _trim(self, samples: Samples) -> Samples:
        if self._random.random() < 0.3:
            return samples
        loud = np.flatnonzero(np.abs(samples) >= 0.01 * np.abs(samples).max())
        return samples[max(0, loud[0] - HOP) : loud[-1] + HOP]

    def _stress(self, samples: Samples) -> Samples:
        """Synthetic voices keep one loudness; people stress some syllables and trail off at the end."""
        if self._random.random() < 0.35:
            return samples
        syllables = 2 + 5 * len(samples) // RATE
        decibels = self._random.normal(0, 2.5, syllables) + np.linspace(0, self._random.uniform(-11, 1), syllables)
        decibels[-1] -= self._random.uniform(0, 8)
        gains = np.interp(np.arange(len(samples)), np.linspace(0, len(samples), syllables), 10 ** (decibels / 20))
        return samples * gains.astype(np.float32)

    def _reverberate(self, samples: Samples) -> Samples:
        if self._random.random() < 0.55:
            return samples
        in_cabin = self._random.random() < 0.65
        length = int(RATE * (self._random.uniform(0.04, 0.15) if in_cabin else self._random.uniform(0.15, 0.6)))
        response = self._random.standard_normal(length) * 10 ** np.linspace(0, -3, length)
        response *= 10 ** self._random.uniform(-0.8, 0.3 if in_cabin else -0.1) / np.linalg.norm(response)
        response[0] = 1
        return np.asarray(scipy.signal.fftconvolve(samples, response.astype(np.float32))[: len(samples) + length // 4])

    def _overdrive(self, samples: Samples) -> Samples:
        if self._random.random() < 0.95:
            return samples
        limit = np.abs(samples).max() * np.float32(self._random.uniform(0.15, 0.7))
        return np.asarray(np.clip(samples, -limit, limit))

    def _colour(self, depth: float) -> Features:
        """Return a random smooth frequency response."""
        knots = int(self._random.integers(3, 14))
        gains = self._random.normal(0, depth, knots) + np.linspace(-1, 1, knots) * self._random.normal(0, depth)
        return np.exp(np.interp(np.log(HERTZ + 300), np.linspace(5.7, 9, knots), gains)).astype(np.float32)

    def _background(self, count: int) -> Spectra:
        """Return noise for speech of unit power."""
        mix = np.zeros((count, BINS), np.complex64)
        for stock, chance, snr_range in [
            (self._cabin, 0.6, (-2, 15)),
            (self._other, 0.15, (3, 25)),
            (self._babble, 0.07, (8, 25)),
            (self._cabin, 0.6, (25, 55)),
        ]:
            if self._random.random() < chance:
                mix += self._excerpt(stock, count) * 10 ** (-self._random.uniform(*snr_range) / 20)
        return mix

    def _excerpt(self, stock: list[Spectra], count: int) -> Spectra:
        sound = stock[self._random.integers(len(stock))]
        start = self._random.integers(max(1, len(sound) - count))
        excerpt = sound.take(np.arange(start, start + count), axis=0, mode="wrap") * self._colour(0.35)
        return np.asarray(excerpt / (np.sqrt(features.power(excerpt)[:, _IN_BAND].sum() / count) + 1e-9))

    def _record(self, sound: Spectra, frames: int) -> Features:
        """Apply the microphone's bandwidth and gain, end the recording, and hide a few bands."""
        random = self._random
        response = np.full(BINS, 10 ** random.uniform(-2.5, 3))
        if random.random() < 0.3:
            response /= 1 + (random.uniform(60, 350) / (HERTZ + 1)) ** 4
        if random.random() < 0.25:
            response /= 1 + (HERTZ / random.choice([3600, random.uniform(4000, 7800)])) ** random.uniform(10, 80)
        powers = features.power(sound) * response.astype(np.float32)
        if random.random() < 0.7:
            powers[: features.CONTEXT - 1] = 0
            powers[features.CONTEXT + 2 * (frames - features.TAIL) + 1 :] = 0
        chunks = features.chunks(powers)
        for start in random.integers(0, features.BANDS, random.integers(0, 3)):
            hidden = chunks[:, :, start : start + random.integers(1, 9)]
            hidden[:] = hidden.mean()
        return chunks

    def _transpose(self, tune: Samples, length: int) -> Samples:
        excerpt = np.resize(np.roll(tune, self._random.integers(len(tune))), length)
        return audio.resample(excerpt, RATE * 2 ** self._random.uniform(-0.7, 0.5))

    def _crowd(self, talk: list[Path], length: int) -> Samples:
        mix = np.zeros(length, np.float32)
        for index in self._random.integers(len(talk), size=50):
            voice = audio.read(talk[index])[:length]
            mix += np.roll(
                np.pad(voice / (voice.std() + 1e-9), (0, length - len(voice))), self._random.integers(length)
            )
        return mix


def _stock(samples: Samples) -> Spectra:
    return features.spectra(samples)[2 * features.CONTEXT : len(samples) // HOP]

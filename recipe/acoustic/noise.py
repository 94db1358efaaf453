"""Made-up sounds of a car: engine, road, wind, fan, knocks, beeps and music."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from .audio import RATE, Samples

SPEECH_BAND = (300, 3400)  # Hz; the band in which signal-to-noise ratios are measured

Signal: TypeAlias = NDArray[np.float64]


def cabin(random: Generator, length: int) -> Samples:
    """Return road noise mixed with some of the other things a moving car does."""
    mix = _unit(_road(random, length))
    for source, chance in [(_engine, 0.5), (_wind, 0.4), (_fan, 0.4), (_knocks, 0.35), (_whine, 0.3)]:
        if random.random() < chance:
            mix += _unit(source(random, length)) * 10 ** random.uniform(-0.9, 0.2)
    return mix.astype(np.float32)


def other(random: Generator, length: int) -> Samples:
    """Return one sound on its own."""
    sources: list[Callable[[Generator, int], Signal]] = [_fan, _fan, _wind, _engine, _knocks, _notes, _notes]
    return _unit(sources[random.integers(len(sources))](random, length)).astype(np.float32)


def band_power(signal: Signal | Samples) -> float:
    """Return the mean power within the speech band."""
    hertz = np.fft.rfftfreq(len(signal), 1 / RATE)
    in_band = np.fft.rfft(signal)[(hertz >= SPEECH_BAND[0]) & (hertz <= SPEECH_BAND[1])]
    return float(2 * np.sum(np.abs(in_band) ** 2) / len(signal) ** 2)


def _unit(signal: Signal) -> Signal:
    return signal / float(np.sqrt(band_power(signal)) + 1e-12)


def _wander(random: Generator, length: int, turns: float) -> Signal:
    """Return a random curve of about unit size with the given number of turns."""
    points = random.standard_normal(int(turns) + 2)
    return np.interp(np.linspace(0, len(points) - 1, length), np.arange(len(points)), points)


def _coloured(random: Generator, length: int, corner: float, order: float) -> Signal:
    """Return noise that falls by 6 dB times order per octave above the corner, with random resonances."""
    hertz = np.fft.rfftfreq(length, 1 / RATE)
    resonances = np.interp(np.log(hertz + 50), np.linspace(4, 9, 20), random.normal(0, 0.3, 20))
    shape = (1 + (hertz / corner) ** 2) ** (-order / 2) * np.exp(resonances)
    return np.fft.irfft(np.fft.rfft(random.standard_normal(length)) * shape, length)


def _road(random: Generator, length: int) -> Signal:
    rumble = _coloured(random, length, random.uniform(30, 300), random.uniform(0.8, 2.4))
    tyres = _coloured(random, length, random.uniform(700, 1400), random.uniform(1.5, 4))
    surface = np.exp(random.uniform(0, 0.3) * _wander(random, length, random.uniform(0.3, 4) * length / RATE))
    return (_unit(rumble) + random.uniform(0, 1) * _unit(tyres)) * surface


def _wind(random: Generator, length: int) -> Signal:
    gusts = np.exp(0.6 * _wander(random, length, random.uniform(1, 10) * length / RATE))
    return _coloured(random, length, random.uniform(100, 2500), random.uniform(0.7, 2)) * gusts


def _fan(random: Generator, length: int) -> Signal:
    return _coloured(random, length, random.uniform(300, 6000), random.uniform(0, 1.2))


def _phase(random: Generator, length: int, hertz: float) -> Signal:
    return 2 * np.pi * np.cumsum(hertz * np.exp(0.15 * _wander(random, length, 0.4 * length / RATE))) / RATE


def _engine(random: Generator, length: int) -> Signal:
    phase, fall = _phase(random, length, random.uniform(20, 110)), random.uniform(0.7, 1.8)
    return np.asarray(sum(random.random() * k**-fall * np.sin(k * phase + k * k) for k in range(1, 25)))


def _whine(random: Generator, length: int) -> Signal:
    return np.sin(_phase(random, length, random.uniform(400, 2400)))


def _knocks(random: Generator, length: int) -> Signal:
    """Return bumps, rattles and the indicator's ticks."""
    envelope = np.zeros(length)
    for start in random.integers(0, length, int(random.uniform(0.5, 4) * length / RATE) + 1):
        decay = np.exp(-np.arange(min(length - start, RATE // 3)) / (RATE * 10 ** random.uniform(-2.7, -1.2)))
        envelope[start : start + len(decay)] += random.random() * decay
    return _coloured(random, length, 10 ** random.uniform(2, 3.7), random.uniform(0.5, 2)) * envelope


def _notes(random: Generator, length: int) -> Signal:
    """Return tunes, chords and beeps."""
    tune = np.zeros(length)
    beat, decay = int(RATE * random.uniform(0.12, 0.8)), max(0, random.uniform(-4, 8))
    timbre, vibrato = random.random(random.integers(1, 14)), max(0, random.uniform(-4e-4, 6e-4))
    for start in range(0, length, beat):
        seconds = np.arange(min(length - start, beat * int(random.integers(1, 3)))) / RATE
        for note in random.integers(0, 42, random.integers(start == 0, 4)):
            hertz = 110 * 2 ** (note / 12)
            phase = 2 * np.pi * hertz * (seconds + vibrato * np.sin(35 * seconds))
            tone = sum(strength * np.sin(k * phase) / k for k, strength in enumerate(timbre, 1))
            tune[start : start + len(seconds)] += tone * np.exp(-decay * seconds)
    return tune

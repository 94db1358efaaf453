"""Lays utterances end to end in batches of one fixed size, so that nothing is spent on padding."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from . import audio, features
from .augment import Augmenter
from .manifest import Utterance
from .network import HISTORY, attention_mask

BATCH_CHUNKS = 128  # 31 s
NO_SPEECH_SHARE = 0.06


@dataclass(frozen=True)
class Example:
    """The features of one utterance, and what was said."""

    chunks: features.Features
    frames: int
    phones: list[str]
    language: str


class Batch:
    """Examples as the network takes them, padded to at least the given number of chunks."""

    def __init__(self, examples: list[Example], size: int = 0) -> None:
        self.examples = examples
        counts = [len(example.chunks) for example in examples]
        padding = max(size - sum(counts), -sum(counts) % HISTORY)
        joined = np.concatenate([example.chunks for example in examples])
        self.chunks = torch.from_numpy(np.pad(joined, ((0, padding), (0, 0), (0, 0))))
        self.chunk_numbers = torch.cat([torch.arange(count) for count in [*counts, padding]])
        self._sizes = [count * features.CHUNK for count in [*counts, padding]]

    def mask(self) -> Tensor:
        """Return the attention mask."""
        return attention_mask(self.chunk_numbers)

    def split(self, frames: Tensor) -> list[Tensor]:
        """Cut the network's output into each example's frames."""
        return [part[: example.frames] for example, part in zip(self.examples, frames.split(self._sizes), strict=False)]


def unchanged(samples: audio.Samples, phones: list[str]) -> Example:
    """Return a recording as the product would hear it."""
    chunks = features.chunks(features.power(features.spectra(samples)))
    return Example(chunks, features.frame_count(len(samples)), phones, "sk")


def endless(utterances: list[Utterance], weights: list[float], augmenter: Augmenter) -> Iterator[Batch]:
    """Yield full batches of augmented utterances, drawn in proportion to their weights."""
    random = np.random.default_rng()
    cumulative = np.cumsum(weights) / np.sum(weights)

    def draw() -> Example:
        if random.random() < NO_SPEECH_SHARE:
            return Example(*augmenter.no_speech(), [], "sk")
        utterance = utterances[min(int(np.searchsorted(cumulative, random.random())), len(utterances) - 1)]
        return Example(*augmenter.speech(audio.read(utterance.file)), utterance.phones, utterance.language)

    waiting: list[Example] = []
    while True:
        waiting += [draw() for _ in range(30 - len(waiting))]
        taken, left, room = [], [], BATCH_CHUNKS
        for example in waiting:
            if len(example.chunks) <= room:
                taken.append(example)
                room -= len(example.chunks)
            else:
                left.append(example)
        waiting = left
        yield Batch(taken, BATCH_CHUNKS)

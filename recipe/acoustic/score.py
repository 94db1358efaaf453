"""Phone error rates of the best path, with no lexicon or language model."""

import itertools

import numpy as np
import torch
from torch import Tensor

from . import audio, noise, phones
from .batches import Batch, Example, unchanged
from .manifest import Utterance
from .network import Network

DRIVING_SNR = 5  # dB


def examples(utterances: list[Utterance], cabin: audio.Samples | None = None) -> list[Example]:
    """Return the utterances in quiet, or while driving if a cabin's noise is given."""
    random = np.random.default_rng(0)
    result = []
    for utterance in utterances:
        samples = audio.read(utterance.file)
        if cabin is not None:
            excerpt = np.resize(np.roll(cabin, random.integers(len(cabin))), len(samples))
            gain = (noise.band_power(samples) / noise.band_power(excerpt)) ** 0.5 * 10 ** (-DRIVING_SNR / 20)
            samples = samples + gain * excerpt
        result.append(unchanged(samples, utterance.phones))
    return result


@torch.no_grad()
def log_probs(network: Network, group: list[Example]) -> list[Tensor]:
    """Return each example's [frame, Slovak phone] log probabilities."""
    batch = Batch(group)
    logits = network.head(network(batch.chunks, batch.mask())).float()
    return batch.split(logits[:, : len(phones.SLOVAK)].log_softmax(-1))


def phone_error_rate(network: Network, test: list[Example]) -> float:
    """Return the edits needed per phone said."""
    errors = 0
    for start in range(0, len(test), 8):
        group = test[start : start + 8]
        for example, scores in zip(group, log_probs(network, group), strict=True):
            heard = [phones.SLOVAK[i] for i, _ in itertools.groupby(scores.argmax(-1).tolist()) if i]
            errors += _edit_distance(example.phones, heard)
    return errors / sum(len(example.phones) for example in test)


def _edit_distance(said: list[str], heard: list[str]) -> int:
    row = list(range(len(heard) + 1))
    for i, a in enumerate(said, 1):
        previous, row = row, [i]
        for j, b in enumerate(heard):
            row.append(min(previous[j] + (a != b), previous[j + 1] + 1, row[j] + 1))
    return row[-1]

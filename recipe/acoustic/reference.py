"""Writes what PyTorch makes of one utterance, for the Go tests to compare with."""

from pathlib import Path

import numpy as np

from . import batches, export, score, synthesis
from .network import Network


def write(network: Network, folder: Path) -> None:
    """Write the samples and the log probabilities as raw little-endian float32."""
    _, clean = next(synthesis.espeak(["zapni kúrenie vzadu"]))
    samples = (clean + np.random.default_rng(0).normal(0, 0.01, len(clean))).astype("<f4")
    log_probs = score.log_probs(export.rounded(network), [batches.unchanged(samples, [])])[0]
    folder.mkdir(exist_ok=True)
    samples.tofile(folder / "speech.f32")
    log_probs.numpy().astype("<f4").tofile(folder / "logprobs.f32")

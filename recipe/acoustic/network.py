"""Whisper-tiny's encoder, made to stream. asr/network/encoder.go computes the same.

A frame attends to its own chunk and to HISTORY chunks before it. Whisper's absolute positions are
replaced by a learnt bias for each distance, so that audio may be of any length.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from . import phones
from .features import BANDS, CHUNK

WIDTH, HEADS, LAYERS, HIDDEN = 384, 6, 4, 1536
HISTORY = 4
BLOCK = HISTORY * CHUNK  # frames; attention is computed for a block against itself and the one before
FARTHEST_BACK = BLOCK + CHUNK - 1
DISTANCES = FARTHEST_BACK + CHUNK
# Where each query and key of a block find their bias. Pairs out of range are masked anyway.
BIAS_INDEX = (torch.arange(-BLOCK, BLOCK) - torch.arange(BLOCK)[:, None] + FARTHEST_BACK).clamp(0, DISTANCES - 1)


class Layer(nn.Module):
    """One transformer layer."""

    def __init__(self) -> None:
        super().__init__()
        self.attention_norm = nn.LayerNorm(WIDTH)
        self.query_key_value = nn.Linear(WIDTH, 3 * WIDTH)
        self.distance_bias = nn.Parameter(torch.zeros(HEADS, DISTANCES))
        self.merge = nn.Linear(WIDTH, WIDTH)
        self.feed_norm = nn.LayerNorm(WIDTH)
        self.expand = nn.Linear(WIDTH, HIDDEN)
        self.contract = nn.Linear(HIDDEN, WIDTH)

    def scores_and_values(self, x: Tensor) -> tuple[Tensor, Tensor]:
        """Return [block, head, query, key] scores before the softmax, and the keys' values."""
        projected = self.query_key_value(self.attention_norm(x))
        query, key, value = projected.view(-1, BLOCK, 3, HEADS, WIDTH // HEADS).permute(2, 0, 3, 1, 4)
        key, value = (torch.cat([t.roll(1, 0), t], dim=2) for t in (key, value))
        return (query @ key.mT).float() * (WIDTH // HEADS) ** -0.5 + self.distance_bias[:, BIAS_INDEX], value

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        """Transform [frame, WIDTH]."""
        scores, value = self.scores_and_values(x)
        attended = (scores + mask).softmax(-1).to(value.dtype) @ value
        x = x + self.merge(attended.transpose(1, 2).reshape(-1, WIDTH))
        return x + self.contract(functional.gelu(self.expand(self.feed_norm(x))))


class Network(nn.Module):
    """Chunks of features to phone logits."""

    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Linear(3 * BANDS, WIDTH)
        self.second = nn.Linear(3 * WIDTH, WIDTH)
        self.position = nn.Parameter(torch.zeros(WIDTH))
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))
        self.norm = nn.LayerNorm(WIDTH)
        self.head = nn.Linear(WIDTH, len(phones.ALL))

    def convolve(self, chunks: Tensor) -> Tensor:
        """Apply the two convolutions, written as products with three neighbouring rows."""
        x = functional.gelu(self.first(torch.cat([chunks[:, :-2], chunks[:, 1:-1], chunks[:, 2:]], dim=2)))
        x = functional.gelu(self.second(torch.cat([x[:, :-2:2], x[:, 1:-1:2], x[:, 2::2]], dim=2)))
        return x.reshape(-1, WIDTH)

    def forward(self, chunks: Tensor, mask: Tensor) -> Tensor:
        """Encode utterances laid end to end, in a whole number of blocks, to [frame, WIDTH]."""
        x = self.convolve(chunks) + self.position
        for layer in self.layers:
            x = layer(x, mask)
        return self.norm(x)


def attention_mask(chunk_numbers: Tensor) -> Tensor:
    """Return the mask that keeps utterances apart, given each chunk's number within its own."""
    back = (torch.arange(BLOCK) // CHUNK + HISTORY)[:, None] - torch.arange(2 * BLOCK) // CHUNK
    reach = chunk_numbers.clamp(max=HISTORY).repeat_interleave(CHUNK).view(-1, 1, BLOCK, 1)
    return torch.where((back >= 0) & (back <= reach), 0.0, -1e9)

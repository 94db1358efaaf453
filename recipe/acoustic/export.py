"""Writes the weights in the format that asr/network/weights.go describes and reads."""

import copy
import struct
from collections.abc import Iterator
from pathlib import Path

import torch
from torch import Tensor, nn

from . import phones
from .network import Network

MAGIC, VERSION = b"POVELNET", 1


@torch.no_grad()
def export(network: Network, path: Path) -> None:
    """Write the network with its matrices in int8."""
    unfinished = path.with_suffix(".part")
    unfinished.write_bytes(b"".join(_sections(network)))
    unfinished.replace(path)


@torch.no_grad()
def rounded(network: Network) -> Network:
    """Return a copy with the precision that export keeps."""
    result = copy.deepcopy(network)
    for module in result.modules():
        if isinstance(module, nn.Linear):
            module.weight.copy_(torch.mul(*_quantise(module.weight)))
    return result


def _sections(network: Network) -> Iterator[bytes]:
    names = " ".join(phones.SLOVAK).encode()
    yield MAGIC + struct.pack("<II", VERSION, len(names)) + names
    yield _linear(network.first) + _linear(network.second) + _floats(network.position)
    for layer in network.layers:
        yield _norm(layer.attention_norm) + _linear(layer.query_key_value) + _floats(layer.distance_bias)
        yield _linear(layer.merge) + _norm(layer.feed_norm) + _linear(layer.expand) + _linear(layer.contract)
    yield _norm(network.norm) + _linear(network.head, len(phones.SLOVAK))


def _floats(values: Tensor) -> bytes:
    return bytes(values.detach().numpy().astype("<f4").tobytes())


def _norm(norm: nn.LayerNorm) -> bytes:
    return _floats(norm.weight) + _floats(norm.bias)


def _linear(linear: nn.Linear, rows: int | None = None) -> bytes:
    levels, scale = _quantise(linear.weight[:rows])
    return bytes(levels.numpy().tobytes()) + _floats(scale) + _floats(linear.bias[:rows])


def _quantise(weight: Tensor) -> tuple[Tensor, Tensor]:
    scale = weight.abs().amax(dim=1, keepdim=True).clamp(min=1e-12) / 127
    return (weight / scale).round().to(torch.int8), scale

"""Starts the network from Whisper's weights."""

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor

from .batches import Batch
from .features import CHUNK
from .network import BIAS_INDEX, DISTANCES, HEADS, LAYERS, WIDTH, Network

_LAYER_PARTS = {
    "attention_norm": "self_attn_layer_norm",
    "merge": "self_attn.out_proj",
    "feed_norm": "final_layer_norm",
    "expand": "fc1",
    "contract": "fc2",
}


def pretrained(name: str, sample: Batch) -> Network:
    """Load the encoder of whisper-tiny, or of a fine-tuned copy, by its hub name."""
    stored = load_file(hf_hub_download(name, "model.safetensors"))
    encoder = {key.removeprefix("model.encoder."): value.float() for key, value in stored.items()}
    network = Network()
    network.load_state_dict(network.state_dict() | _renamed(encoder))
    _imitate_positions(network, encoder["embed_positions.weight"], sample)
    return network


def _renamed(encoder: dict[str, Tensor]) -> dict[str, Tensor]:
    state = {}
    for kind in ("weight", "bias"):
        state[f"norm.{kind}"] = encoder[f"layer_norm.{kind}"]
        for ours, theirs in (("first", "conv1"), ("second", "conv2")):
            value = encoder[f"{theirs}.{kind}"]
            state[f"{ours}.{kind}"] = value.mT.flatten(1) if kind == "weight" else value
        for i in range(LAYERS):
            for ours, theirs in _LAYER_PARTS.items():
                state[f"layers.{i}.{ours}.{kind}"] = encoder[f"layers.{i}.{theirs}.{kind}"]
            # Whisper's keys have no bias.
            parts = [encoder.get(f"layers.{i}.self_attn.{p}_proj.{kind}", torch.zeros(WIDTH)) for p in "qkv"]
            state[f"layers.{i}.query_key_value.{kind}"] = torch.cat(parts)
    return state


@torch.no_grad()
def _imitate_positions(network: Network, positions: Tensor, sample: Batch) -> None:
    """Set each distance bias to what absolute positions add to the scores on average."""
    network.position.copy_(positions[:300].mean(0))
    convolved = network.convolve(sample.chunks)
    frame_numbers = (sample.chunk_numbers[:, None] * CHUNK + torch.arange(CHUNK)).flatten()
    original, ours = convolved + positions[frame_numbers], convolved + network.position
    mask = sample.mask()
    allowed = (mask[:, 0] == 0).float()
    pairs = torch.zeros(DISTANCES).index_add(0, BIAS_INDEX.flatten(), allowed.sum(0).flatten())
    for layer in network.layers:
        lost = (layer.scores_and_values(original)[0] - layer.scores_and_values(ours)[0]) * allowed[:, None]
        bias = torch.zeros(HEADS, DISTANCES).index_add(1, BIAS_INDEX.flatten(), lost.sum(0).flatten(1)) / pairs
        original = layer(original, mask)
        layer.distance_bias.copy_(bias - bias.mean(1, keepdim=True))
        ours = layer(ours, mask)

"""Convert a wav2vec2 checkpoint, or another CTC model of its family, into a folder that `povel --am` takes."""

import argparse
import json
import logging
import sys
import tempfile
from pathlib import Path

import torch
from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer
from torch import Tensor, nn
from transformers import AutoFeatureExtractor, AutoModelForCTC, Wav2Vec2CTCTokenizer

RATE = 16000


class StridedProduct(nn.Module):
    """A convolution as a matrix product, which ONNX Runtime does much faster in int8."""

    def __init__(self, conv: nn.Conv1d) -> None:
        super().__init__()
        self.size, self.stride = conv.kernel_size[0], conv.stride[0]
        self.product = nn.Linear(self.size * conv.in_channels, conv.out_channels, bias=False)
        self.product.weight = nn.Parameter(conv.weight.permute(0, 2, 1).flatten(1))
        self.product.bias = conv.bias

    def forward(self, x: Tensor) -> Tensor:
        """Take and give (batch, channel, time). The runtime cancels the transposes between layers."""
        x = x.transpose(1, 2)
        taps = [x[:, i : (i + 1 - self.size) or None : self.stride] for i in range(self.size)]
        return self.product(torch.cat(taps, 2)).transpose(1, 2)


class Logits(nn.Module):
    """The model with one input and one output."""

    def __init__(self, model: nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, input_values: Tensor) -> Tensor:
        """Score (1, samples) as (1, frames, outputs)."""
        return self.model(input_values).logits


def export(model: nn.Module, path: Path) -> None:
    """Write the model in float32."""
    for layer in model.base_model.feature_extractor.conv_layers[1:]:
        layer.conv = StridedProduct(layer.conv)
    for module in list(model.modules()):
        if nn.utils.parametrize.is_parametrized(module, "weight"):
            nn.utils.parametrize.remove_parametrizations(module, "weight")
    torch.onnx.export(
        Logits(model).eval(),
        (torch.zeros(1, RATE),),
        path,
        input_names=["input_values"],
        output_names=["logits"],
        dynamic_axes={"input_values": {1: "samples"}, "logits": {1: "frames"}},
        opset_version=17,
        dynamo=False,
    )


def quantize(path: Path) -> None:
    """Make the matrices int8. Weights and activations get a scale for each block of 128 values.

    With one scale for all activations, as quantize_dynamic has, quiet sounds round to nothing.
    """
    quantizer = MatMulNBitsQuantizer(str(path), bits=8, block_size=128, is_symmetric=True, accuracy_level=4)
    quantizer.process()
    quantizer.model.save_model_to_file(str(path))


def convert(checkpoint: str, folder: Path, int8: bool) -> None:
    """Fill a new folder, which appears whole or not at all."""
    if folder.exists():
        raise ValueError(f"{folder} is there already")
    model = AutoModelForCTC.from_pretrained(checkpoint, attn_implementation="eager", dtype=torch.float32)
    if not hasattr(getattr(model.base_model, "feature_extractor", None), "conv_layers"):
        raise ValueError(
            f"{checkpoint} is a {model.config.model_type}, which does not take a waveform as wav2vec2 does"
        )
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        new = Path(scratch, "model")
        model.config.save_pretrained(new)
        AutoFeatureExtractor.from_pretrained(checkpoint).save_pretrained(new)
        # The plain tokenizer reads a phone model's vocabulary too, without needing espeak.
        vocabulary = Wav2Vec2CTCTokenizer.from_pretrained(checkpoint).get_vocab()
        (new / "vocab.json").write_text(json.dumps(vocabulary, ensure_ascii=False), encoding="utf-8")
        export(model, new / "model.onnx")
        if int8:
            quantize(new / "model.onnx")
        new.rename(folder)


def main() -> None:
    """Read the command line and convert."""
    parser = argparse.ArgumentParser(prog="recipe/convert", description=__doc__)
    parser.add_argument("checkpoint", help="a folder, or a name on the Hugging Face hub")
    parser.add_argument("folder", type=Path, help="where the model goes")
    parser.add_argument("--int8", action="store_true", help="a third of the size, and faster")
    arguments = parser.parse_args()
    logging.disable(logging.WARNING)  # the libraries report each layer
    try:
        convert(arguments.checkpoint, arguments.folder, arguments.int8)
    except (OSError, ValueError) as error:
        sys.exit(f"recipe/convert: {error}")


if __name__ == "__main__":
    main()

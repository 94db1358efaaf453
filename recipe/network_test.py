"""The tests that need PyTorch. Run with: recipe/python -m unittest discover -s recipe -p '*_test.py'"""

import json
import tempfile
import unittest
from pathlib import Path

import numpy as np
import onnxruntime
import torch
import transformers
import wav2vec2
from acoustic import batches, score
from acoustic.network import Network


class NetworkTest(unittest.TestCase):
    def test_utterances_in_a_batch_do_not_hear_each_other(self):
        random, network = np.random.default_rng(0), Network()
        group = [batches.unchanged(random.standard_normal(n, np.float32), []) for n in (9000, 30000, 500)]
        for example, together in zip(group, score.log_probs(network, group), strict=True):
            torch.testing.assert_close(together, score.log_probs(network, [example])[0], atol=1e-4, rtol=0)


class ConvertTest(unittest.TestCase):
    def test_onnx_agrees_with_pytorch(self):
        for norm, int8, tolerance in [("group", False, 1e-4), ("layer", False, 1e-4), ("group", True, 0.02)]:
            with self.subTest(norm=norm, int8=int8), tempfile.TemporaryDirectory() as scratch:
                folder = Path(scratch)
                torch.manual_seed(0)
                config = transformers.Wav2Vec2Config(
                    vocab_size=4,
                    hidden_size=32,
                    intermediate_size=64,
                    num_hidden_layers=1,
                    num_attention_heads=2,
                    conv_dim=[16] * 7,
                    conv_bias=norm == "layer",
                    feat_extract_norm=norm,
                )
                model = transformers.Wav2Vec2ForCTC(config).eval()
                model.save_pretrained(folder)
                transformers.Wav2Vec2FeatureExtractor().save_pretrained(folder)
                (folder / "vocab.json").write_text(json.dumps({"<pad>": 0, "|": 1, "a": 2, "ť": 3}))
                wav2vec2.convert(scratch, folder / "onnx", int8)
                self.assertEqual(json.loads((folder / "onnx/vocab.json").read_text("utf-8"))["ť"], 3)
                session = onnxruntime.InferenceSession(folder / "onnx/model.onnx")
                for length in (1600, 23457):
                    sound = torch.randn(1, length)
                    got = session.run(None, {"input_values": sound.numpy()})[0]
                    np.testing.assert_allclose(got, model(sound).logits.detach(), atol=tolerance)

"""Speaks commands, near misses and chatter in voices from easy to hard, to calibrate confidence on."""

import argparse
import csv
import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnxruntime
import scipy.signal
from huggingface_hub import hf_hub_download
from numpy.random import Generator

from . import audio, noise, phones, synthesis
from .audio import RATE, Samples

TEXTS = Path(__file__).parent.parent / "rehearsal"
# The network was trained on these, and finds them easier than people.
CZECH_VOICES = ["dita", "machac", "krb", "ph"]
# It never heard these, which say Slovak phones with an English accent. It finds them harder than people.
ENGLISH_VOICES = {
    "ljspeech": "en/en_US/ljspeech/medium/en_US-ljspeech-medium",
    "john": "en/en_US/john/medium/en_US-john-medium",
}
SNR_RANGES = {"quiet": (15, 45), "driving": (-3, 8)}  # dB

_ENGLISH_IPA = {
    "a": "ʌ", "e": "ɛ", "i": "ɪ", "o": "ɔ", "u": "ʊ", "a:": "ɑː", "e:": "ɛː", "i:": "iː", "o:": "ɔː", "u:": "uː",
    "ty": "tj", "dy": "dj", "ny": "nj", "g": "ɡ", "sh": "ʃ", "zh": "ʒ", "ch": "tʃ", "dzh": "dʒ", "x": "h", "r": "ɹ",
}  # fmt: skip


def piper(name: str, texts: list[str], povel: str) -> Iterator[Samples]:
    """Yield the texts in one of Piper's voices."""
    config = json.loads(Path(hf_hub_download("rhasspy/piper-voices", f"{name}.onnx.json")).read_text("utf-8"))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(hf_hub_download("rhasspy/piper-voices", f"{name}.onnx"), options)
    words = sorted({word for text in texts for word in text.split()})
    ipa = dict(zip(words, map(to_ipa, phones.by_povel(words, povel)), strict=True))
    scales = np.array([0.5, 1.1, 0.4], np.float32)  # of the noise, the length and the length's noise
    for text in texts:
        symbols = "_".join(f"^{' '.join(ipa[word] for word in text.split())}.$")
        ids = [config["phoneme_id_map"][symbol][0] for symbol in symbols]
        sound = session.run(None, {"input": [ids], "input_lengths": [len(ids)], "scales": scales})[0]
        yield audio.resample(sound.ravel(), config["audio"]["sample_rate"])


def to_ipa(word: list[str]) -> str:
    """Spell a word's phones for an English voice, stressed on the first vowel."""
    first = next((place for place, phone in enumerate(word) if phone[0] in "aeiou"), None)
    return "".join("ˈ" * (place == first) + _ENGLISH_IPA.get(phone, phone) for place, phone in enumerate(word))


def in_cabin(speech: Samples, snr: float, random: Generator) -> Samples:
    """Make the speaker larger or smaller, and add pauses, an echo and made-up noise."""
    echo = random.standard_normal(RATE // 10) * np.logspace(0, -3, RATE // 10) * random.uniform(0, 0.1)
    echo[0] = 1
    resized = audio.resample(speech, round(160 * random.uniform(0.88, 1.15)) * 100)
    padded = np.pad(scipy.signal.fftconvolve(resized, echo), random.integers(0, RATE // 2, 2))
    background = noise.cabin(random, len(padded))
    gain = np.sqrt(noise.band_power(padded) / noise.band_power(background)) * 10 ** (-snr / 20)
    return np.asarray(padded + gain * background, np.float32)


def rehearse(folder: Path, povel: str) -> Iterator[list[str]]:
    """Write the recordings and yield their rows. A label is what Povel makes of the typed sentence."""
    text = (TEXTS / "sentences.txt").read_text("utf-8")
    command = [povel, "parse", "--json", "--lists", str(TEXTS / "lists")]
    parsed = subprocess.run(command, input=text, stdout=subprocess.PIPE, encoding="utf-8", check=True)
    labels = [json.dumps(json.loads(line)["commands"] or None) for line in parsed.stdout.splitlines()]
    texts, random = text.splitlines(), np.random.default_rng(0)
    voices: dict[str, Iterator[Samples]] = {
        **{name: (sound for _, sound in synthesis.festival(name, texts)) for name in CZECH_VOICES},
        **{name: piper(path, texts, povel) for name, path in ENGLISH_VOICES.items()},
    }
    for speaker, recordings in voices.items():
        for number, speech in enumerate(recordings):
            for condition, snrs in SNR_RANGES.items():
                file = f"{speaker}/{number:04}-{condition}.flac"
                audio.write(folder / file, in_cabin(speech, random.uniform(*snrs), random))
                yield [file, speaker, condition, texts[number], labels[number]]


def main() -> None:
    """Write a folder with a manifest that `povel eval` takes."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--povel", default="povel", help="the program")
    arguments = parser.parse_args()
    rows = [["file", "speaker", "condition", "text", "command"], *rehearse(arguments.folder, arguments.povel)]
    with (arguments.folder / "manifest.tsv").open("w", encoding="utf-8") as output:
        csv.writer(output, delimiter="\t", lineterminator="\n").writerows(rows)


if __name__ == "__main__":
    main()

"""The recipe's one command: gather speech, fine-tune, export and score."""

import argparse
import logging
import subprocess
import sys
from pathlib import Path

import numpy as np
import torch

from . import audio, batches, export, recordings, reference, score, whisper
from .augment import Augmenter
from .corpus import Corpus
from .loss import Loss
from .network import Network
from .train import Trainer

log = logging.getLogger(__package__)


def parse_arguments() -> argparse.Namespace:
    """Read the command line."""
    parser = argparse.ArgumentParser(prog="recipe/train", description="Train Povel's acoustic model.")
    add = parser.add_argument
    add("manifests", nargs="*", type=Path, metavar="MANIFEST", help="speech to train on; columns file and text")
    add("--work", type=Path, required=True, metavar="DIR", help="holds the audio, the checkpoint and slovak.weights")
    add("--minutes", type=float, default=90, help="training time, earlier runs included (default: %(default)s)")
    add("--threads", type=int, default=torch.get_num_threads(), help="default: one for each core")
    add("--encoder", default="openai/whisper-tiny", metavar="NAME", help="hub name (default: %(default)s)")
    add("--no-debian", action="store_true", help="train on the manifests alone, without Debian's GPL speech and music")
    add("--names", type=Path, metavar="DIR", help="first_names_*.txt, last_names_*.txt and cities.txt to synthesise")
    add("--test", type=Path, action="append", default=[], metavar="MANIFEST", help="score at the end; may be repeated")
    add("--noise", type=Path, metavar="FILE", help="also score the tests in this noise at 5 dB")
    add("--install", type=Path, metavar="DIR", help="put the weights and their test data in DIR, that is asr/network")
    add("--povel", default=str(Path(__file__).parents[2] / "bin/povel"), metavar="FILE", help="default: bin/povel")
    arguments = parser.parse_args()
    if arguments.no_debian and not arguments.manifests:
        parser.error("--no-debian needs a manifest")
    return arguments


def train(corpus: Corpus, arguments: argparse.Namespace) -> Network:
    """Return the averaged network, reporting on the held-out speakers as it goes."""
    music = [] if arguments.no_debian else recordings.music()
    held_out = [] if arguments.no_debian else score.examples(corpus.held_out())
    augmenter = Augmenter(np.random.default_rng(), [u.file for u in corpus.utterances], music)
    supply = batches.endless(corpus.utterances, corpus.weights, augmenter)
    loss = Loss({u.language for u in corpus.utterances})
    trainer = Trainer(whisper.pretrained(arguments.encoder, next(supply)), loss, arguments.work / "checkpoint.pt")

    def report(network: Network) -> None:
        if held_out:
            log.info("held-out Czech: %.1f%% phone errors", 100 * score.phone_error_rate(network, held_out))

    return trainer.run(supply, 60 * arguments.minutes, report)


def run(arguments: argparse.Namespace) -> None:
    """Do every step. Files that could be wrong are read before the long ones."""
    torch.set_num_threads(arguments.threads)
    corpus = Corpus(arguments.work, arguments.povel, arguments.names)
    cabins = {"quiet": None} | ({"driving": audio.read(arguments.noise)} if arguments.noise else {})
    tests = {
        f"{path}\t{condition}": score.examples(corpus.labelled(path), cabin)
        for path in arguments.test
        for condition, cabin in cabins.items()
    }
    for path in arguments.manifests:
        corpus.add_manifest(path)
    if not arguments.no_debian:
        corpus.add_debian()
    network = train(corpus, arguments)
    export.export(network, arguments.work / "slovak.weights")
    if arguments.install:
        export.export(network, arguments.install / "slovak.weights")
        reference.write(network, arguments.install / "testdata")
    for name, test in tests.items():
        print(f"{name}\t{score.phone_error_rate(export.rounded(network), test):.1%} phone errors")


if __name__ == "__main__":
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%X")
    log.setLevel(logging.INFO)
    try:
        run(parse_arguments())
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(f"recipe/train: {error}")

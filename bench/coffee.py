"""Score bin/povel on Picovoice's speech-to-intent benchmark, with that benchmark's own code for mixing and for judging.

The first 150 recordings by name are for tuning, and the other 469 for reporting. See docs/models.md.
"""

import argparse
import hashlib
import importlib
import json
import os
import resource
import subprocess
import sys
from pathlib import Path
from types import ModuleType
from typing import Any
from unittest import mock

import numpy as np

ROOT = Path(__file__).parents[1]
DICTIONARY = ROOT / "examples/english"
SNRS = range(6, 25, 3)
TUNING = 150
SLOTS = {"drink": "coffeeDrink", "shots": "numberOfShots", "milk": "milkAmount", "sugar": "sugarAmount"}
RIVALS = "azure.cognitiveservices.speech azure.cognitiveservices.language.luis.runtime boto3 google.cloud.dialogflow "
RIVALS += "ibm_cloud_sdk_core.authenticators ibm_watson.natural_language_understanding_v1 msrest.authentication "
RIVALS += "pvrhino requests"

Result = dict[str, Any]


def load(checkout: Path, name: str) -> ModuleType:
    """Import a module of the benchmark without the clients of the services that it compares."""
    for rival in RIVALS.split():
        parts = rival.split(".")
        for length in range(len(parts)):
            sys.modules.setdefault(".".join(parts[: length + 1]), mock.MagicMock())
    sys.path.insert(0, str(checkout / "src"))
    return importlib.import_module(name)


def mixed(checkout: Path, work: Path, snr: int, names: list[str]) -> Path:
    """Return the folder of all recordings in kitchen noise. A fixed order and seed keep it the same."""
    folder, partial = work / f"kitchen_{snr}db", work / "mixing"
    if not folder.exists():
        partial.mkdir(parents=True, exist_ok=True)
        mix = load(checkout, "mix")
        np.random.seed(snr)
        with mock.patch("os.listdir", return_value=names):
            mix.mix(checkout / "data/speech/clean", partial, "kitchen", snr)
        partial.rename(folder)
    return folder


def recognise(command: list[str], files: list[Path], saved: Path) -> list[Result]:
    """Run the program, unless an earlier run has saved its output."""
    if not saved.exists():
        output = subprocess.run([*command, *files], check=True, stdout=subprocess.PIPE).stdout
        saved.with_suffix(".part").write_bytes(output)
        saved.with_suffix(".part").rename(saved)
    return [json.loads(line) for line in saved.read_text().splitlines()]


def inference(result: Result) -> Result | None:
    """Put a result in the benchmark's terms. Anything but one order is a refusal."""
    if [(c["device"], c["action"]) for c in result["commands"]] != [("coffee_maker", "brew")]:
        return None
    return {"intent": "orderDrink", "slots": {SLOTS.get(k, k): v for k, v in result["commands"][0]["slots"].items()}}


def judge(checkout: Path, results: list[Result]) -> list[tuple[bool, bool, bool]]:
    """Say of each result whether the benchmark accepts it, whether it also has no slot extra, and whether it fired."""
    engine, verdicts = load(checkout, "engine").Engine(), []
    labels = json.loads((checkout / "data/label/label.json").read_text())
    for result in results:
        name, order = Path(result["file"]).name, inference(result)
        engine.process_file = mock.Mock(return_value=order)
        with mock.patch("os.listdir", return_value=[name]):
            accepted = engine.process("", sleep_sec=0) == (1, 0)
        exact = accepted and order is not None and len(order["slots"]) == len(labels[name]["slots"])
        verdicts.append((accepted, exact, order is not None))
    return verdicts


def interval(shares: np.ndarray) -> str:
    """Give the mean of the recordings' shares with its 95% interval. The SNRs share recordings: resample those."""
    means = np.random.default_rng(0).choice(shares, (10_000, len(shares))).mean(axis=1)
    low, high = 100 * np.percentile(means, [2.5, 97.5])
    return f"{shares.mean():.1%} ({low:.1f}–{high:.1f})"


def fingerprint(*places: Path) -> str:
    """Name what the results depend on, so that a run resumes only its own."""
    digest = hashlib.sha256()
    for file in sorted(f for place in places for f in [place, *place.rglob("*")] if f.is_file()):
        digest.update(hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()[:12]


def main() -> None:
    """Print a table of the shares of orders."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="score the first 150 recordings, not the others")
    parser.add_argument("--work", type=Path, default=ROOT / "recipe/work/coffee", help="holds 1.2 GB of mixed audio")
    parser.add_argument("--povel", type=Path, default=ROOT / "bin/povel")
    parser.add_argument("--min-confidence", type=float, default=0.2, help="the rule counts a refusal as a wrong order")
    arguments = parser.parse_args()
    try:
        checkout, model = Path(os.environ["POVEL_INTENT_BENCHMARK"]), Path(os.environ["POVEL_WAV2VEC2"])
    except KeyError as variable:
        parser.error(f"set {variable}: see docs/models.md")
    names = sorted(f.name for f in (checkout / "data/speech/clean").glob("*.wav"))
    part, chosen = ("tuning", names[:TUNING]) if arguments.tuning else ("test", names[TUNING:])
    command = [str(arguments.povel), "recognize", "--json", "--am", str(model), "--dict", str(DICTIONARY)]
    command += ["--min-confidence", str(arguments.min_confidence)]
    run = f"{fingerprint(arguments.povel, model, DICTIONARY)}-{arguments.min_confidence}"

    print(f"| SNR, {len(chosen)} recordings | accepted | and no slot extra | wrong order | refused |")
    print("|---|---|---|---|---|")
    table = []
    for snr in SNRS:
        folder = mixed(checkout, arguments.work, snr, names)
        results = recognise(command, [folder / n for n in chosen], arguments.work / f"{run}-{part}-{snr}.jsonl")
        table.append(judge(checkout, results))
        show(f"{snr} dB", np.array(table[-1], float))
    show("mean", np.mean(table, axis=0))
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(
        f"\nThis run's recognition: {used.ru_utime + used.ru_stime:.0f} CPU seconds, {used.ru_maxrss >> 10} MB at most."
    )


def show(title: str, verdicts: np.ndarray) -> None:
    """Print one row."""
    accepted, exact, fired = verdicts.T
    cells = [title, interval(accepted), *(f"{share.mean():.1%}" for share in (exact, fired - exact, 1 - fired))]
    print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()

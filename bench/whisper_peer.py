"""Prints what Whisper hears in each Slovak recording, a line for each, on one thread.

Needs faster-whisper, soundfile, recordings at 16 kHz, and a model made by
    ct2-transformers-converter --model openai/whisper-small --quantization int8 \
        --copy_files tokenizer.json preprocessor_config.json --output_dir MODEL
"""

import argparse
import hashlib
from pathlib import Path

import soundfile
from faster_whisper import WhisperModel


def transcribe(model: WhisperModel, recording: Path) -> str:
    # One temperature gives one answer; the bound on tokens ends the loops that Whisper falls into in noise.
    segments, _ = model.transcribe(
        soundfile.read(recording, dtype="float32")[0],
        language="sk",
        beam_size=5,
        temperature=0,
        without_timestamps=True,
        max_new_tokens=64,
    )
    return " ".join("".join(segment.text for segment in segments).split())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="a folder of transcripts, from which a later run goes on")
    parser.add_argument("model")
    parser.add_argument("recordings", nargs="+", type=Path)
    args = parser.parse_args()
    model = WhisperModel(args.model, device="cpu", compute_type="int8", cpu_threads=1)
    for recording in args.recordings:
        if not args.keep:
            print(transcribe(model, recording))
            continue
        args.keep.mkdir(parents=True, exist_ok=True)
        kept = args.keep / hashlib.sha256(recording.read_bytes()).hexdigest()
        if not kept.exists():
            kept.write_text(transcribe(model, recording), encoding="utf-8")
        print(kept.read_text(encoding="utf-8"))


if __name__ == "__main__":
    main()

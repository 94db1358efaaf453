"""Manifests: tab-separated lists of recordings with a header, and paths relative to themselves."""

import csv
import logging
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from . import audio, phones

COLUMNS = ["file", "speaker", "text", "phones", "language"]
SHORTEST, LONGEST = 0.2, 14.0  # seconds
HEADER_WITHIN = 20  # lines

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Utterance:
    """One row of a manifest."""

    file: Path
    speaker: str
    text: str
    phones: list[str]
    language: str


Recordings = Iterator[tuple[Utterance, audio.Samples]]


def read(path: Path) -> list[Utterance]:
    """Read a manifest. Only file and text are required; the language is Slovak unless given."""
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except UnicodeDecodeError as error:
        raise ValueError(f"{path}: save it as UTF-8 ({error})") from error
    header_line, delimiter, columns = _find_header(path, lines)
    utterances = []
    for number, line in enumerate(lines[header_line:], header_line + 1):
        cells = _cells(line, delimiter)
        if any(cells[len(columns) :]):
            raise ValueError(f"{path}:{number}: more cells than the header has")
        if any(cells):
            utterances.append(_utterance(path, number, defaultdict(str, zip(columns, cells, strict=False))))
    return utterances


def _find_header(path: Path, lines: list[str]) -> tuple[int, str, list[str]]:
    for number, line in enumerate(lines[:HEADER_WITHIN], 1):
        for delimiter in "\t;,":
            columns = _cells(line.lower(), delimiter)
            if {"file", "text"} <= set(columns):
                return number, delimiter, columns
    raise ValueError(f"{path}: no header names the columns file and text")


def _cells(line: str, delimiter: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter))]


def _utterance(path: Path, line: int, row: dict[str, str]) -> Utterance:
    file, spoken = path.parent / row["file"].replace("\\", "/"), row["phones"].split()
    if not file.is_file():
        raise ValueError(f"{path}:{line}: there is no file {file}")
    if unknown := set(spoken) - set(phones.ALL[1:]):
        raise ValueError(f"{path}:{line}: unknown phones: {' '.join(sorted(unknown))}")
    text = unicodedata.normalize("NFC", " ".join(row["text"].split()))
    return Utterance(file, row["speaker"], text, spoken, row["language"].lower() or "sk")


def store(path: Path, recordings: Recordings) -> None:
    """Write the usable recordings as 16 kHz FLAC, and last their manifest, which marks them done."""
    rows, skipped = [], 0
    for number, (utterance, samples) in enumerate(recordings):
        if utterance.phones and SHORTEST <= len(samples) / audio.RATE <= LONGEST:
            stored = replace(utterance, file=Path(path.stem, f"{number:05}.flac"))
            audio.write(path.parent / stored.file, samples)
            rows.append([stored.file, stored.speaker, stored.text, " ".join(stored.phones), stored.language])
        else:
            skipped += 1
    if skipped:
        log.info("left out %d recordings that have no phones or do not last %g-%g s", skipped, SHORTEST, LONGEST)
    if not rows:
        raise ValueError(f"{path.stem}: no recording has phones and lasts {SHORTEST}-{LONGEST} s")
    unfinished = path.with_suffix(".part")
    with unfinished.open("w", encoding="utf-8") as output:
        csv.writer(output, delimiter="\t", lineterminator="\n").writerows([COLUMNS, *rows])
    unfinished.replace(path)

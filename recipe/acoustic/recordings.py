"""Human speech with transcripts, found in Debian packages. None of it is Slovak."""

import gzip
import re
from pathlib import Path

from . import audio, phones
from .manifest import Recordings, Utterance

FILLETS = Path("/usr/share/games/fillets-ng")
STAMPS = Path("/usr/share/tuxpaint/stamps")
FESTVOX_RU = Path("/usr/share/festival/voices/russian/msu_ru_nsh_clunits")
HELD_OUT_ROLES = {"statue", "linuxer", "lightgrey"}

_FILLETS_LINE = re.compile(r'dialogId\("([^"]+)",\s*"font_(\w+)".*\s*dialogStr\("(.+)"\)')
_UNPREDICTABLE = re.compile(r"[\d\[(<%*#]|[A-Z]{2}|^\W*$")
_RUSSIAN_PHONES = {
    "pau": "", "aa": "a", "ay": "@", "ae": "@", "ee": "e", "ii": "i", "oo": "o", "uu": "u", "ur": "u",
    "yy": "y", "c": "ts", "sch": "sh", "h": "x", "hh": "x", "tt": "ty", "dd": "dy", "nn": "ny",
}  # fmt: skip


def fillets(*, held_out: bool) -> Recordings:
    """Yield the acted Czech of the game Fish Fillets. Roles stand in for speakers."""
    for script in sorted(FILLETS.glob("script/*/*dialogs_cs.lua")):
        for name, role, text in _FILLETS_LINE.findall(script.read_text(encoding="utf-8")):
            if (role in HELD_OUT_ROLES) == held_out:
                file = FILLETS / "sound" / script.parent.name / "cs" / f"{name}.ogg"
                yield from _labelled(file, f"fillets-{role}", text, "cs")


def stamps() -> Recordings:
    """Yield Tux Paint's spoken picture names in the languages that sound most like Slovak."""
    for language in ["bg", "ru", "be", "ro", "el", "es"]:
        for captions in sorted(STAMPS.rglob("*.txt")):
            caption = re.search(rf"^{language}\.utf8=(.+)", captions.read_text("utf-8", "replace"), re.MULTILINE)
            if caption:
                file = captions.with_name(f"{captions.stem}_desc_{language}.ogg")
                yield from _labelled(file, f"stamps-{language}", caption[1], language)


def asterisk() -> Recordings:
    """Yield the wide-band telephone prompts of Asterisk in Russian, Italian and Spanish."""
    for language in ["ru", "it", "es"]:
        listing = Path(f"/usr/share/doc/asterisk-core-sounds-{language}/core-sounds-{language}.txt.gz")
        for name, text in re.findall(r"^([\w/-]+): (.+)", gzip.decompress(listing.read_bytes()).decode(), re.MULTILINE):
            file = Path("/usr/share/asterisk/sounds", language, f"{name}.g722")
            yield from _labelled(file, f"asterisk-{language}", text, language)


def festvox_russian() -> Recordings:
    """Yield the read Russian behind Festival's Russian voice, with its own phone labels."""
    for labels in sorted(FESTVOX_RU.glob("lab/*.lab")):
        names = [line.split()[2] for line in labels.read_text().splitlines()[1:]]
        # The remaining doubled letters are palatalised consonants.
        mapped = [_RUSSIAN_PHONES.get(name, name if name in phones.ALL else name[0]) for name in names]
        file = FESTVOX_RU / "wav" / f"{labels.stem}.wav"
        yield Utterance(file, "festvox-ru", "", [p for p in mapped if p], "ru"), audio.read(file)


def music() -> list[Path]:
    """Return the tunes of Fish Fillets and the instruments of Tux Paint."""
    instruments = [file for file in STAMPS.glob("hobbies/music/**/*.ogg") if "_desc" not in file.name]
    return sorted([*FILLETS.glob("music/rybky*.ogg"), *instruments])


def _labelled(file: Path, speaker: str, text: str, language: str) -> Recordings:
    if file.exists() and not _UNPREDICTABLE.search(text):
        yield Utterance(file, speaker, text, phones.by_espeak(text, language), language), audio.read(file)

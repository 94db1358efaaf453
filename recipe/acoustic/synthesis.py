"""Slovak from Festival's Czech voices and from espeak-ng, labelled with the phones each really spoke."""

import random
import re
import subprocess
import tempfile
from pathlib import Path

from . import audio, phones
from .manifest import Recordings, Utterance

ESPEAK_VARIANTS = [
    "m1", "m2", "m3", "m4", "m7", "f1", "f2", "f3", "f4", "f5", "klatt", "klatt2", "klatt3", "Andrea",
    "Annie", "linda", "steph",
]  # fmt: skip

_FESTIVAL_PHONES = {
    "#": "", "_": "", "c": "ts", "c~": "ch", "ch": "x", "d~": "dy", "dz~": "dzh", "n*": "n", "n~": "ny",
    "r~": "rz", "r~*": "rz", "s~": "sh", "t~": "ty", "z~": "zh",
}  # fmt: skip
_CZECH_SPELLING = [
    (r"([dtn])(?=e)", lambda letter: letter[1].translate(str.maketrans("dtn", "ďťň"))),
    (r"([dtn])i(?=[aeu])", lambda letter: letter[1].translate(str.maketrans("dtn", "ďťň")) + "j"),
    (r"i(?=[aeu])", lambda _: "j"),
    (r"(?<=[aeo])v(?![aeiouyáéíóúýäôjrlľ])", lambda _: "u"),
    (r"[äľĺŕô]", lambda letter: {"ä": "e", "ľ": "l", "ĺ": "l", "ŕ": "r", "ô": "uo"}[letter[0]]),
]


def festival(voice: str, texts: list[str]) -> Recordings:
    """Yield the texts in one Czech diphone voice, respelt so that it reads them as Slovak."""
    with tempfile.TemporaryDirectory() as folder:
        script = [f"(voice_czech_{voice})"]
        for number, text in enumerate(texts):
            script += [
                f'(set! u (utt.synth (Utterance Text "{_respell(text)}{"...?!,"[number % 6]}")))',
                f'(utt.save.wave u "{number}.wav" \'riff) (utt.save.segs u "{number}.lab")',
            ]
        Path(folder, "say.scm").write_text("\n".join(script), encoding="iso-8859-2", errors="ignore")
        subprocess.run(["festival", "--batch", "say.scm"], cwd=folder, check=True)
        for number, text in enumerate(texts):
            file = Path(folder, f"{number}.wav")
            names = [line.split()[2] for line in file.with_suffix(".lab").read_text().splitlines()[1:]]
            spoken = " ".join(_FESTIVAL_PHONES.get(name, name) for name in names)
            glided = re.sub(r"(?<=[aeo] )u(?!:)|u(?= o)", "w", spoken)
            yield Utterance(file, f"festival-{voice}", text, glided.split(), "sk"), audio.read(file)


def espeak(texts: list[str]) -> Recordings:
    """Yield the texts in espeak-ng's Slovak, each with another variant, pitch and speed."""
    chance = random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "said.wav")
        for text in texts:
            variant, pitch, speed = chance.choice(ESPEAK_VARIANTS), chance.randint(25, 75), chance.randint(130, 190)
            command = f"espeak-ng -v sk+{variant} -p {pitch} -s {speed} --ipa".split()
            said = subprocess.run([*command, "--sep= ", "-w", file, text], capture_output=True, check=True)
            spoken = re.sub(r"\bi (?=[aeu](?!:))", "j ", " ".join(phones.from_ipa(said.stdout.decode())))
            glided = spoken.replace("u o", "w o")
            yield Utterance(file, f"espeak-{variant}", text, glided.split(), "sk"), audio.read(file)


def _respell(text: str) -> str:
    for pattern, replacement in _CZECH_SPELLING:
        text = re.sub(pattern, replacement, text)
    return text

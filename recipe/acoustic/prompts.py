"""Slovak text for the synthetic voices: wordings of our own, names, numbers and dictionary words."""

import random
import re
import subprocess
from pathlib import Path

HUNSPELL = Path("/usr/share/hunspell/sk_SK")
UNITS = ["nula", "jeden", "dva", "tri", "štyri", "päť", "šesť", "sedem", "osem", "deväť"]
TEENS = [
    "desať", "jedenásť", "dvanásť", "trinásť", "štrnásť", "pätnásť", "šestnásť", "sedemnásť", "osemnásť",
    "devätnásť",
]  # fmt: skip
TENS = ["dvadsať", "tridsať", "štyridsať", "päťdesiat", "šesťdesiat", "sedemdesiat", "osemdesiat", "deväťdesiat"]
HUNDREDS = ["sto", "dvesto", "tristo", "štyristo", "päťsto", "šesťsto", "sedemsto", "osemsto", "deväťsto", "tisíc"]

_SLOVAK_WORD = re.compile("[a-pr-vxyzáäčďéíĺľňóôŕšťúýž]{2,12}")


class Prompts:
    """Draws lines of text. Most are arbitrary words, so the network cannot learn what comes next."""

    def __init__(self, names: Path | None) -> None:
        self._random = random.Random(0)
        lines = Path(__file__).with_name("wordings.txt").read_text(encoding="utf-8").splitlines()
        self._wordings = [line for line in lines if not line.startswith("#")]
        self._words = _dictionary_words()
        self._first_names, self._surnames, self._towns = (
            _lines(names, pattern) if names else self._words[1]
            for pattern in ("first_names_*.txt", "last_names_*.txt", "cities.txt")
        )

    def draw(self, count: int) -> list[str]:
        """Return lines in lower case."""
        return [self._line() for _ in range(count)]

    def _line(self) -> str:
        pick = self._random.choice
        template = pick(self._wordings)
        if self._random.random() < 0.65:
            template = " ".join(pick(["WORD"] * 8 + ["NAME", "TOWN"]) for _ in range(pick([1, 1, 2, 3, 4, 5])))
        chosen = re.sub(r"\{(.*?)\}", lambda choice: pick(choice[1].split("|")), template)
        filled = re.sub(r"[A-Z]{4,}", lambda slot: self._fill(slot[0]), chosen)
        return " ".join(re.findall(r"[^\W\d]+", filled.lower()))

    def _fill(self, slot: str) -> str:
        pick = self._random.choice
        match slot:
            case "NUMBER":
                below_100 = pick([pick(UNITS[1:]), pick(TEENS), pick(TENS), pick(TENS) + pick(UNITS[1:])])
                return pick(["", "", "", "sto ", pick(HUNDREDS) + " "]) + below_100
            case "DIGITS":
                return " ".join(self._random.choices(UNITS, k=self._random.randint(1, 8)))
            case "NAME":
                return f"{pick(self._first_names)} {pick(self._surnames)}"
            case "TOWN":
                return pick(self._towns)
            case _:
                return pick(pick(self._words))


def _lines(folder: Path, pattern: str) -> list[str]:
    lines = [line for file in sorted(folder.glob(pattern)) for line in file.read_text(encoding="utf-8").splitlines()]
    if not lines:
        raise ValueError(f"{folder} has no {pattern}")
    return lines


def _dictionary_words() -> list[list[str]]:
    """Return short and long word forms apart: the long ones would swamp a single list."""
    command = ["unmunch", f"{HUNSPELL}.dic", f"{HUNSPELL}.aff"]
    forms = subprocess.run(command, capture_output=True, check=True).stdout.decode(errors="replace").split()
    words = [form for form in forms if _SLOVAK_WORD.fullmatch(form)]
    return [[word for word in words if len(word) <= longest] for longest in (5, 7, 9, 12)]

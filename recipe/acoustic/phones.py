"""The phone set, and how IPA from any language is brought into it."""

import ctypes
import functools
import subprocess

BLANK = "-"
SHORT_VOWELS = ["a", "e", "i", "o", "u"]
LONG_VOWELS = ["a:", "e:", "i:", "o:", "u:"]
CONSONANTS = [
    "p", "b", "t", "d", "ty", "dy", "k", "g", "f", "v", "w", "s", "z", "sh", "zh", "x", "h", "ts", "dz", "ch",
    "dzh", "m", "n", "ny", "l", "r", "j",
]  # fmt: skip
SLOVAK = [BLANK, *SHORT_VOWELS, *LONG_VOWELS, *CONSONANTS]
# Sounds that Slovak lacks: Czech ř, schwa, Russian ы and English th. They have outputs during
# training only, so that they do not blur a Slovak phone.
FOREIGN = ["rz", "@", "y", "th"]
ALL = SLOVAK + FOREIGN
WITH_VOWEL_LENGTH = ("sk", "cs")

_IPA_OF_PHONES = {
    "a": "a ɑ ɐ ʌ æ", "e": "e ɛ", "i": "i ɪ", "o": "o ɔ ɵ ɒ", "u": "u ʊ ʉ",
    "a:": "aː", "e:": "eː ɛː", "i:": "iː", "o:": "oː", "u:": "uː",
    "p": "p", "b": "b β", "t": "t", "d": "d ð", "ty": "c tʲ", "dy": "ɟ dʲ", "k": "k", "g": "ɡ g",
    "f": "f", "v": "v ʋ", "w": "w", "s": "s", "z": "z", "sh": "ʃ ʂ ɕ", "zh": "ʒ ʐ ʑ",
    "x": "x ç", "h": "h ɦ ɣ", "ts": "ts", "dz": "dz", "ch": "tʃ tɕ ʈʂ", "dzh": "dʒ dʑ ɖʐ",
    "m": "m ɱ", "n": "n ŋ", "ny": "ɲ nʲ", "l": "l ɫ ʎ ɭ", "r": "r ɾ ɹ", "j": "j ʝ",
    "o w": "oʊ", "a w": "aʊ", "e w": "eʊ", "a j": "aɪ", "e j": "eɪ", "o j": "oɪ ɔɪ",
    "rz": "r̝", "@": "ə", "y": "y ɨ", "th": "θ",
}  # fmt: skip
_PHONES_OF_IPA = {ipa: p.split() for p, spellings in _IPA_OF_PHONES.items() for ipa in spellings.split()}
_UNSPOKEN = str.maketrans("", "", "ˈˌ\u0361\u200d")


def from_ipa(ipa: str) -> list[str]:
    """Return the nearest phones to espeak-ng's space-separated IPA, ignoring unknown marks."""
    phones = []
    for segment in ipa.translate(_UNSPOKEN).split():
        rest = segment
        while rest:
            width = 2 if rest[:2] in _PHONES_OF_IPA else 1
            phones += _PHONES_OF_IPA.get(rest[:width], [])
            rest = rest[width:]
    return phones


@functools.cache
def _espeak() -> ctypes.CDLL:
    library = ctypes.CDLL("libespeak-ng.so.1")
    synchronous_output = 2
    library.espeak_Initialize(synchronous_output, 0, None, 0)
    library.espeak_TextToPhonemes.restype = ctypes.c_char_p
    return library


@functools.lru_cache(maxsize=1)
def _choose_language(language: str) -> None:
    if _espeak().espeak_SetVoiceByName(language.encode()):
        raise ValueError(f"espeak-ng has no language {language!r}")


def by_espeak(text: str, language: str) -> list[str]:
    """Return the text's phones, or none if espeak-ng had to switch language."""
    _choose_language(language)
    utf8, spaced_ipa = 1, 2 | ord(" ") << 8
    cursor, ipa = ctypes.c_char_p(text.encode()), ""
    while cursor.value:
        ipa += " " + _espeak().espeak_TextToPhonemes(ctypes.byref(cursor), utf8, spaced_ipa).decode()
    if language not in WITH_VOWEL_LENGTH:
        ipa = ipa.replace("ː", "")
    return [] if "(" in ipa else from_ipa(ipa)


def by_povel(texts: list[str], povel: str) -> list[list[str]]:
    """Return the phones of Slovak texts by the product's own rules, so that model and lexicon agree."""
    lines = "".join(f"{text}\n" for text in texts)
    output = subprocess.run([povel, "pronounce"], input=lines, stdout=subprocess.PIPE, encoding="utf-8", check=True)
    return [line.split() for line in output.stdout.splitlines()]

"""Gathers all speech into one folder of 16 kHz FLAC and labelled manifests. Finished parts are kept."""

import hashlib
import logging
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from . import audio, manifest, phones, recordings, synthesis
from .manifest import Recordings, Utterance
from .prompts import Prompts
from .revoice import revoice

FESTIVAL_PROMPTS = {"dita": 2400, "machac": 1400, "ph": 1400, "krb": 1000}
ESPEAK_PROMPTS = 1400

log = logging.getLogger(__name__)


class Corpus:
    """The training utterances, each with how often it is drawn relative to the others."""

    def __init__(self, folder: Path, povel: str, names: Path | None) -> None:
        self.utterances: list[Utterance] = []
        self.weights: list[float] = []
        self._folder, self._povel, self._names = folder, povel, names

    def add_manifest(self, path: Path) -> None:
        """Add the user's own recordings."""
        # The name changes with the manifest, so that an edited one is converted again.
        digest = hashlib.sha256(bytes(path.resolve()) + path.read_bytes()).hexdigest()[:8]
        name = f"{path.resolve().parent.name}-{digest}"
        self._add(name, lambda: ((u, audio.read(u.file)) for u in self.labelled(path)), 0.8, revoiced=0.8)

    def add_debian(self) -> None:
        """Add the human and synthetic speech that Debian's packages give."""
        self._add("fillets", partial(recordings.fillets, held_out=False), 3, revoiced=1.5)
        self._add("stamps", recordings.stamps, 1, revoiced=0.3)
        self._add("asterisk", recordings.asterisk, 1)
        self._add("festvox-ru", recordings.festvox_russian, 0.7, revoiced=0.4)
        for voice in FESTIVAL_PROMPTS:
            self._add(f"festival-{voice}", partial(self._festival, voice), 1)
        self._add("espeak", lambda: synthesis.espeak(self._prompts.draw(ESPEAK_PROMPTS)), 0.5)

    def held_out(self) -> list[Utterance]:
        """Return human Czech that is kept out of training."""
        return self._stored("held-out", partial(recordings.fillets, held_out=True))

    def labelled(self, path: Path) -> list[Utterance]:
        """Read a manifest, and work out the phones that it does not give."""
        utterances = manifest.read(path)
        slovak = phones.by_povel([u.text if u.language == "sk" else "" for u in utterances], self._povel)
        return [
            replace(u, phones=u.phones or (by_rule if u.language == "sk" else phones.by_espeak(u.text, u.language)))
            for u, by_rule in zip(utterances, slovak, strict=True)
        ]

    @cached_property
    def _prompts(self) -> Prompts:
        return Prompts(self._names)

    def _festival(self, voice: str) -> Recordings:
        return synthesis.festival(voice, self._prompts.draw(FESTIVAL_PROMPTS[voice]))

    def _add(self, name: str, source: Callable[[], Recordings], weight: float, revoiced: float = 0) -> None:
        utterances = self._stored(name, source)
        self.utterances += utterances
        self.weights += [weight] * len(utterances)
        if revoiced:
            self._add(f"{name}-revoiced", partial(revoice, utterances), revoiced)

    def _stored(self, name: str, source: Callable[[], Recordings]) -> list[Utterance]:
        path = self._folder / f"{name}.tsv"
        if not path.exists():
            log.info("preparing %s", name)
            manifest.store(path, source())
        return manifest.read(path)

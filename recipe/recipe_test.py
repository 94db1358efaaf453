"""The tests that need no PyTorch, which `make test` runs."""

import tempfile
import unittest
from pathlib import Path

import numpy as np
from acoustic import manifest, noise, phones


class ManifestTest(unittest.TestCase):
    def read(self, content):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "a.wav").touch()
        (folder / "list.tsv").write_bytes(content)
        return [(u.file.name, u.text, u.language) for u in manifest.read(folder / "list.tsv")]

    def test_spreadsheet_forms_read_alike(self):
        for content in [
            "file\ttext\na.wav\táno, stíš\n",
            '\ufeffNahrávky\r\n\r\nText,File\r\n"áno, stíš",a.wav\r\n,\r\n',
            "file; text\ra.wav; áno,  stíš",
        ]:
            with self.subTest(content):
                self.assertEqual(self.read(content.encode()), [("a.wav", "áno, stíš", "sk")])

    def test_faults_are_named(self):
        for content, message in [
            (b"a.wav\tnie\n", "no header"),
            (b"file\ttext\nb.wav\tnie\n", ":2: there is no file"),
            (b"file\ttext\tphones\na.wav\tnie\tny q\n", ":2: unknown phones: q"),
            (b"file,text\na.wav,nie,nie\n", ":2: more cells"),
            (b"file\ttext\na.wav\t\xe1no\n", "UTF-8"),
        ]:
            with self.subTest(message), self.assertRaisesRegex(ValueError, message):
                self.read(content)


class SpeechTest(unittest.TestCase):
    def test_czech_phones(self):
        self.assertEqual(" ".join(phones.by_espeak("tři děti jdou", "cs")), "t rz i dy e ty i j d o w")

    def test_band_power_ignores_rumble(self):
        seconds = np.arange(16000) / 16000
        sound = np.sin(2 * np.pi * 1000 * seconds) + 9 * np.sin(2 * np.pi * 50 * seconds)
        self.assertAlmostEqual(noise.band_power(sound), 0.5)

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"povel/asr/htk"
	"povel/internal/shared"
)

func TestAMTrainCoversSlovakFromAFewRecordings(t *testing.T) {
	source := shared.Path(t, "sentences/manifest.tsv")
	text, err := os.ReadFile(source)
	if err != nil {
		t.Fatal(err)
	}
	rows := strings.Join(strings.SplitAfter(string(text), "\n")[:9], "")
	manifest, dir := tempFile(t, "m.tsv", strings.ReplaceAll(rows, "\naudio/", "\n"+filepath.Dir(source)+"/audio/")), t.TempDir()
	got := call(t, "", "am", "train", manifest, "--noise", shared.Path(t, "noise/cabin.flac"), "-o", dir)
	if got.status != 0 || !strings.Contains(got.stderr, "no recording has these phones") {
		t.Fatalf("got %+v", got)
	}
	m, err := htk.Load(filepath.Join(dir, "hmmdefs"), filepath.Join(dir, "tiedlist"))
	if err != nil {
		t.Fatal(err)
	}
	if _, ok := m.Logical["dz-dzh+o:"]; !ok {
		t.Error("an unheard triphone is missing")
	}
}

func TestAMTrainRefuses(t *testing.T) {
	manifest, dir := tempFile(t, "m.tsv", "file\ttext\nmissing.wav\tahoj\n"), t.TempDir()
	for want, args := range map[int][][]string{
		1: {{manifest, "-o", dir}, {"missing.tsv", "-o", dir}, {manifest, "-o", dir, "--lexicon", manifest + "x"}},
		2: {{manifest}, {"-o", dir}, {manifest, "-o", dir, "--mixtures", "0"}, {manifest, "-o", dir, "--warp", "3"}},
	} {
		for _, args := range args {
			if got := call(t, "", append([]string{"am", "train"}, args...)...); got.status != want {
				t.Errorf("%v: got %+v, want status %d", args, got, want)
			}
		}
	}
}

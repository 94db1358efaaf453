package slovak

import (
	"path/filepath"
	"strings"
	"testing"

	"povel/asr/htk"
	"povel/internal/hmmtrain"
	rules "povel/internal/slovak"
)

func TestModelCoversAnySlovakWord(t *testing.T) {
	dir := t.TempDir()
	if err := Write(dir); err != nil {
		t.Fatal(err)
	}
	m, err := htk.Load(filepath.Join(dir, "hmmdefs"), filepath.Join(dir, "tiedlist"))
	if err != nil {
		t.Fatal(err)
	}
	phones := append(rules.Language{}.Phones(), "sil", "sp")
	for _, left := range phones {
		for _, centre := range phones {
			for _, right := range phones {
				if _, ok := m.Logical[htk.JoinName(left, centre, right)]; !ok {
					t.Fatalf("there is no %s", htk.JoinName(left, centre, right))
				}
			}
		}
	}
}

func TestOptionsAreTheTrainers(t *testing.T) {
	if !strings.HasSuffix(Options, "\n"+hmmtrain.AnalysisOptions+"\n") {
		t.Errorf("the trainer now uses %q: train the model again", hmmtrain.AnalysisOptions)
	}
}

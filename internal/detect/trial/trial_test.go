package trial

import (
	"testing"

	"povel/detect/gesture"
	"povel/internal/detect/signers"
	"povel/internal/shared"
)

func TestEachEventMatchesOnce(t *testing.T) {
	var got Score
	got.Add(gesture.Nod,
		[]gesture.Event{{Start: 0, End: 3}, {Start: 5, End: 5.2}, {Start: 5.5, End: 6}, {Kind: gesture.Shake, Start: 8, End: 9}},
		[]gesture.Event{{Start: 0, End: 1}, {Start: 2, End: 3}, {Start: 5, End: 6}, {Start: 8, End: 9}})
	if want := (Score{Matched: 2, Missed: 2, Extra: 1}); got != want || got.F1() != 4.0/7 {
		t.Errorf("got %+v and F1 %v", got, got.F1())
	}
}

func TestGesturesCarryOverToTheOtherSigner(t *testing.T) {
	tracks, err := signers.Load(shared.Path(t, "faces/grammatical-expressions.tar.xz"))
	if err != nil {
		t.Fatal(err)
	}
	results, err := AcrossSigners(tracks)
	if err != nil || len(results) != 2 {
		t.Fatal(results, err)
	}
	for _, r := range results {
		for kind, s := range r.Scores {
			if s.F1() < 0.92 {
				t.Errorf("signer %s, %v: %+v", r.Signer, gesture.Kind(kind), s)
			}
		}
	}
}

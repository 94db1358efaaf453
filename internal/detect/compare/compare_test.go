package compare

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"povel/detect/gesture"
	"povel/internal/detect/signers"
	"povel/internal/shared"
)

func TestCoTrainingBeatsBothBootstraps(t *testing.T) {
	tracks, err := signers.Load(shared.Path(t, "faces/grammatical-expressions.tar.xz"))
	if err != nil {
		t.Fatal(err)
	}
	tracks = slices.DeleteFunc(tracks, func(t signers.Track) bool {
		return !slices.Contains([]string{signers.Nodding, signers.Shaking, "doubt_question"}, t.Expression)
	})

	s := newSession(tracks[:3], rand.New(rand.NewPCG(1, 1)))
	oracle := judge{func(w gesture.Window) float64 { return number(s.nodAt(w.Time, 0) >= 0) }, func(w word) float64 { return number(w.nod != chatter) }}
	constant := judge{func(gesture.Window) float64 { return 1 }, func(word) float64 { return 1 }}
	if all, none := s.rates(oracle), s.rates(constant); math.Abs(all[1]-1) > 1e-9 || none[0] != 0 {
		t.Errorf("an oracle finds %v, a constant %v", all, none)
	}

	rows, err := Run(tracks, 1)
	if err != nil {
		t.Fatal(err)
	}
	for _, baseline := range rows[:3] {
		if rows[3].Found[0] <= baseline.Found[0] {
			t.Errorf("%v is no better than %v", rows[3], baseline)
		}
	}
}

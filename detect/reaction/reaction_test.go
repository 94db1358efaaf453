package reaction

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"testing"

	"povel/internal/detect/facetest"
)

func TestFirstDay(t *testing.T) {
	for _, c := range []struct {
		name            string
		cues            Cues
		calm, irritated bool
	}{
		{"nothing", Cues{}, false, false},
		{"the least confidence that is obeyed", Cues{Unsure: doubt(0.3)}, false, false},
		{"a shake", Cues{Shake: 1}, true, true},
		{"a correction", Cues{Correction: 1}, true, true},
		{"a raised voice", Cues{Raised: 1}, false, false},
		{"a raised voice after an unsure command", Cues{Raised: 1, Unsure: doubt(0.6)}, true, true},
		{"a loud repetition", Cues{Raised: 0.7, Repetition: 1}, true, true},
		{"a plain repetition", Cues{Repetition: 1, Unsure: doubt(0.95)}, false, true},
	} {
		_, calm := FirstDay().Flags(Sample{Cues: c.cues}, Threshold)
		_, irritated := FirstDay().Flags(Sample{Cues: c.cues}, IrritatedThreshold)
		if calm != c.calm || irritated != c.irritated {
			t.Errorf("%s: flagged %v, and when irritated %v", c.name, calm, irritated)
		}
	}
}

func TestRules(t *testing.T) {
	if sum, product := Sum.fuse(0.9, 0.3), Product.fuse(0.9, 0.3); math.Abs(sum-0.6)+math.Abs(product-0.27/0.34) > 1e-9 || Product.fuse(1, 0) != 0.5 {
		t.Errorf("sum %v, product %v", sum, product)
	}
}

func reactionOf(action facetest.Action, at float64) Sample {
	var m Motion
	for _, f := range (facetest.Script{{At: at, Do: action}}).Frames(FaceSeconds) {
		m.See(f)
	}
	return Sample{Face: m.Steps()}
}

func TestOnlyABetterModelTakesOver(t *testing.T) {
	for _, telling := range []bool{true, false} {
		random, m := rand.New(rand.NewPCG(1, 0)), Memory{Model: FirstDay()}
		for i := range 36 {
			s := reactionOf(facetest.Mirror, 3*random.Float64())
			if s.Error = i%3 == 0; telling && s.Error || !telling && i%2 == 0 {
				s.Face = reactionOf(facetest.Brows, 3*random.Float64()).Face
			}
			m.Add(s)
		}
		if learnt := Retrained(m.Model, m.Lessons); (learnt != m.Model) != telling {
			t.Errorf("the face tells of errors: %v; the model was replaced: %v", telling, !telling)
		}
	}
}

func TestMemoryIsBoundedAndKeepsRareErrors(t *testing.T) {
	var m Memory
	var trainings int
	for i := range 2000 {
		if m.Add(Sample{Error: i < 10}) {
			trainings++
		}
	}
	if len(m.Lessons) != 10+maxRight || trainings < 50 || trainings > 120 {
		t.Errorf("%d lessons after %d trainings", len(m.Lessons), trainings)
	}
}

// A stored model that passes Check must not fail in use.
func FuzzModel(f *testing.F) {
	var samples []Sample
	for i := range 8 {
		samples = append(samples, Sample{Voice: [][]float64{{float64(i)}, {1}}, Error: i < 4})
	}
	for _, method := range []Method{HMM, HCRF} {
		m := FirstDay()
		m.Voice = TrainClassifier(samples, Voice, method, method.Sizes()[0], true)
		data, _ := json.Marshal(m)
		f.Add(data)
	}
	f.Fuzz(func(_ *testing.T, data []byte) {
		if m := new(Model); json.Unmarshal(data, m) == nil && m.Check() == nil {
			m.Judge(samples[0])
		}
	})
}

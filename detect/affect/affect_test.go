package affect

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"povel/detect/face"
	"povel/detect/prosody"
	"povel/internal/audio"
	"povel/internal/shared"
)

// frowns has two seconds of anger, in the brows and the lips, in every four.
func frowns(seed uint64, seconds int) (r Recording) {
	random := rand.New(rand.NewPCG(seed, 0))
	for i := range 25 * seconds {
		f, label := face.Frame{Time: float64(i) / 25, Tracked: true}, Neutral
		for k := range f.Units {
			f.Units[k] = random.NormFloat64()
		}
		if i/50%2 == 1 {
			label = Anger
			for _, k := range []int{face.LeftBrowRaise, face.RightBrowRaise, face.LowerLipDrop} {
				f.Units[k] -= 4
			}
		}
		r.Frames, r.Labels = append(r.Frames, f), append(r.Labels, label)
	}
	return r
}

func trainedFace(t *testing.T) *Face {
	t.Helper()
	m, err := TrainFace([]Recording{frowns(1, 40)})
	if err != nil || m.Check() != nil {
		t.Fatal(err, m)
	}
	return m
}

func TestBothClassifiersSegmentAnUncutTrack(t *testing.T) {
	m, test := trainedFace(t), frowns(2, 20)
	for _, speaking := range []bool{false, true} {
		r := Reader{Model: m}
		var snow, twoLevel int
		for i, f := range test.Frames {
			if speaking {
				f.Units[face.LowerLipDrop] = float64(20 * (i%3 - 1))
			}
			class, probabilities := r.Read(f, speaking)
			if m.Expressions[class] != test.Labels[i] {
				snow++
			}
			if m.Expressions[floats.MaxIdx(probabilities)] != test.Labels[i] {
				twoLevel++
			}
		}
		if max(snow, twoLevel) > len(test.Frames)/20 {
			t.Errorf("speaking %v: SNoW has %d of %d frames wrong, the two-level model %d", speaking, snow, len(test.Frames), twoLevel)
		}
	}
}

func TestModesSwitchAndAFaceAloneCanIrritate(t *testing.T) {
	mood, frames := NewMood(StockVoice(), trainedFace(t)), frowns(3, 4).Frames
	for i := range 200 {
		f := frames[50+i%50]
		f.Time = float64(i) / 25
		if mood.See(f, i >= 150); i == 25 && mood.Irritated(f.Time) {
			t.Error("irritated by a frown of one second")
		}
		if i == 149 && (mood.modeAt(f.Time) != videoOnly || !mood.Irritated(f.Time)) {
			t.Errorf("after a long frown: mode %d, irritated %v", mood.modeAt(f.Time), mood.Irritated(f.Time))
		}
	}
	if mood.modeAt(8) != joint || mood.modeAt(10) != audioOnly || mood.Irritated(200) {
		t.Error("the mode or the irritation outlasts its cause")
	}
}

func TestRealAngerIrritatesAtAnyGain(t *testing.T) {
	v := StockVoice()
	if err := v.Check(); err != nil {
		t.Fatal(err)
	}
	for _, gain := range []float32{1, 0.03} {
		mood, norm := NewMood(v, nil), new(prosody.Norm)
		for i, name := range []string{"a01Nc", "a02Nc", "a04Nc", "a05Nd", "a07Nc", "b01Nb", "a01Wa", "a02Wb"} {
			samples, err := audio.ReadFile(shared.Path(t, "emotion/audio/03"+name+".flac"))
			if err != nil {
				t.Fatal(err)
			}
			for k := range samples {
				samples[k] *= gain
			}
			p, _ := prosody.Measure(samples)
			now := float64(10 * i)
			if mood.Hear(now, p, norm); mood.Irritated(now) != (i == 7) || v.Agitation(SoundOf(p)) > 0.4 != (i >= 6) || v.Emotion(SoundOf(p)) == Anger != (i >= 6) {
				t.Errorf("%s at gain %v: %s, agitation %.2f, irritated %v", name, gain, v.Emotion(SoundOf(p)), v.Agitation(SoundOf(p)), mood.Irritated(now))
			}
			norm.Add(p)
		}
	}
}

func TestALongRecordingIsJudgedByAllOfIt(t *testing.T) {
	judge := func(parts ...[]float32) (string, float64) {
		j := StockVoice().NewJudge()
		j.Feed(slices.Concat(parts...))
		return j.Finish()
	}
	var clips [2][]float32
	for i, name := range []string{"03a01Nc", "03a01Wa"} {
		samples, err := audio.ReadFile(shared.Path(t, "emotion/audio/"+name+".flac"))
		if err != nil {
			t.Fatal(err)
		}
		clips[i] = slices.Repeat(samples, piece/len(samples)+1)[:piece]
	}
	calm, angry, quiet := clips[0], clips[1], make([]float32, piece)
	emotion, high := judge(quiet, angry, quiet, quiet)
	_, mixed := judge(angry, calm, calm)
	if _, low := judge(calm); emotion != Anger || !(low+0.1 < mixed && mixed < high-0.1) {
		t.Errorf("%s; agitation %.2f, %.2f and %.2f", emotion, low, mixed, high)
	}
}

// A stored model that passes Check must not fail in use.
func FuzzModels(f *testing.F) {
	v := StockVoice()
	v.Examples, v.Votes = v.Examples[:1], v.Votes[:1]
	expressions, err := TrainFace([]Recording{frowns(1, 4)})
	if err != nil {
		f.Fatal(err)
	}
	for _, model := range []any{v, expressions} {
		data, _ := json.Marshal(model)
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if v := new(Voice); json.Unmarshal(data, v) == nil && v.Check() == nil {
			s := Sound{make([]float64, features), arousalCues(prosody.Measures{})}
			if !slices.Contains(v.Emotions, v.Emotion(s)) || math.IsInf(v.Agitation(s), 0) {
				t.Error("no answer")
			}
		}
		if m := new(Face); json.Unmarshal(data, m) == nil && m.Check() == nil {
			r := Reader{Model: m}
			for _, upper := range []bool{false, false, true} {
				r.Read(face.Frame{}, upper)
			}
		}
	})
}

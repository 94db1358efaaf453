package page

import (
	"math"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"povel"
	"povel/dialog"
	"povel/internal/drive"
	"povel/internal/headunit"
	"povel/internal/shared"
	"povel/internal/voice"
)

// espeakMiddles returns the middles of the phones that espeak-ng says it spoke, by viseme.
func espeakMiddles(t *testing.T, text string) map[string][]float64 {
	peer := exec.Command(shared.Program(t, "python3"), "testdata/espeak_phones.py")
	peer.Stdin = strings.NewReader(text)
	out, err := peer.Output()
	must(t, err)
	middles, fields := map[string][]float64{}, strings.Fields(string(out))
	for i := 0; i+2 < len(fields); i += 2 {
		start, _ := strconv.ParseFloat(fields[i], 64)
		end, _ := strconv.ParseFloat(fields[i+2], 64)
		name := strings.NewReplacer("b", "p", "m", "p", "&", "e", ":", "").Replace(fields[i+1])
		middles[name] = append(middles[name], (start+end)/2)
	}
	return middles
}

// The reference is the synthesiser's own record, which the alignment never sees.
// It is taken for the shapes that an eye can follow: the vowels, and closed lips.
func TestLipsKeepTimeWithTheSynthesiser(t *testing.T) {
	shared.Program(t, "espeak-ng")
	var replies []*headunit.Speech
	c := drive.NewCabin()
	must(t, c.Run(t.Context(), headunit.Config{Voice: voice.Espeak, Dialog: dialog.Options{Simulated: true},
		Engine: povel.Options{Entries: map[string][]string{"contact": {"Martin Baláž"}, "place": {"Poprad"}}}},
		func(n headunit.Notice) {
			if n.Speech != nil {
				replies = append(replies, n.Speech)
			}
		}, func() {
			for _, text := range []string{"je mi zima", "zavolaj Martinovi", "nie", "otvor okno u spolujazdca", "naviguj do Popradu", "aký mám dojazd",
				"nastav teplotu na sto", "zrušiť", "zapni rádio a zavri šíber", "aká je spotreba", "nastav hlasitosť na dvadsaťpäť", "bla bla", "bla bla"} {
				c.Unit.Type(text)
				c.AwaitReply()
			}
		}))
	var offsets []float64
	unpaired := 0
	for _, reply := range replies {
		keys, want := keyFrames(reply), espeakMiddles(t, reply.Text)
		if last := keys[len(keys)-1]; last.Viseme != rest || len(reply.Phones) == 0 {
			t.Errorf("%q: %d phones, and the mouth ends as %v", reply.Text, len(reply.Phones), last)
		}
		for _, shape := range []string{"a", "e", "i", "o", "u", "p"} {
			got := slices.DeleteFunc(slices.Clone(keys), func(k keyFrame) bool { return k.Viseme != shape })
			if len(got) != len(want[shape]) { // a glide, or a figure read another way
				unpaired += len(want[shape])
				continue
			}
			for i, key := range got {
				offsets = append(offsets, key.At-want[shape][i])
			}
		}
	}
	var mean float64
	for i, offset := range offsets {
		mean += offset / float64(len(offsets))
		offsets[i] = math.Abs(offset)
	}
	slices.Sort(offsets)
	n := len(offsets)
	t.Logf("%d replies, %d shapes (%d unpaired): mean lag %+.0f ms; off by median %.0f ms, 95%% %.0f ms, most %.0f ms",
		len(replies), n, unpaired, 1000*mean, 1000*offsets[n/2], 1000*offsets[n*95/100], 1000*offsets[n-1])
	if n < 100 || offsets[n-1] > 0.08 {
		t.Error("want 100 shapes or more, all within 80 ms")
	}
}

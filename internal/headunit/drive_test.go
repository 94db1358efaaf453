package headunit_test

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"povel"
	"povel/asr/network"
	"povel/internal/drive"
	"povel/internal/headunit"
	"povel/internal/shared"
	"povel/internal/voice"
)

const (
	driver    = voice.Espeak + " -v sk+m3 -s 160"
	presenter = voice.Espeak + " -v sk+f3 -s 165"
)

var loadNetwork = sync.OnceValues(network.Builtin)

// A trip is a simulated drive and what came of it.
type trip struct {
	*drive.Cabin
	t       *testing.T
	config  headunit.Config
	notices []headunit.Notice // but for audio
	orders  []string          // since the last expect
	turns   []headunit.Turn   // in which something was heard
}

func newTrip(t *testing.T) *trip {
	t.Helper()
	shared.Program(t, "espeak-ng")
	net, err := loadNetwork()
	if err != nil {
		t.Fatal(err)
	}
	tr := &trip{Cabin: drive.NewCabin(), t: t}
	tr.Noise = drive.Rumble(3, 0.02)
	tr.config = headunit.Config{Voice: voice.Espeak, Engine: povel.Options{Network: net, Entries: map[string][]string{
		"contact": {"Peter Kováč", "Martin Baláž"},
	}}}
	return tr
}

func (tr *trip) observe(n headunit.Notice) {
	if n.Audio == nil {
		tr.notices = append(tr.notices, n)
	}
	if n.Fault != nil {
		tr.t.Log("fault:", n.Fault)
	}
	if n.Turn != nil && n.Turn.Event.Heard != nil {
		tr.t.Logf("%.2f heard %v, said %q", n.Time, n.Turn.Event.Heard.Readings, n.Turn.Effects.Reply)
		tr.turns = append(tr.turns, *n.Turn)
		for _, order := range n.Turn.Effects.Orders {
			tr.orders = append(tr.orders, order.String())
		}
	}
}

func (tr *trip) run(direct func()) {
	tr.t.Helper()
	if err := tr.Run(tr.t.Context(), tr.config, tr.observe, func() { tr.Wait(0.5); direct() }); err != nil {
		tr.t.Fatal(err)
	}
}

// sound speaks a text, in which each "…" is a pause of half a second.
func (tr *trip) sound(v voice.Synthesiser, text string) (samples []float32) {
	for i, part := range strings.Split(text, "…") {
		if i > 0 {
			samples = append(samples, make([]float32, povel.SampleRate/2)...)
		}
		if part = strings.TrimSpace(part); part != "" {
			said, err := v.Say(tr.t.Context(), part)
			if err != nil {
				tr.t.Fatal(err)
			}
			samples = append(samples, said...)
		}
	}
	return samples
}

// tell says something and waits for the reply to end.
func (tr *trip) tell(text string) {
	tr.Say(tr.sound(driver, text))
	tr.AwaitReply()
	tr.Wait(0.5)
}

func (tr *trip) expect(orders ...string) {
	tr.t.Helper()
	if !slices.Equal(tr.orders, orders) {
		tr.t.Errorf("at %.1f s the orders were %q, want %q", tr.Unit.Now(), tr.orders, orders)
	}
	tr.orders = nil
}

func (tr *trip) count(is func(headunit.Notice) bool) (n int) {
	for _, notice := range tr.notices {
		if is(notice) {
			n++
		}
	}
	return n
}

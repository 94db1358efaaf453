package ctc

import (
	"slices"
	"strings"
	"testing"
)

func TestSpotterFindsAPhraseAmongOtherSpeech(t *testing.T) {
	for speech, want := range map[string]Spot{
		"xy.a.nn.n..a.z":                        {Start: 3, End: 11},
		"xy.a.n.n.b":                            {Start: 3, End: 9, Misfit: 9.0 / 4},
		"an.n" + strings.Repeat(".", 20) + "a.": {Start: 0, End: 24, Misfit: 2.0 / 4},
	} {
		s, best := NewSpotter(letters{}, strings.Split("anna", "")), Spot{Misfit: 99}
		for _, frame := range say(speech) {
			if spot := s.Step(frame); spot.Misfit < best.Misfit {
				best = spot
			}
		}
		if best.Start != want.Start || best.Misfit != want.Misfit || want.Misfit < 1 && best.End != want.End {
			t.Errorf("%s: got %+v, want %+v", speech, best, want)
		}
	}
	if NewSpotter(letters{}, []string{"a", "ž"}) != nil {
		t.Error("a phone that the model lacks can be spotted")
	}
}

func TestFavouringDecidesOnlyACloseCall(t *testing.T) {
	entries := entriesOf("bok cok dom")
	g := decoder(t, entries, anyOrder(t, entries, slices.Repeat([][]string{{"bok"}}, 3)...)).g
	for _, c := range []struct{ favoured, speech, want string }{{"dom", "Bok", "bok"}, {"cok", "Bok", "cok"}, {"cok", "bok", "bok"}} {
		if got := g.Favouring([]string{c.favoured}).NewDecoder().Decode(say(c.speech))[0].Text(); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

package eval

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"povel"
)

func readSet(t *testing.T, content string) (*Set, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "m.tsv")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return ReadSet(path)
}

func TestFiguresFollowTheirDefinitions(t *testing.T) {
	const label = `{"device":"fan","action":"set","slots":{"level":0}}`
	fan := func(slots map[string]any) []povel.Command {
		return []povel.Command{{Device: "fan", Action: "set", Slots: slots}}
	}
	right := fan(map[string]any{"level": 0.0})
	content, run := "file\tspeaker\ttext\tcommand\n", &Run{}
	var want []Kind
	for _, c := range []struct {
		speaker, label, heard string
		commands              []povel.Command
		miss                  Kind
	}{
		{"eva", label, "a b", right, ""},
		{"eva", "[" + label + "," + label + "]", "a b", slices.Repeat(right, 2), ""},
		{"eva", label, "a c", right, Misheard},
		{"eva", label, "a b", fan(nil), Wrong},
		{"eva", label, "a b", fan(map[string]any{"level": "0"}), Wrong},
		{"eva", label, "a b", fan(map[string]any{"level": 0.0, "zone": "rear"}), Wrong},
		{"eva", label, "a b", slices.Repeat(right, 2), Wrong},
		{"eva", label, "", nil, Refused},
		{"jan", "null", "a b", nil, ""},
		{"jan", "null", "a b", right, False},
		{"jan", "", "a b", right, ""},
	} {
		content += "x.wav\t" + c.speaker + "\tA, b.\t" + c.label + "\n"
		run.Outcomes = append(run.Outcomes, Outcome{Result: povel.Result{Text: c.heard, Commands: c.commands}})
		if c.miss != "" {
			want = append(want, c.miss)
		}
	}
	run.Outcomes = append(run.Outcomes, Outcome{Err: errors.New("truncated")})
	var err error
	if run.set, err = readSet(t, content+"bad.wav\teva\ta b\t"+label); err != nil {
		t.Fatal(err)
	}
	r := run.Score(Measures{Words: true, Commands: true})
	got := []int{
		r.CommandAccuracy.Count, r.CommandAccuracy.Total, r.WrongCommands.Count, r.WrongCommands.Total,
		r.FalseCommands.Count, r.FalseCommands.Total, r.Errors(), r.Words, r.Utterances, r.Unread,
	}
	if want := []int{3, 8, 4, 8, 1, 2, 3, 22, 11, 1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if !slices.EqualFunc(r.Misses, want, func(m Miss, k Kind) bool { return m.Kind == k }) {
		t.Errorf("got the misses %v, want %v", r.Misses, want)
	}
	if len(r.Groups) != 2 || r.Groups[0].FalseCommands != nil || r.Groups[1].Name != "jan" || r.Groups[1].FalseCommands.Rate != 0.5 {
		t.Errorf("got the groups %+v", r.Groups)
	}
}

func TestMalformedLabelsAreNamed(t *testing.T) {
	for _, label := range []string{`7`, `{}`, `[null]`, `{"device":"a","action":"b","slot":{}}`, `{"device":"a","action":"b","slots":{"c":[]}}`} {
		if _, err := readSet(t, "file\ttext\tcommand\nx.wav\ta\t"+label); err == nil || !strings.Contains(err.Error(), "m.tsv:2: a command is") {
			t.Errorf("%s: got %v", label, err)
		}
	}
}

package module

import (
	"errors"
	"io"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"povel/internal/julius/result"
	"povel/internal/shared"
)

func recorded(t *testing.T, name string) string {
	data, err := os.ReadFile(shared.Path(t, "julius/protocol/"+name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// readAll reads a byte at a time, as Julius sends little more.
func readAll[T any](text string, next func(*Reader) (T, error)) (all []T, err error) {
	for r := NewReader(iotest.OneByteReader(strings.NewReader(text))); ; {
		item, err := next(r)
		if err != nil {
			return all, err
		}
		all = append(all, item)
	}
}

func TestRecordedResultsAreReadAndWrittenByteForByte(t *testing.T) {
	for name, want := range map[string]int{"s1_main": 6, "s2_reconnect": 4, "s3_partial": 1} {
		text := recorded(t, name+".mod.rx.bin")
		messages, err := readAll(text, (*Reader).Message)
		if !errors.Is(err, io.EOF) {
			t.Fatal(err)
		}
		again, results := "", 0
		for _, m := range messages {
			if element, _ := m.Head(); element == "" || element[0] == '/' {
				t.Errorf("%s: a message was cut in two before %q", name, m)
			}
			if r, ok, _ := m.Result(); ok {
				m = Style{Fields: DefaultFields, Grammar: true, Unescaped: name == "s2_reconnect"}.Final(r)
				results++
			}
			again += m.String()
		}
		if again != text || results != want {
			t.Errorf("%s: %d results, want %d; wrote\n%s", name, results, want, again)
		}
	}
}

func TestPartialResultIsJuliusOwn(t *testing.T) {
	s := &result.Sentence{Score: -1316.416870, Words: []result.Word{{Output: "<s>"}, {Output: "FOUR"}}}
	got := Style{Fields: "WLPSCws"}.Partial(s, 50, time.Unix(1798883055, 0))
	if got == "" || !strings.Contains(recorded(t, "s3_partial.mod.rx.bin"), got.String()) {
		t.Errorf("Julius did not send %q", got)
	}
}

// sent returns the command as it is sent.
func sent(c Command) string {
	text := c.Name + "\n"
	switch {
	case c.argFollows():
		text += c.Arg + "\n"
	case c.Arg != "":
		text = c.Name + " " + c.Arg + "\n"
	}
	if c.DFA != "" {
		text += c.DFA + "DFAEND\n"
	}
	if c.carriesGrammar() || c.Name == "ADDWORD" {
		text += c.Dict + "DICEND\n"
	}
	return text
}

func TestRecordedCommandsAreReadAndWrittenAgain(t *testing.T) {
	text := recorded(t, "s1_main.mod.tx.bin")
	commands, _ := readAll(text, (*Reader).Command)
	again := ""
	for _, c := range commands {
		again += sent(c)
	}
	if want := strings.ReplaceAll(text, "\r", ""); again != want {
		t.Errorf("wrote\n%s\nwant\n%s", again, want)
	}
	change := commands[slices.IndexFunc(commands, Command.carriesGrammar)]
	if change.Arg != "sk" || strings.Count(change.DFA, "\n") != 4 || strings.Count(change.Dict, "\n") != 3 ||
		!slices.Contains(commands, Command{Name: "DELGRAM", Arg: "99"}) {
		t.Errorf("got %q", commands)
	}
}

func TestAwkwardWordsSurvive(t *testing.T) {
	want := result.Result{Sentences: []result.Sentence{{Words: []result.Word{{Name: "<s>", Output: `a "b" & 'ô'/>`, Phones: []string{"a"}}}}}}
	for _, unescaped := range []bool{false, true} {
		if got, _, err := (Style{Fields: DefaultFields, Unescaped: unescaped}).Final(want).Result(); !reflect.DeepEqual(got, want) {
			t.Errorf("unescaped %v: got %+v, %v", unescaped, got, err)
		}
	}
}

func FuzzReader(f *testing.F) {
	f.Add("<RECOGOUT>\n<SHYPO RANK=\"1\" SCORE=\"-1\">\n<WHYPO WORD=\"a\" BEGINFRAME=\"0\"/>\n.\nADDGRAM g\n0\nDFAEND\n0 a\nDICEND\n")
	f.Fuzz(func(t *testing.T, text string) {
		messages, _ := readAll(text, (*Reader).Message)
		for _, m := range messages {
			if r, ok, _ := m.Result(); ok && (Style{Fields: DefaultFields}).Final(r) == "" {
				t.Errorf("cannot write %+v", r)
			}
		}
		if commands, _ := readAll(text, (*Reader).Command); len(commands) > strings.Count(text, "\n")+1 {
			t.Errorf("%d commands", len(commands))
		}
	})
}

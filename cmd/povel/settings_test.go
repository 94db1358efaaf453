package main

import (
	"os/exec"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"povel/internal/shared"
)

func TestSettingsAsPeopleSaveThem(t *testing.T) {
	const clean = "token: 0123\nwithout: [šíber, fan]\nmin-confidence: 0.50\n"
	want := map[string]setting{"token": {"f:1", "0123", nil}, "without": {"f:2", "", []string{"šíber", "fan"}}, "min-confidence": {"f:3", "0.50", nil}}
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for _, text := range []string{clean, wide, "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"), clean + "lists:\n# page: none",
		strings.Replace(clean, "min-confidence", "Min_Confidence", 1)} {
		if got, err := parseSettings(strings.NewReader(text), "f"); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %v, %v", text, got, err)
		}
	}
}

func TestFaultsInSettingsNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"\nlist: x":                 `config.yaml:2: there is no setting "list"`,
		"lists: a\nLists: b":        "config.yaml:2: lists is set twice",
		"lists: [a, b]":             "config.yaml:1: lists takes one value",
		"lists=a":                   `config.yaml:1: settings are written as "name: value"`,
		"dict: {a: b}":              "config.yaml:1: dict must be a value or a list",
		"min-confidence: 0,5":       `config.yaml:1: min-confidence is "0,5", but must be a number`,
		"\nlists: zoznam\xe8":       "config.yaml:2: ",
		"lists: a\n---\nam: b":      "config.yaml: a line of --- ",
		strings.Repeat("#\n", 40e3): "64 KiB",
	} {
		if got := call(t, "", "recognize", "--config", tempFile(t, "config.yaml", text), "a.wav"); got.status != 1 || !strings.Contains(got.stderr, want) {
			t.Errorf("%.40q gave %+v, want %q", text, got, want)
		}
	}
}

func TestTheLoudspeakerIsNoSpeaker(t *testing.T) {
	t.Setenv("POVEL_SPEAKER", "usb")
	if got := call(t, "", "record", t.TempDir(), "--show"); got.status != 2 {
		t.Errorf("got %+v, want a complaint that --speaker is missing", got)
	}
}

func FuzzSettings(f *testing.F) {
	f.Add("dict: &a [a, b]\nwithout: *a\ntoken: 0123\n")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := parseSettings(strings.NewReader(text), "config.yaml"); err != nil && !strings.HasPrefix(err.Error(), "config.yaml:") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}

func TestEndlessSettingsAreRefusedInLittleMemory(t *testing.T) {
	nested := tempFile(t, "config.yaml", "dict: "+strings.Repeat("[", 60_000))
	for path, want := range map[string]string{"/dev/zero": "longer than", nested: "depth"} {
		out, _ := exec.Command(shared.Program(t, "prlimit"), "--data=512000000", shared.Povel(t), "parse", "--config", path).CombinedOutput()
		if !strings.Contains(string(out), want) {
			t.Errorf("%s gave %.300s", path, out)
		}
	}
}

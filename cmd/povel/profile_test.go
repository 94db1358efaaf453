package main

import (
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
)

// The first release made this profile, with a word taught, one learnt from nods, and a trained detector.
func TestAProfileOfTheFirstReleaseOpensWhole(t *testing.T) {
	packed, err := os.Open("testdata/release1.profile.gz")
	if err != nil {
		t.Fatal(err)
	}
	defer packed.Close()
	unpacked, err := gzip.NewReader(packed)
	if err != nil {
		t.Fatal(err)
	}
	data, err := io.ReadAll(unpacked)
	if err != nil {
		t.Fatal(err)
	}
	path := tempFile(t, "eva", string(data))
	const exported = "7b215a08d717c22672a19dbec2e3e98533ea104d32a8a62ecbef64ec21390c25" // by that release
	if got := fmt.Sprintf("%x", sha256.Sum256([]byte(mustCall(t, "", "profile", "export", path)))); got != exported {
		t.Error("the export differs from the first release's")
	}
	// A part that the head unit could not use would be reported.
	got := call(t, "", "listen", "--profile", path, "--page", "none", "--synthesiser", "none", "--fast", "--script", tempFile(t, "drive.txt", "wait: 1\n"))
	if got.status != 0 || strings.Contains(got.stderr, "povel:") {
		t.Errorf("got %+v", got)
	}
	printed := mustCall(t, "", "profile", "list", path) + mustCall(t, "", "chat", "--profile", path, "otvor kukadlo")
	for _, want := range []string{"5 accepted, 2 corrected, 1 undone", "/sh u p a/ = yes (10 times", "detector: 84", "[sunroof open]"} {
		if !strings.Contains(printed, want) {
			t.Errorf("%q is missing from:\n%s", want, printed)
		}
	}
}

func TestProfileRemembersAndForgets(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	t.Setenv("HOME", t.TempDir())
	for _, step := range []struct {
		command, stdin, want string
		status               int
	}{
		{"chat", "kukadlo znamená strešné okno\náno\n", "Zapamätané", 0},
		{"profile list", "", "no profiles", 0},
		{"chat --profile eva", "kukadlo znamená strešné okno\náno\nzapni rádio\nvráť to\nzhasni\n", "Zapamätané", 0},
		{"profile list", "", "eva\n  turns: 1 accepted, 0 corrected, 1 undone\n  word: kukadlo = strešné okno\n", 0},
		{"profile export eva", "", `"words":["zhasni"]`, 0},
		{"chat --profile eva", "otvor kukadlo\n", "[sunroof open]", 0},
		{"profile erase eva --only trns", "", "only turns, aliases", 1},
		{"profile erase eva --word=", "", "no word", 1},
		{"profile erase eva --word kukadlo", "", "", 0},
		{"chat --profile eva --json", "otvor kukadlo\n", `"commands":[]`, 0},
		{"profile erase eva --only turns", "", "", 0},
		{"profile export eva", "", `"turns":[]`, 0},
		{"profile erase eva", "", "", 0},
		{"profile export eva", "", "there is no profile", 1},
	} {
		got := call(t, step.stdin, strings.Fields(step.command)...)
		if got.status != step.status || !strings.Contains(got.stdout+got.stderr, step.want) {
			t.Fatalf("%s: got %+v, want %q", step.command, got, step.want)
		}
	}
}

package main

import (
	"strings"
	"testing"
)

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

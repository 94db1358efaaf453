package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"povel/internal/shared"
)

// TestMain lets the test binary, under the name julius, be the program.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "julius" {
		main()
	}
	os.Exit(m.Run())
}

func TestJuliusExitStatus(t *testing.T) {
	for args, want := range map[string]int{"-version": 0, "-help": 0, "": 2, "-confnet": 2, "-C gone.jconf": 1, "-h gone -gram gone": 1} {
		if got := call(t, "", strings.Fields("julius "+args)...); got.status != want || (got.stderr == "") != (want == 0) {
			t.Errorf("%q: got %+v, want status %d", args, got, want)
		}
	}
}

func TestEngineJuliusFindsTheProgramOnThePath(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	t.Setenv("PATH", dir)
	t.Setenv("POVEL_JULIUS", "")
	clip := filepath.Join(shared.Path(t, "human-words"), "audio/0000.flac")
	args := []string{"recognize", "--json", "--engine", "julius", "--words", tempFile(t, "words.txt", "Nové Zámky\ndesať\nštrnásť\n"), clip}
	if got := call(t, "", args...); got.status != 1 || !strings.Contains(got.stderr, "cannot find the program julius") {
		t.Errorf("got %+v", got)
	}
	if err := os.Symlink(self, filepath.Join(dir, "julius")); err != nil {
		t.Fatal(err)
	}
	if got := mustCall(t, "", args...); !strings.Contains(got, `"text":"desať"`) {
		t.Errorf("got %s", got)
	}
}

func TestMkdfaWritesWhatItIsAskedFor(t *testing.T) {
	voca := tempFile(t, "g.voca", "% A\náno a: n o\n")
	prefix := strings.TrimSuffix(voca, ".voca")
	if err := os.WriteFile(prefix+".grammar", []byte("S : A A\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	mustCall(t, "", "mkdfa", prefix)
	out := mustCall(t, "", "mkdfa", "-r", prefix)
	if files, _ := filepath.Glob(prefix + ".d*"); len(files) != 2 || !strings.Contains(out, "3 states") {
		t.Errorf("got %v and %q", files, out)
	}
}

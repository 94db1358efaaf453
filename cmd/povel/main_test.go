package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// An outcome is what one command line printed, and its exit status.
type outcome struct {
	stdout, stderr string
	status         int
}

// call runs one command line with the given standard input.
func call(t *testing.T, stdin string, args ...string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	status := run(t.Context(), args, strings.NewReader(stdin), &stdout, &stderr)
	return outcome{stdout.String(), stderr.String(), status}
}

// mustCall runs a command line that has to succeed, and returns what it printed.
func mustCall(t *testing.T, stdin string, args ...string) string {
	t.Helper()
	got := call(t, stdin, args...)
	if got.status != 0 {
		t.Fatalf("povel %s: status %d: %s", strings.Join(args, " "), got.status, got.stderr)
	}
	return got.stdout
}

// tempFile writes a file into a new temporary folder and returns its path.
func tempFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestUnknownFlagIsWrongUsage(t *testing.T) {
	if got := call(t, "", "--no-such-flag"); got.status != 2 || got.stdout != "" {
		t.Errorf("got %+v, want status 2 and no output", got)
	}
}

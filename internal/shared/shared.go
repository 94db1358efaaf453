// Package shared finds, for tests and benchmarks, the outside data and peer
// programs that are not part of the repository.
package shared

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Path returns the place of name under ../shared/data beside the checkout, and
// skips the test if it is not there.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	path := filepath.Join(Root(tb), "..", "shared", "data", name)
	if _, err := os.Stat(path); err != nil {
		tb.Skipf("needs outside data: ../shared/data/%s", name)
	}
	return path
}

// Root returns the top folder of the checkout.
func Root(tb testing.TB) string {
	tb.Helper()
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	tb.Fatal("the test does not run inside the checkout")
	return ""
}

// Program returns the path of an installed program, and skips the test if there is none.
func Program(tb testing.TB, name string) string {
	tb.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		tb.Skipf("needs the program %s", name)
	}
	return path
}

// Env returns the path that an environment variable gives, and skips the test if it is unset.
func Env(tb testing.TB, variable string) string {
	tb.Helper()
	path := os.Getenv(variable)
	if path == "" {
		tb.Skipf("needs %s to be set", variable)
	}
	return path
}

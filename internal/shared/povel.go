package shared

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"
	"syscall"
	"testing"
)

// Povel returns the path of the program, built with the test's own build tags.
// All tests share one file, so that it is linked once.
func Povel(tb testing.TB) string {
	tb.Helper()
	root, tags := Root(tb), buildTags()
	dir := filepath.Join(root, "bin", "test", tags)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		tb.Fatal(err)
	}
	lock, err := os.Open(dir)
	if err != nil {
		tb.Fatal(err)
	}
	defer lock.Close()
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX); err != nil {
		tb.Fatal(err)
	}
	program := filepath.Join(dir, "povel")
	build := exec.CommandContext(tb.Context(), "go", "build", "-buildvcs=false", "-tags", tags, "-o", program, "./cmd/povel")
	build.Dir = root
	if out, err := build.CombinedOutput(); err != nil {
		tb.Fatalf("building povel: %v\n%s", err, out)
	}
	DependOnSource(tb)
	return program
}

// DependOnSource makes go test forget a cached result when the checkout
// changes. It watches what a test opens, but not what the test's children do.
func DependOnSource(tb testing.TB) {
	tb.Helper()
	root := Root(tb)
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && path != root && entry.IsDir() && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "bin") {
			return filepath.SkipDir
		}
		return err
	})
	if err != nil {
		tb.Fatal(err)
	}
}

func buildTags() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "-tags" {
				return setting.Value
			}
		}
	}
	return ""
}

package shared

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Isolated runs the test again with a network and mounts of its own, since Julius
// listens on every interface. It reports whether this is that run.
func Isolated(t *testing.T) bool {
	t.Helper()
	if os.Getenv("POVEL_TEST_ISOLATED") != "" {
		return true
	}
	isolate := []string{"-rnm", "sh", "-c", Program(t, "ip") + ` link set lo up && exec "$@"`, "sh"}
	if exec.CommandContext(t.Context(), Program(t, "unshare"), append(isolate, "true")...).Run() != nil {
		t.Skip("needs the right to make namespaces")
	}
	cmd := exec.CommandContext(t.Context(), "unshare", append(isolate, os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")...)
	cmd.Env = append(os.Environ(), "POVEL_TEST_ISOLATED=1")
	if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), "--- PASS: "+t.Name()) {
		t.Errorf("%v\n%s", err, out)
	}
	return false
}

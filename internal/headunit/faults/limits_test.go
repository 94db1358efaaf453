//go:build linux

package faults

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestFilesPastTheirLimitsAreRefusedCheaply(t *testing.T) {
	t.Parallel()
	dir, many, heavy := t.TempDir(), t.TempDir(), t.TempDir()
	sparse := func(path string, size int64) string {
		must(t, os.Truncate(write(t, path, ""), size))
		return path
	}
	for i := range 2001 {
		write(t, fmt.Sprint(many, "/", i, ".yaml"), "")
	}
	for i := range 5 {
		sparse(fmt.Sprint(heavy, "/", i, ".txt"), 15<<20)
	}
	for _, c := range []struct {
		cmd  *exec.Cmd
		want string
	}{
		{listen(t, "--script", write(t, dir+"/long", "driver: "+strings.Repeat("a", 1000))), "long:1: a script may have"},
		{listen(t, "--script", write(t, dir+"/many", strings.Repeat("wait: 0\n", 100_001))), "many:100001: a script may have"},
		{listen(t, "--watch", many), "2000 files"},
		{listen(t, "--watch", heavy), "64 MiB"},
		{listen(t, "--profile", sparse(dir+"/eva", 4<<30)), "is not a driver's profile"},
		{exec.Command(povel(t), "replay", write(t, dir+"/log", strings.Repeat("[", 2<<20))), "log:1: a line of a log may have"},
	} {
		p := start(t, c.cmd)
		p.await(c.want)
		_ = p.process.Stop() // it fails
		usage := c.cmd.ProcessState.SysUsage().(*syscall.Rusage)
		if cpu := time.Duration(usage.Utime.Nano() + usage.Stime.Nano()); cpu > time.Second || usage.Maxrss > 512<<10 {
			t.Errorf("%s took %v and %d KiB", c.want, cpu, usage.Maxrss)
		}
	}
}

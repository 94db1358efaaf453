package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"povel/internal/rig"
)

func init() { onRoad("listen-memory", benchMemory) }

// benchMemory runs bin/povel through a scripted drive of eight hours, with a command every two minutes.
func benchMemory(b *bench, r *road) error {
	const commands = 240
	var script strings.Builder
	for i := range commands {
		fmt.Fprintf(&script, "wait: 118\ndriver: Ahoj Povel, %s\n", r.commands[i*11%len(r.commands)].text)
	}
	if err := os.WriteFile(b.scratch("long.txt"), []byte(script.String()), 0o600); err != nil {
		return err
	}
	cmd := exec.Command(b.self, "listen", "--page", "none", "--lists", r.options.Lists, "--script", b.scratch("long.txt"), "--fast")
	stderr, err := cmd.StderrPipe()
	if err = errors.Join(err, cmd.Start()); err != nil {
		return err
	}
	var resident []float64
	peak, replies := 0.0, 0
	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		if strings.HasPrefix(lines.Text(), "driver:") {
			resident, peak = append(resident, rig.Megabytes(cmd.Process, "VmRSS")), max(peak, rig.Megabytes(cmd.Process, "VmHWM"))
		} else if strings.HasPrefix(lines.Text(), "Povel:") {
			replies++
		}
	}
	if err := cmd.Wait(); err != nil {
		return err
	}
	var hours []float64
	for hour := range slices.Chunk(resident, commands/8) {
		hours = append(hours, quantile(hour, 0.5))
	}
	b.note("8 h, %d replies: peak %.0f MB; median resident MB by the hour: %.0f", replies, peak, hours)
	return nil
}

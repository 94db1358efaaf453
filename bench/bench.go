package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// missing names what this machine lacks. A benchmark that returns it is skipped.
type missing string

func (m missing) Error() string { return "needs " + string(m) }

// A bench gathers the results of one run.
type bench struct {
	dir  string // scratch files, removed at the end
	self string // bin/povel
	runs int
	made map[string]string // the path of each input, by its label
	report
}

func newBench(runs int) (*bench, error) {
	self, err := filepath.Abs("bin/povel")
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(self); err != nil {
		return nil, missing("bin/povel: run 'make build' at the top of the checkout")
	}
	if _, err := exec.LookPath("time"); err != nil {
		return nil, missing("GNU time (Debian: time)")
	}
	dir, err := os.MkdirTemp("", "povel-bench-")
	return &bench{dir: dir, self: self, runs: runs, made: map[string]string{}}, err
}

// A command is one way to do a task.
type command struct {
	name  string // in the table
	args  []string
	stdin string // a file, or none
	dir   string // to run in; the scratch folder if empty
	lacks error  // why it cannot run here
}

// povel returns a call of the program under test.
func (b *bench) povel(args ...string) command {
	return command{name: "povel", args: append([]string{b.self}, args...)}
}

// installed returns a call of a peer that a package provides.
func installed(name, program string, args ...string) command {
	path, err := exec.LookPath(program)
	if err != nil {
		return command{name: name, lacks: missing("the program " + program)}
	}
	path, err = filepath.Abs(path)
	return command{name: name, args: append([]string{path}, args...), lacks: err}
}

// fromEnv returns a call of a peer whose path an environment variable gives. If
// the variable names a folder, program is the file in it; otherwise it is empty.
func fromEnv(name, variable, program string, args ...string) command {
	if os.Getenv(variable) == "" {
		return command{name: name, lacks: missing(variable + " to be set")}
	}
	return installed(name, filepath.Join(os.Getenv(variable), program), args...)
}

// reading returns the command with a file as its standard input.
func (c command) reading(path string) command {
	c.stdin = path
	return c
}

// sharedData returns the absolute path of outside data, or a missing error.
func sharedData(name string) (string, error) {
	path := filepath.Join("..", "shared", "data", name)
	if _, err := os.Stat(path); err != nil {
		return "", missing(path)
	}
	return filepath.Abs(path)
}

// scratch returns the path of a file that lasts until the end of the run.
func (b *bench) scratch(name string) string { return filepath.Join(b.dir, name) }

// A result is what one run of a command took and printed. That of a skipped peer is zero.
type result struct {
	cpu, wall      time.Duration
	peakKB         int
	stdout, stderr string
}

func (r result) megabytes() float64 { return float64(r.peakKB) * 1024 / 1e6 }

func (r result) String() string {
	return fmt.Sprintf("%s / %s s, %.0f MB", figure(r.cpu.Seconds()), figure(r.wall.Seconds()), r.megabytes())
}

// run runs a command once, without adding it to the table.
func (b *bench) run(c command) (result, error) {
	if c.lacks != nil {
		return result{}, c.lacks
	}
	// A child of this process would inherit its peak memory; a child of GNU time does not.
	cmd := exec.Command("time", append([]string{"-f", "%M", "-o", b.scratch("peak")}, c.args...)...)
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr, cmd.Dir = &stdout, &stderr, b.dir
	if c.dir != "" {
		cmd.Dir = c.dir
	}
	if c.stdin != "" {
		f, err := os.Open(c.stdin)
		if err != nil {
			return result{}, err
		}
		defer f.Close()
		cmd.Stdin = f
	}
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return result{}, fmt.Errorf("%s: %w\n%s", c.name, err, stderr.Bytes()[max(0, stderr.Len()-2000):])
	}
	r := result{cpu: cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), wall: time.Since(start), stdout: stdout.String(), stderr: stderr.String()}
	peak, err := os.ReadFile(b.scratch("peak"))
	if err != nil {
		return result{}, err
	}
	r.peakKB, err = strconv.Atoi(strings.TrimSpace(string(peak)))
	return r, err
}

// best runs the commands in turns, and returns for each its run with the least CPU time.
// A command that takes longer than enough is not run again.
func (b *bench) best(task string, enough time.Duration, commands ...command) ([]result, error) {
	best := make([]result, len(commands))
	for range b.runs {
		for i, c := range commands {
			if c.lacks != nil || best[i].wall > enough {
				continue
			}
			r, err := b.run(c)
			if err != nil {
				return nil, err
			}
			fmt.Fprintf(os.Stderr, "%s, %s: %v\n", task, c.name, r)
			if best[i].wall == 0 || r.cpu < best[i].cpu {
				best[i] = r
			}
		}
	}
	return best, nil
}

// compare times ours and each peer on one task, and adds them to the table of
// ratios. It returns their results in that order, for checks of accuracy.
func (b *bench) compare(task string, ours command, peers ...command) ([]result, error) {
	best, err := b.best(task, 4*time.Second, append([]command{ours}, peers...)...)
	if err != nil {
		return nil, err
	}
	for i, peer := range peers {
		if peer.lacks != nil {
			b.note("%s: %s skipped: %v", task, peer.name, peer.lacks)
		} else {
			b.ratio(task, peer.name, best[0], best[i+1])
		}
	}
	return best, nil
}

// time adds what a command takes on one input to a row of the table of sizes.
func (b *bench) time(row, input string, c command) (result, error) {
	if c.lacks != nil {
		return result{}, c.lacks
	}
	best, err := b.best(row+", "+input, time.Second, c)
	if err != nil {
		return result{}, err
	}
	b.cell(row, input, "%v", best[0])
	return best[0], nil
}

// timed adds a benchmark that fills a row of the table of sizes by running povel on each input.
// In the arguments, which spaces separate, {} is the input's path and $DATA is
// ../shared/data. They may end in "< FILE". The benchmark's name is the row's, with hyphens.
func timed(row, arguments string, inputs ...input) {
	name := strings.Join(strings.FieldsFunc(row, func(r rune) bool { return strings.ContainsRune(" ,-", r) }), "-")
	benchmarks = append(benchmarks, benchmark{name, func(b *bench) error {
		for _, in := range inputs {
			c, err := b.povelOn(in, arguments)
			if err == nil {
				_, err = b.time(row, in.label, c)
			}
			if err != nil {
				return err
			}
		}
		return nil
	}})
}

func (b *bench) povelOn(in input, arguments string) (command, error) {
	data, err := sharedData("")
	if err != nil && strings.Contains(arguments, "$DATA") {
		return command{}, err
	}
	path, err := b.path(in)
	args := strings.Fields(arguments)
	for i := range args {
		args[i] = strings.NewReplacer("{}", path, "$DATA", data).Replace(args[i])
	}
	if n := len(args) - 2; n > 0 && args[n] == "<" {
		return b.povel(args[:n]...).reading(args[n+1]), err
	}
	return b.povel(args...), err
}

package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
)

// missing names what this machine lacks. A benchmark that returns it is skipped.
type missing string

func (m missing) Error() string { return "needs " + string(m) }

// A bench gathers the results of one run.
type bench struct {
	dir   string // scratch files, removed at the end
	self  string // bin/povel
	runs  int
	rows  []string
	notes []string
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
	return &bench{dir: dir, self: self, runs: runs}, err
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

// note adds a line below the table.
func (b *bench) note(format string, args ...any) {
	b.notes = append(b.notes, fmt.Sprintf(format, args...))
}

// A result is what one run of a command took and printed. That of a skipped peer is zero.
type result struct {
	cpu, wall      time.Duration
	peakKB         int
	stdout, stderr string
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

// compare times ours and each peer on one task, in turns, and adds them to the
// table. It returns their results in that order, for checks of accuracy.
func (b *bench) compare(task string, ours command, peers ...command) ([]result, error) {
	const longEnough = 15 * time.Second // to need no second run
	commands := append([]command{ours}, peers...)
	best := make([]result, len(commands))
	for range b.runs {
		for i, c := range commands {
			if c.lacks != nil || best[i].cpu > longEnough {
				continue
			}
			fmt.Fprintf(os.Stderr, "%s: %s\n", task, c.name)
			r, err := b.run(c)
			if err != nil {
				return nil, err
			}
			if best[i].wall == 0 || r.cpu < best[i].cpu {
				best[i] = r
			}
		}
	}
	for i, c := range commands {
		if c.lacks != nil {
			b.note("%s: %s skipped: %v", task, c.name, c.lacks)
			continue
		}
		r, our := best[i], best[0]
		b.rows = append(b.rows, fmt.Sprintf("%s\t%s\t%.3f\t%.3f\t%.0f\t%.2f\t%.2f\t%.2f", task, c.name,
			r.cpu.Seconds(), r.wall.Seconds(), float64(r.peakKB)*1024/1e6,
			r.cpu.Seconds()/our.cpu.Seconds(), r.wall.Seconds()/our.wall.Seconds(), float64(r.peakKB)/float64(our.peakKB)))
	}
	return best, nil
}

// print writes the table, in which a ratio above 1 means that the peer took more, and the notes.
func (b *bench) print(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	header := "task\tprogram\tCPU s\twall s\tpeak MB\tCPU ratio\twall ratio\tmemory ratio"
	if _, err := fmt.Fprintf(table, "%s\n%s\n\n%s\n", header, strings.Join(b.rows, "\n"), strings.Join(b.notes, "\n")); err != nil {
		return err
	}
	return table.Flush()
}

// Command bench runs bin/povel and its peers as whole processes on the same
// input, and prints what each took. Run it from the top of the checkout:
//
//	go run ./bench [-runs N] [-write] [NAME...]
//
// A NAME picks the benchmarks whose names begin with it. A benchmark adds itself to
// benchmarks, or to byName if it takes long. A peer or input that is missing is named and skipped.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"
)

// A benchmark prepares its input and calls compare once or more.
type benchmark struct {
	name string
	run  func(*bench) error
}

// benchmarks run when no name is given, in about ten minutes together. The others run only byName.
var benchmarks, byName []benchmark

func main() {
	runs := flag.Int("runs", 3, "how often each program runs; the run with the least CPU time counts")
	write := flag.Bool("write", false, "also put the tables into "+performancePage)
	flag.Parse()
	if err := runAll(flag.Args(), max(*runs, 1), *write); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func runAll(names []string, runs int, write bool) error {
	chosen, err := choose(names)
	if err != nil {
		return err
	}
	b, err := newBench(runs)
	if err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	var failures []error
	for _, one := range chosen {
		start := time.Now()
		if err := one.run(b); errors.As(err, new(missing)) {
			b.note("%s: skipped: %v", one.name, err)
		} else if err != nil {
			b.note("%s: failed", one.name)
			failures = append(failures, fmt.Errorf("%s: %w", one.name, err))
		}
		fmt.Fprintf(os.Stderr, "== %s took %.0f s\n", one.name, time.Since(start).Seconds())
	}
	fmt.Print(b.markdown())
	if write {
		failures = append(failures, rewrite(performancePage, strings.Join(names, " "), b.markdown()))
	}
	return errors.Join(failures...)
}

func choose(names []string) (chosen []benchmark, err error) {
	if len(names) == 0 {
		return benchmarks, nil
	}
	var all []string
	for _, b := range slices.Concat(benchmarks, byName) {
		all = append(all, b.name)
		if slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(b.name, name) }) {
			chosen = append(chosen, b)
		}
	}
	for _, name := range names {
		if !slices.ContainsFunc(all, func(known string) bool { return strings.HasPrefix(known, name) }) {
			return nil, fmt.Errorf("there is no benchmark %q; there are %s", name, strings.Join(all, ", "))
		}
	}
	return chosen, nil
}

// Command bench runs bin/povel and its peers as whole processes on the same
// input, and prints what each took. Run it from the top of the checkout:
//
//	go run ./bench [-runs N] [NAME...]
//
// A NAME picks the benchmarks whose names begin with it. A benchmark is a file
// that adds itself to benchmarks. A peer or input that is missing is named and skipped.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
)

// A benchmark prepares its input and calls compare once or more.
type benchmark struct {
	name string
	run  func(*bench) error
}

var benchmarks []benchmark

func main() {
	runs := flag.Int("runs", 3, "how often each program runs; the run with the least CPU time counts")
	flag.Parse()
	if err := runAll(flag.Args(), max(*runs, 1)); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func runAll(names []string, runs int) error {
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
		if err := one.run(b); errors.As(err, new(missing)) {
			b.note("%s: skipped: %v", one.name, err)
		} else if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", one.name, err))
		}
	}
	return errors.Join(append(failures, b.print(os.Stdout))...)
}

func choose(names []string) ([]benchmark, error) {
	if len(names) == 0 {
		return benchmarks, nil
	}
	var chosen []benchmark
	for _, name := range names {
		matching := slices.DeleteFunc(slices.Clone(benchmarks), func(b benchmark) bool { return !strings.HasPrefix(b.name, name) })
		if len(matching) == 0 {
			var all []string
			for _, b := range benchmarks {
				all = append(all, b.name)
			}
			return nil, fmt.Errorf("there is no benchmark %q; there are %s", name, strings.Join(all, ", "))
		}
		chosen = append(chosen, matching...)
	}
	return chosen, nil
}

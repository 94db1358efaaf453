// Package docs_test runs the commands that the manual shows. How to write a
// page for it is in testdata/README.md.
package docs_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"povel/internal/shared"
)

// pages returns the manual's pages by their paths in the checkout.
func pages(t *testing.T) []*page {
	root := shared.Root(t)
	var all []*page
	for _, pattern := range []string{"*.md", "docs/*.md", "recipe/README.md"} {
		paths, err := filepath.Glob(filepath.Join(root, pattern))
		if err != nil || len(paths) == 0 {
			t.Fatalf("no page is called %s (%v)", pattern, err)
		}
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			all = append(all, parsePage(strings.TrimPrefix(path, root+"/"), string(text)))
		}
	}
	return all
}

func TestPages(t *testing.T) {
	program := shared.Povel(t)
	check := &checker{program: program, root: shared.Root(t)}
	samples := makeSamples(t, program)
	// Pages have no network, and a module that imports Povel reads the go.mod of all that it requires.
	if out, err := exec.Command("go", "mod", "graph").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for _, p := range pages(t) {
		t.Run(p.name(), func(t *testing.T) {
			t.Parallel()
			for _, fault := range check.page(p) {
				t.Error(fault)
			}
			if len(p.faults) == 0 && p.runs() {
				runPage(t, p, program, samples)
			}
		})
	}
}

// makeSamples returns a folder with the files that every page starts from.
func makeSamples(t *testing.T, program string) string {
	shared.Program(t, "espeak-ng")
	shared.Program(t, "sox")
	dir := t.TempDir()
	s := startShell(t, dir, program)
	s.source(t, "testdata/say.sh")
	s.source(t, "testdata/samples.sh")
	return dir
}

func runPage(t *testing.T, p *page, program, samples string) {
	if slices.ContainsFunc(p.blocks, func(b block) bool { return slices.Contains(b.needs, "network") }) && !canIsolate() {
		t.Skip("needs a network namespace of its own") // the whole page, as its setup may listen too
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(samples)); err != nil {
		t.Fatal(err)
	}
	s := startShell(t, dir, program)
	s.source(t, "testdata/say.sh")
	if setup := "testdata/" + strings.TrimSuffix(p.name(), ".md") + ".sh"; exists(setup) {
		s.source(t, setup)
	}
	for _, b := range p.blocks {
		if b.file == "" && len(b.steps) == 0 {
			continue
		}
		t.Run(fmt.Sprint("line ", b.line), func(t *testing.T) {
			if b.unrun != "" {
				t.Skip("not run: ", b.unrun)
			}
			for _, need := range b.needs {
				require(t, need)
			}
			if b.file != "" {
				save(t, filepath.Join(dir, b.file), b.text)
			}
			for _, step := range b.steps {
				if err := s.try(step, b.fails); err != nil {
					t.Fatalf("%s:%d: %v", p.path, step.line, err)
				}
			}
		})
	}
}

// require skips the test unless what a block needs is there.
func require(t *testing.T, need string) {
	switch {
	case need == "shared":
		shared.Path(t, "")
	case need == "network": // see runPage
	case strings.HasPrefix(need, "$"):
		shared.Env(t, need[1:])
	default:
		shared.Program(t, need)
	}
}

var isolate = []string{"unshare", "--map-root-user", "--net", "sh", "-c", `ip link set lo up && exec "$@"`, "-"}

func canIsolate() bool { return exec.Command(isolate[0], append(isolate[1:], "true")...).Run() == nil }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func save(t *testing.T, path, text string) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o755); err != nil {
		t.Fatal(err)
	}
}

// TestUntruePagesFail shows that the checks can fail.
func TestUntruePagesFail(t *testing.T) {
	program := shared.Povel(t)
	check := &checker{program: program, root: shared.Root(t)}
	s := startShell(t, t.TempDir(), program)
	fence := func(head, body string) string { return head + "\n" + body + "\n```\n" }
	const unrun = "<!-- test: unrun, a reason -->\n```sh"
	for text, want := range map[string]string{
		fence("```console", "$ echo one two\none ...\n..."):  "",
		fence("```console", "$ echo one two\none"):           "it printed",
		fence("```console", "$ seq 2\n1"):                    "it printed",
		fence("```sh", "false | cat"):                        "status 1",
		fence("<!-- test: fails -->\n```sh", "true"):         "should fail",
		fence("<!-- test: unrun -->\n```sh", "true"):         "not understood",
		fence("```", "povel chat"):                           "sh or console",
		fence(unrun, "bin/povel recognize --jsno a.wav"):     "--jsno",
		fence(unrun, "cat a | povel lm trian a"):             "trian",
		fence(unrun, "make pakage"):                          "pakage",
		fence(unrun, "recipe/train --no-such-option"):        "--no-such-option",
		"Use `povel wer --no-such-flag`.":                    "--no-such-flag",
		"See [this](nothing.md).":                            "nothing.md",
		"See [this](commands.md#nothing).":                   "#nothing",
		"See [this](commands.md#settings) and `povel chat`.": "",
	} {
		p := parsePage("docs/untrue.md", text)
		faults := check.page(p)
		for _, b := range p.blocks {
			if len(faults) == 0 && b.unrun == "" {
				faults = append(faults, s.try(b.steps[0], b.fails))
			}
		}
		got := strings.Trim(strings.ReplaceAll(fmt.Sprint(faults), "<nil>", ""), "[]")
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s\ngave %q, want %q", text, got, want)
		}
	}
}

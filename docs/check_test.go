package docs_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"
)

// A checker finds what is wrong with a page without running it: subcommands,
// flags, make targets, scripts and links that do not exist.
type checker struct {
	program, root string
	helps         sync.Map // by the words of a subcommand
}

var (
	span     = regexp.MustCompile("`((?:bin/)?povel [^`]*|make [a-z]+)`")
	link     = regexp.MustCompile(`\]\(([^):]+)\)`)
	flagName = regexp.MustCompile(`^(--[a-z][a-z0-9-]*|-[a-zA-Z]$)`)
	plain    = regexp.MustCompile(`^[a-z][a-z-]*$`)
	noAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
)

func (c *checker) page(p *page) []error {
	note := func(line int, err error) {
		if err != nil {
			p.fault(line, "%v", err)
		}
	}
	for i, line := range p.prose {
		for _, m := range span.FindAllStringSubmatch(line, -1) {
			note(i+1, c.call(strings.Fields(m[1])))
		}
		for _, m := range link.FindAllStringSubmatch(line, -1) {
			note(i+1, c.link(p, m[1]))
		}
	}
	for _, b := range p.blocks {
		for _, step := range b.steps {
			if b.fails {
				continue
			}
			syntax.Walk(step.statement, func(node syntax.Node) bool {
				if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) > 0 {
					var words []string
					for _, word := range call.Args {
						words = append(words, word.Lit())
					}
					note(step.line, c.call(words))
				}
				return true
			})
		}
	}
	return p.faults
}

func (c *checker) call(words []string) error {
	switch name, args := words[0], words[1:]; {
	case name == "sudo" && len(args) > 0:
		return c.call(args)
	case name == "povel" || name == "bin/povel":
		return c.povel(args)
	case name == "make":
		return c.make(args)
	case strings.HasPrefix(name, "recipe/") || strings.HasPrefix(name, "tools/"):
		return c.script(name, args)
	case name == "go" && len(args) > 1 && slices.Contains([]string{"run", "install", "test"}, args[0]):
		if dir := strings.TrimSuffix(args[1], "..."); strings.HasPrefix(dir, "./") && !exists(filepath.Join(c.root, dir)) {
			return fmt.Errorf("there is no package %s", dir)
		}
	}
	return nil
}

// povel checks a command line against the program's own help.
func (c *checker) povel(args []string) error {
	var path []string
	help := c.help(path)
	for _, arg := range args {
		_, commands, _ := strings.Cut(help, "\nUsage:")
		if !strings.Contains(commands, "[command]") || !plain.MatchString(arg) {
			break
		}
		if !strings.Contains(commands, "\n  "+arg+" ") {
			return fmt.Errorf("povel %s has no subcommand %s", strings.Join(path, " "), arg)
		}
		path = append(path, arg)
		help = c.help(path)
	}
	if slices.Equal(path, []string{"julius"}) { // its options are Julius' own
		return nil
	}
	for _, arg := range args {
		if flag := flagName.FindString(arg); flag != "" && !regexp.MustCompile(`(?m)^ +(-., )?`+flag+`[ ,\[]`).MatchString(help) {
			return fmt.Errorf("povel %s has no flag %s", strings.Join(path, " "), flag)
		}
	}
	return nil
}

func (c *checker) help(path []string) string {
	help, _ := c.helps.LoadOrStore(strings.Join(path, " "), sync.OnceValue(func() string {
		out, _ := exec.Command(c.program, append([]string{"help"}, path...)...).Output() // without help, nothing is found in it
		return string(out)
	}))
	return help.(func() string)()
}

func (c *checker) make(args []string) error {
	makefile, err := os.ReadFile(filepath.Join(c.root, "Makefile"))
	for _, arg := range args {
		if plain.MatchString(arg) && !strings.Contains(string(makefile), "\n"+arg+":") {
			return fmt.Errorf("the Makefile has no target %s", arg)
		}
	}
	return err
}

// script checks that a script exists, and that the code in its folder names each flag.
func (c *checker) script(name string, args []string) error {
	if !exists(filepath.Join(c.root, name)) {
		return fmt.Errorf("there is no %s", name)
	}
	folder, _, _ := strings.Cut(name, "/")
	for _, arg := range args {
		flag := flagName.FindString(arg)
		if flag != "" && exec.Command("grep", "-rqwI", "--exclude=*.md", "--exclude-dir=work", "-e", flag, filepath.Join(c.root, folder)).Run() != nil {
			return fmt.Errorf("%s has no flag %s", name, flag)
		}
	}
	return nil
}

func (c *checker) link(from *page, target string) error {
	name, anchor, _ := strings.Cut(target, "#")
	path := filepath.Join(c.root, from.path)
	if name != "" {
		path = filepath.Join(filepath.Dir(path), name)
	}
	if !exists(path) {
		return fmt.Errorf("the link to %s leads nowhere", target)
	}
	if anchor == "" {
		return nil
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	for _, line := range parsePage(name, string(text)).prose {
		heading := strings.TrimSpace(noAnchor.ReplaceAllString(strings.ToLower(line), ""))
		if strings.HasPrefix(line, "#") && strings.ReplaceAll(heading, " ", "-") == anchor {
			return nil
		}
	}
	return fmt.Errorf("the link to %s finds no such heading", target)
}

package docs_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A page is one Markdown file.
type page struct {
	path   string   // in the checkout
	prose  []string // its lines, with those of the blocks left empty
	blocks []block
	faults []error
}

// A block is what stands between two fences, with the comments above it.
type block struct {
	line  int
	text  string
	steps []step
	file  string
	needs []string
	fails bool
	unrun string
}

// A step is one command, with the output that the page shows for it.
type step struct {
	line      int
	text      string
	statement *syntax.Stmt
	shown     []string
}

var (
	directive  = regexp.MustCompile(`^<!-- test: (.*?) *-->$`)
	commandish = regexp.MustCompile(`(?m)^(\$ |(bin/)?povel [a-z-]|make [a-z])`)
)

func (p *page) name() string {
	return strings.ReplaceAll(strings.TrimPrefix(p.path, "docs/"), "/", "-")
}

func (p *page) runs() bool {
	return slices.ContainsFunc(p.blocks, func(b block) bool { return len(b.steps) > 0 })
}

func (p *page) fault(line int, format string, args ...any) {
	p.faults = append(p.faults, fmt.Errorf("%s:%d: %s", p.path, line, fmt.Sprintf(format, args...)))
}

func parsePage(path, text string) *page {
	lines := strings.Split(text, "\n")
	p := &page{path: path, prose: make([]string, len(lines))}
	var b block
	for i := 0; i < len(lines); i++ {
		line := strings.TrimSpace(lines[i])
		if m := directive.FindStringSubmatch(line); m != nil {
			for part := range strings.SplitSeq(m[1], "; ") {
				if !b.obey(part) {
					p.fault(i+1, "%q is not understood; see docs/testdata/README.md", part)
				}
			}
			continue
		}
		language, isFence := strings.CutPrefix(line, "```")
		if !isFence {
			p.prose[i] = lines[i]
			continue
		}
		indent, _, _ := strings.Cut(lines[i], "`")
		b.line = i + 1
		for i++; i < len(lines) && strings.TrimSpace(lines[i]) != "```"; i++ {
			b.text += strings.TrimPrefix(lines[i], indent) + "\n"
		}
		p.add(b, language)
		b = block{}
	}
	return p
}

// obey applies one directive, and reports whether it is one.
func (b *block) obey(text string) bool {
	word, rest, _ := strings.Cut(text, " ")
	switch word {
	case "file":
		b.file = rest
	case "needs":
		b.needs = append(b.needs, strings.Fields(rest)...)
	case "unrun,":
		b.unrun = rest
	case "fails":
		b.fails = true
		return rest == ""
	default:
		return false
	}
	return rest != ""
}

func (p *page) add(b block, language string) {
	var err error
	switch {
	case b.file != "":
	case language == "sh":
		b.steps, err = parseScript(b.text, b.line+1)
	case language == "console":
		b.steps, err = parseSession(b.text, b.line+1)
	case language == "bash" || language == "shell" || commandish.MatchString(b.text):
		p.fault(b.line, "a block of commands must be marked sh or console")
	}
	if err != nil {
		p.fault(b.line, "%v", err)
	}
	p.blocks = append(p.blocks, b)
}

func parseScript(text string, firstLine int) (steps []step, err error) {
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		return nil, err
	}
	for _, statement := range file.Stmts {
		var source strings.Builder
		if err := syntax.NewPrinter().Print(&source, statement); err != nil {
			return nil, err
		}
		steps = append(steps, step{line: firstLine + int(statement.Pos().Line()) - 1, text: source.String(), statement: statement})
	}
	return steps, nil
}

// parseSession reads commands that follow "$ ", each with its output below it.
func parseSession(text string, firstLine int) (steps []step, err error) {
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	for i := 0; i < len(lines); i++ {
		command, isCommand := strings.CutPrefix(lines[i], "$ ")
		if !isCommand {
			if len(steps) == 0 {
				return nil, fmt.Errorf("a console block begins with %q", "$ ")
			}
			last := &steps[len(steps)-1]
			last.shown = append(last.shown, lines[i])
			continue
		}
		start := firstLine + i
		parsed, err := parseScript(command+"\n", start)
		for i+1 < len(lines) && (err != nil || strings.HasSuffix(command, `\`)) {
			i++
			command += "\n" + strings.TrimPrefix(lines[i], "> ")
			parsed, err = parseScript(command+"\n", start)
		}
		if err != nil {
			return nil, err
		}
		steps = append(steps, parsed...)
	}
	return steps, nil
}

// pattern matches the shown output, in which "..." stands for any text. White
// space and empty lines do not count.
func pattern(shown []string) string {
	var b strings.Builder
	for line := range strings.Lines(squeeze(strings.Join(shown, "\n"))) {
		if line == "...\n" {
			b.WriteString(`(.*\n)*`)
		} else {
			b.WriteString(strings.ReplaceAll(regexp.QuoteMeta(line), `\.\.\.`, `.*`))
		}
	}
	return b.String()
}

func squeeze(text string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 0 {
			b.WriteString(strings.Join(words, " ") + "\n")
		}
	}
	return b.String()
}

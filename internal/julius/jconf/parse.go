package jconf

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"povel/internal/rawfile"
	"povel/internal/textfile"
)

// Limits on a set-up.
const (
	maxIncludes  = 1000    // files read through -C, which may name each other
	maxTokens    = 200_000 // options, arguments and listed names in all files
	maxSections  = 256     // of each kind
	maxSentences = 10_000  // for -n and -output
)

// A UsageError is a fault in the command line itself, as against a file that it names.
type UsageError struct{ Err error }

func (e UsageError) Error() string { return e.Err.Error() }

// A parser applies options to the sections last opened.
type parser struct {
	*Config
	am *Acoustic
	lm *Language
	sr *Search

	options       map[string]*Option
	acoustics     []*Acoustic
	languages     []*Language
	realtime, cut *bool // nil leaves it to the kind of input
	open          []string
	includes      int
	taken         int // tokens

	source
	name string // the option being read
	err  error  // its first fault
}

// A source is the rest of the command line, or of one file.
type source struct {
	file   string // empty for the command line
	tokens []token
}

// Parse reads a command line, without the program's name, and the jconf files that it names.
func Parse(args []string) (*Config, error) {
	p := &parser{Config: newConfig(), am: newAcoustic(defaultName), lm: newLanguage(defaultName), options: map[string]*Option{}}
	p.sr = newSearch(defaultName, p.am, p.lm)
	p.acoustics, p.languages = []*Acoustic{p.am}, []*Language{p.lm}
	for _, o := range Options() {
		for _, name := range strings.Fields(o.Names) {
			p.options[name] = &o
		}
	}
	tokens := make([]token, len(args))
	for i, arg := range args {
		tokens[i].text = arg
	}
	if err := p.read(source{tokens: tokens}); err != nil {
		return nil, err
	}
	if p.Help || p.Version {
		return p.Config, nil
	}
	if err := p.finish(); err != nil {
		return nil, UsageError{err}
	}
	return p.Config, nil
}

func (p *parser) read(s source) error {
	outer := p.source
	defer func() { p.source = outer }()
	for p.source = s; len(p.tokens) > 0; {
		name := p.tokens[0]
		p.tokens = p.tokens[1:]
		p.apply(name.text)
		switch err := p.err; {
		case err == nil:
		case errors.As(err, new(*textfile.Error)), errors.As(err, new(fileError)) && p.file == "":
			return err
		case p.file == "":
			return UsageError{fmt.Errorf("%s: %w", name.text, err)}
		default:
			return textfile.Errorf(p.file, name.line, "%.80s: %w", name.text, err)
		}
	}
	return nil
}

func (p *parser) apply(name string) {
	p.name = name
	switch o := p.options[name]; {
	case o == nil:
		p.failf("Julius has no such option")
	case o.Support == Refused:
		p.failf("not supported (%s), and results would differ without it", o.Meaning)
	case o.set != nil:
		o.set(p)
	default:
		for range strings.Fields(o.Args) {
			p.text()
		}
	}
}

// A fileError is a fault in a file that an option names.
type fileError struct{ error }

func (e fileError) Unwrap() error { return e.error }

func (p *parser) check(err error) {
	if err != nil && p.err == nil {
		p.err = fileError{err}
	}
}

func (p *parser) failf(format string, args ...any) {
	if p.err == nil {
		p.err = fmt.Errorf(format, args...)
	}
}

// text takes the next argument.
func (p *parser) text() string {
	if len(p.tokens) == 0 {
		p.failf("an argument is missing")
		return ""
	}
	text := p.tokens[0].text
	p.tokens = p.tokens[1:]
	return text
}

// digitFollows reports whether an optional number comes next.
func (p *parser) digitFollows() bool {
	return len(p.tokens) > 0 && strings.IndexAny(p.tokens[0].text, "0123456789") == 0
}

func (p *parser) number() float64 {
	text := p.text()
	value, err := strconv.ParseFloat(text, 32)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		p.failf("%q is not a number", text)
		return 0
	}
	return value
}

func (p *parser) whole(low, high int) int {
	value := math.Trunc(p.number())
	if value < float64(low) || value > float64(high) {
		p.failf("%v is not between %d and %d", value, low, high)
		return low
	}
	return int(value)
}

func (p *parser) choice(choices ...string) string {
	text := p.text()
	if !slices.Contains(choices, text) {
		p.failf("%q is none of %s", text, strings.Join(choices, ", "))
	}
	return text
}

// path takes a file name, which is relative to the file that it stands in.
func (p *parser) path() string { return rawfile.Beside(p.file, p.text()) }

// paths takes file names separated by commas.
func (p *parser) paths() (paths []string) {
	for name := range strings.FieldsFuncSeq(p.text(), func(r rune) bool { return r == ',' }) {
		paths = append(paths, rawfile.Beside(p.file, name))
	}
	return paths
}

// listed takes the name of a file that lists file names.
func (p *parser) listed() (paths []string) {
	list := p.path()
	if p.err != nil {
		return nil
	}
	p.check(rawfile.FileLines(list, rawfile.Settings, func(_ int, line string) error {
		line, _, _ = strings.Cut(line, "#")
		if line = strings.Trim(line, " \t\""); line != "" {
			paths = append(paths, rawfile.Beside(list, line))
		}
		return nil
	}))
	p.count(len(paths))
	return paths
}

func (p *parser) count(tokens int) {
	if p.taken += tokens; p.taken > maxTokens {
		p.failf("the files hold more than %d options and arguments", maxTokens)
	}
}

// include reads the options that tokens finds in the file at path.
func (p *parser) include(path string, tokens func(path string) ([]token, error)) {
	if p.includes++; slices.Contains(p.open, filepath.Clean(path)) || p.includes > maxIncludes {
		p.failf("%s includes itself, or more than %d files are included", path, maxIncludes)
	}
	if p.err != nil {
		return
	}
	found, err := tokens(path)
	p.check(err)
	if p.count(len(found)); p.err == nil {
		p.open = append(p.open, filepath.Clean(path))
		p.err = p.read(source{path, found})
		p.open = p.open[:len(p.open)-1]
	}
}

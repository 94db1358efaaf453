package jconf

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"povel/internal/julius/dnn"
)

func (p *parser) input() {
	switch name := p.text(); name {
	case "mfcfile", "htkparam", "mfc":
		p.Input = FeatureFiles
	case "outprob":
		p.Input = ScoreFiles
	case "rawfile", "file":
		p.Input = AudioFiles
	case "stdin":
		p.Input = Stdin
	case "adinnet":
		p.Input = Adinnet
	case "mic", "alsa", "oss", "esd", "pulseaudio", "portaudio":
		p.Input = Microphone
	default:
		p.failf("%s is not supported; use rawfile, mfcfile, outprob, stdin, adinnet or mic", name)
	}
}

func (p *parser) module() {
	if p.Module = true; p.digitFollows() {
		p.ModulePort = p.port()
	}
}

func (p *parser) port() int { return p.whole(0, 65535) }

func (p *parser) milliseconds() int { return p.whole(-1, 86_400_000) }

func (p *parser) weight() *Weight { return &Weight{p.number(), p.number()} }

func (p *parser) encoding() encoding.Encoding {
	name := p.text()
	short := map[string]string{"euc": "euc-jp", "eucjp": "euc-jp", "jis": "iso-2022-jp", "cp932": "sjis", "shift-jis": "sjis"}
	e, err := htmlindex.Get(cmp.Or(short[strings.ToLower(name)], name))
	if err != nil {
		p.failf("the character set %q is not known", name)
	}
	return e
}

func (p *parser) grammars(prefixes []string) {
	for _, prefix := range prefixes {
		p.lm.Grammars = append(p.lm.Grammars, Grammar{prefix + ".dfa", prefix + ".dict"})
	}
}

func (p *parser) wordSilences() {
	p.lm.WordHead, p.lm.WordTail = p.text(), p.text()
	if p.lm.WordContext = p.text(); p.lm.WordContext == "NULL" {
		p.lm.WordContext = ""
	}
}

func (p *parser) network() {
	p.include(p.path(), func(path string) (_ []token, err error) {
		if p.am.Network, err = dnn.ReadConfig(path); err != nil {
			return nil, err
		}
		return split(p.am.Network.FeatureOptions, p.am.Network.FeatureOptionsLine)
	})
}

// on reports whether the option being read is the one that turns its setting on.
func (p *parser) on() bool { return !strings.HasPrefix(p.name, "-no") }

func (p *parser) analysis() {
	name := cmp.Or(map[string]string{"-lopass": "-lofreq", "-hipass": "-hifreq"}[p.name], p.name)
	option := []string{name}
	for range strings.Fields(p.options[name].Args) {
		option = append(option, strconv.FormatFloat(p.number(), 'f', -1, 32))
	}
	p.am.Analysis = append(p.am.Analysis, option)
}

func (p *parser) noise() {
	p.am.Noise = p.path()
	p.am.Analysis = slices.DeleteFunc(p.am.Analysis, func(option []string) bool { return option[0] == "-sscalc" })
}

func (p *parser) forgetGrammars() {
	p.lm.Grammars, p.lm.WordLists, p.lm.dfa, p.lm.NoGrammar = nil, nil, "", true
}

func (p *parser) skipContextMethod() {
	if p.choice("max", "avg", "best") == "best" {
		p.number()
	}
}

func (p *parser) tiedTop() {
	if p.digitFollows() {
		p.am.TiedTop = p.whole(1, 1<<16)
	}
}

// sectionName takes the name of a new section.
func sectionName[T any](p *parser, sections []T, nameOf func(T) string) string {
	name := p.text()
	if len(sections) >= maxSections {
		p.failf("there are more than %d such sections", maxSections)
	}
	if strings.IndexAny(name, "-0123456789") == 0 || slices.ContainsFunc(sections, func(s T) bool { return nameOf(s) == name }) {
		p.failf("%q cannot name a section: it is taken, or starts with a digit or a dash", name)
	}
	return name
}

// section takes the name or the number of an earlier section.
func section[T any](p *parser, sections []T, nameOf func(T) string) T {
	name := p.text()
	for i, s := range sections {
		if nameOf(s) == name || strconv.Itoa(i) == name {
			return s
		}
	}
	p.failf("no section before this one is called %q", name)
	return sections[0]
}

func acousticName(a *Acoustic) string { return a.Name }
func languageName(l *Language) string { return l.Name }

func (p *parser) openAcoustic() {
	p.am = newAcoustic(sectionName(p, p.acoustics, acousticName))
	p.acoustics = append(p.acoustics, p.am)
}

func (p *parser) openLanguage() {
	p.lm = newLanguage(sectionName(p, p.languages, languageName))
	p.languages = append(p.languages, p.lm)
}

func (p *parser) openSearch() {
	name := sectionName(p, p.Searches, func(s *Search) string { return s.Name })
	p.sr = newSearch(name, section(p, p.acoustics, acousticName), section(p, p.languages, languageName))
	p.Searches = append(p.Searches, p.sr)
	p.sr.ID = len(p.Searches)
}

// finish settles what depends on several options, and checks that the set-up is whole.
func (p *parser) finish() error {
	if len(p.Searches) == 0 {
		p.Searches = []*Search{p.sr}
	}
	p.Realtime = *cmp.Or(p.realtime, new(p.Input == Adinnet || p.Input == Microphone)) && p.Input >= AudioFiles
	p.CutSilence = *cmp.Or(p.cut, new(p.Input == Microphone))
	for _, l := range p.languages {
		if l.dfa != "" {
			l.Grammars = append(l.Grammars, Grammar{l.dfa, l.Dictionary})
		}
	}
	for _, s := range p.Searches {
		if err := cmp.Or(s.Acoustic.check(), s.Language.check()); err != nil {
			if s.ID > 0 {
				return fmt.Errorf("-SR %s: %w", s.Name, err)
			}
			return err
		}
	}
	return nil
}

func (a *Acoustic) check() error {
	static := func(option []string) bool { return option[0] == "-cmnstatic" || option[0] == "-cvnstatic" }
	switch {
	case a.HMMs == "":
		return errors.New("name an acoustic model with -h")
	case a.MeanFrom == "" && slices.ContainsFunc(a.Analysis, static):
		return errors.New("-cmnstatic and -cvnstatic need -cmnload")
	}
	return nil
}

func (l *Language) check() error {
	ngram, grammar, words := l.IsNGram(), len(l.Grammars) > 0, len(l.WordLists) > 0
	switch {
	case ngram && (grammar || l.NoGrammar) || words && (ngram || grammar):
		return errors.New("an n-gram, a grammar and a word list each need an -LM section of their own")
	case !ngram && !grammar && !words && !l.NoGrammar:
		return errors.New("name a language model with -nlr, -nrl, -d, -gram, -dfa or -w")
	case (ngram || l.dfa != "") && l.Dictionary == "":
		return errors.New("name a dictionary with -v")
	}
	return nil
}

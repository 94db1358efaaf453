package dropin

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"povel/asr/hmm"
	"povel/asr/htk"
	"povel/asr/juliusfile"
	"povel/internal/rawfile"
	"povel/internal/textfile"
	"povel/lm"
)

// words reads dictionary lines, and checks that the acoustic model can say them.
func (p *process) words(data []byte, name string) ([]juliusfile.Entry, error) {
	entries, err := juliusfile.ParseDict(data, name)
	if err != nil {
		return nil, err
	}
	kept := entries[:0]
	for _, e := range entries {
		if p.isWordList() {
			e.Phones = p.isolated(e.Phones)
		} else if _, err := strconv.ParseUint(e.Name, 10, 20); err != nil && !p.Language.IsNGram() {
			return nil, textfile.Errorf(name, e.Line, "%.40q is not the number of a category", e.Name)
		}
		switch err := p.acoustic.Check(e.Phones); {
		case err == nil:
			kept = append(kept, e)
		case p.Language.SkipBadWords:
			p.console.logf("Warning: %s:%d: skipped: %v\n", name, e.Line, err)
		default:
			return nil, textfile.Errorf(name, e.Line, "%w (-forcedict skips such words)", err)
		}
	}
	return kept, nil
}

// dictionary reads the file at path, and with extended also -adddict and -addentry.
func (p *process) dictionary(path string, extended bool) (all []juliusfile.Entry, err error) {
	paths, lines := []string{path}, []string(nil)
	if extended {
		paths, lines = append(paths, p.Language.MoreDictionaries...), p.Language.Entries
	}
	if p.Language.PauseWord && p.Language.IsNGram() {
		lines = append(slices.Clip(lines), p.Language.PauseEntry)
	}
	for _, path := range paths {
		data, err := rawfile.Read(path, rawfile.Words)
		if err != nil {
			return nil, err
		}
		entries, err := p.words(data, path)
		if err != nil {
			return nil, err
		}
		if all != nil {
			entries = append(all, entries...)
		}
		all = entries
	}
	if len(lines) > 0 {
		var entries []juliusfile.Entry
		entries, err = p.words([]byte(strings.Join(lines, "\n")), "-addentry or -iwspentry")
		all = append(all, entries...)
	}
	return all, err
}

// isolated returns the model names of a word that is said alone, between the silences of -wsil.
func (p *process) isolated(phones []string) []string {
	l := p.Language
	names := slices.Concat([]string{l.WordHead}, phones, []string{l.WordTail})
	if !p.front.hasTriphones() {
		return names
	}
	around := slices.Concat([]string{cmp.Or(l.WordContext, l.WordHead)}, phones, []string{cmp.Or(l.WordContext, l.WordTail)})
	for i, phone := range phones {
		left, right := around[i], around[i+2]
		choices := []string{htk.JoinName(left, phone, right)}
		if i == 0 {
			choices = append(choices, htk.JoinName("", phone, right))
		}
		if i == len(phones)-1 {
			choices = append(choices, htk.JoinName(left, phone, ""))
		}
		if len(choices) > 1 { // at an edge, less context will do
			choices = append(choices, phone)
		}
		names[i+1] = choices[max(slices.IndexFunc(choices, p.front.hasModel), 0)]
	}
	return names
}

func (p *process) loadNGram() (err error) {
	l := p.Language
	language := hmm.Language{Head: l.Head, Tail: l.Tail, Unknown: l.Unknown}
	if language.Words, err = p.dictionary(l.Dictionary, true); err != nil {
		return err
	}
	if language.Forward, language.Backward, err = readNGrams(l.Binary, l.Forward, l.Backward); err != nil {
		return err
	}
	if p.FirstPassOnly && language.Forward != nil {
		language.Backward = nil
	}
	p.warnOfStrangers(language.Words, cmp.Or(language.Backward, language.Forward))
	for i, e := range language.Words {
		if weight := p.options().LMWeight; e.Transparent && weight != 0 {
			language.Words[i].LogProb += float32(p.TransparentPenalty) / weight
		}
	}
	if err := p.addDecoder(language, decoder{entries: language.Words}); err != nil {
		return fmt.Errorf("%s: %w", l.Dictionary, err)
	}
	return nil
}

// warnOfStrangers names a word that will be scored as unknown. One with accents may mean two encodings, so -nolog does not hide it.
func (p *process) warnOfStrangers(entries []juliusfile.Entry, model *lm.Model) {
	logged := false
	for _, e := range entries {
		if _, ok := model.Word(e.Name); ok {
			continue
		}
		warning := fmt.Sprintf("%s:%d: %q is not in the n-gram, and counts as its unknown word", p.Language.Dictionary, e.Line, e.Name)
		if strings.ContainsFunc(e.Name, func(r rune) bool { return r > unicode.MaxASCII }) {
			p.console.notef("povel: %s; both files must have one encoding\n", warning)
			return
		}
		if !logged {
			p.console.logf("Warning: %s\n", warning)
			logged = true
		}
	}
}

func readNGrams(binaryPath, forwardPath, backwardPath string) (forward, backward *lm.Model, err error) {
	if binaryPath != "" {
		b, err := juliusfile.ReadBingram(binaryPath)
		if err != nil {
			return nil, nil, err
		}
		return b.Forward, b.Backward, nil
	}
	if forwardPath != "" {
		forward, err = lm.Load(forwardPath)
	}
	if backwardPath != "" && err == nil {
		backward, err = lm.Load(backwardPath)
	}
	return forward, backward, err
}

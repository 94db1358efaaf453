package mkdfa

import (
	"errors"
	"fmt"
	"strings"

	"povel/internal/rawfile"
	"povel/internal/textfile"
)

// A grammar is a .grammar file with the categories of its .voca file.
type grammar struct {
	file       string
	start      string
	rules      map[string][]rule
	size       int // how many rules there are
	categories map[string]int32
}

type rule struct {
	line int
	body []string
}

// A category is a group of words that a rule names.
type category struct {
	name  string
	line  int
	words [][]string // each a word and then its phones
}

// maxSource is the size of a .grammar or a .voca file: half a million words.
const maxSource rawfile.Limit = 16 << 20

// scan calls each with the lines of a file that hold more than a comment.
func scan(path string, each func(number int, line string) error) error {
	return rawfile.FileLines(path, maxSource, func(number int, line string) error {
		line, _, _ = strings.Cut(line, "#")
		if line = strings.Trim(line, " \t"); line == "" {
			return nil
		}
		return each(number, line)
	})
}

func checkSymbol(name string) error {
	if name == "" || strings.Trim(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") != "" {
		return fmt.Errorf("%q is not a name: use ASCII letters, digits and _", name)
	}
	return nil
}

func readVocabulary(path string) (categories []category, err error) {
	lines := map[string]int{}
	err = scan(path, func(number int, line string) error {
		if name, ok := strings.CutPrefix(line, "%"); ok {
			name = append(rawfile.Fields(name), "")[0]
			if first := lines[name]; first > 0 {
				return fmt.Errorf("category %s is already defined on line %d", name, first)
			}
			lines[name] = number
			categories = append(categories, category{name: name, line: number})
			return checkSymbol(name)
		}
		word := rawfile.Fields(line)
		switch {
		case len(categories) == 0:
			return errors.New("a word comes before the first category; start with a line such as \"% NAME\"")
		case len(word) < 2:
			return fmt.Errorf("the word %q has no phones", word[0])
		}
		last := &categories[len(categories)-1]
		last.words = append(last.words, word)
		return nil
	})
	return categories, err
}

// readGrammar reads rules. Sentences are the symbol marked with *, or else the first one defined.
func readGrammar(path string, categories []category) (*grammar, error) {
	g := &grammar{file: path, rules: map[string][]rule{}, categories: map[string]int32{}}
	for i, c := range categories {
		g.categories[c.name] = int32(i)
	}
	var all []rule
	err := scan(path, func(number int, line string) error {
		head, body, ok := strings.Cut(line, ":")
		r := rule{number, rawfile.Fields(body)}
		if !ok || len(r.body) == 0 {
			return errors.New("a rule is \"SYMBOL : PART PART ...\", with at least one part")
		}
		head, marked := strings.CutPrefix(head, "*")
		if head = strings.Trim(head, " \t"); marked || g.start == "" {
			g.start = head
		}
		if _, taken := g.categories[head]; taken {
			return fmt.Errorf("%s is a category of words, so it cannot have a rule", head)
		}
		g.rules[head], all = append(g.rules[head], r), append(all, r)
		return checkSymbol(head)
	})
	if err != nil {
		return nil, err
	}
	if g.size = len(all); g.size == 0 {
		return nil, fmt.Errorf("%s has no rule", path)
	}
	for _, r := range all {
		for _, symbol := range r.body {
			if _, ok := g.categories[symbol]; !ok && g.rules[symbol] == nil {
				return nil, textfile.Errorf(path, r.line, "%q has no rule and is no category of the .voca file", symbol)
			}
		}
	}
	return g, nil
}

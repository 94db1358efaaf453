package slovak

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"povel/internal/language"
	"povel/internal/shared"
)

// hunspellLemmas returns every step-th lower-case entry of Debian's hunspell-sk that keep accepts.
func hunspellLemmas(t *testing.T, step int, keep func(lemma, tags string) bool) (lemmas []string) {
	t.Helper()
	dictionary, err := os.ReadFile("/usr/share/hunspell/sk_SK.dic")
	if err != nil {
		t.Skip("needs the package hunspell-sk")
	}
	kept := 0
	for line := range strings.Lines(string(dictionary)) {
		lemma, tags, inflected := strings.Cut(strings.TrimSpace(line), "/")
		if inflected && lemma == strings.ToLower(lemma) && !strings.ContainsAny(lemma, " -.") && keep(lemma, tags) {
			if kept++; kept%step == 0 {
				lemmas = append(lemmas, lemma)
			}
		}
	}
	return lemmas
}

// checkSpelling demands that hunspell accept all the forms of a share of the lemmas.
func checkSpelling(t *testing.T, lemmas []string, percent int, formsOf func(lemma string) []string) {
	t.Helper()
	var all strings.Builder
	for _, lemma := range lemmas {
		all.WriteString(strings.Join(formsOf(lemma), "\n") + "\n")
	}
	cmd := exec.Command(shared.Program(t, "hunspell"), "-d", "sk_SK", "-i", "utf-8", "-l")
	cmd.Stdin, cmd.Env = strings.NewReader(all.String()), append(os.Environ(), "LC_ALL=C.UTF-8")
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	misspelt, right := set(string(out)), 0
lemmas:
	for _, lemma := range lemmas {
		forms := formsOf(lemma)
		for _, form := range forms {
			if misspelt(form) {
				t.Logf("%s: %s", lemma, form)
				continue lemmas
			}
		}
		if len(forms) > 0 {
			right++
		}
	}
	t.Logf("all forms accepted for %d of %d lemmas", right, len(lemmas))
	if len(lemmas) < 100 || right*100 < len(lemmas)*percent {
		t.Errorf("want %d%% of at least 100", percent)
	}
}

func inflected(part language.Part, keep func(language.Form) bool) func(string) []string {
	return func(lemma string) (texts []string) {
		list, _ := sk.Inflect(lemma, part)
		for _, form := range list {
			if keep(form) {
				texts = append(texts, form.Text)
			}
		}
		return texts
	}
}

func isInfinitive(lemma, tags string) bool {
	return endsIn(lemma, "ť") && !strings.Contains(tags, "po:") && strings.Contains(tags, "N") && !endsIn(lemma, "osť")
}

func TestVerbsAgainstHunspell(t *testing.T) {
	checkSpelling(t, hunspellLemmas(t, 10, isInfinitive), 85, inflected(language.Verb, func(f language.Form) bool { return !f.Negated }))
}

func TestAdjectivesAgainstHunspell(t *testing.T) {
	lemmas := hunspellLemmas(t, 50, func(lemma, tags string) bool { return strings.Contains(tags, "po:adjective") })
	checkSpelling(t, lemmas, 95, inflected(language.Adjective, func(language.Form) bool { return true }))
}

// Of rival endings only the likeliest is checked; a masculine noun may be a person or a thing.
func TestNounsAgainstHunspell(t *testing.T) {
	likeliest := func(paradigms ...paradigm) (texts []string) {
		for _, p := range paradigms {
			for _, spellings := range p {
				texts = append(texts, spellings[0])
			}
		}
		return texts
	}
	for gender, formsOf := range map[string]func(string) []string{
		"feminine":  func(noun string) []string { return likeliest(feminineNoun(noun), femininePlural(noun)) },
		"neuter":    func(noun string) []string { return likeliest(neuterNoun(noun), neuterPlural(noun)) },
		"masculine": func(noun string) []string { return []string{masculineNoun(noun).in(language.Instrumental)} },
	} {
		t.Run(gender, func(t *testing.T) {
			lemmas := hunspellLemmas(t, 30, func(lemma, tags string) bool {
				return strings.Contains(tags, "po:noun is:"+gender) && (gender != "masculine" || !isVowel(last(lemma)))
			})
			checkSpelling(t, lemmas, 85, formsOf)
		})
	}
}

func TestGuessAgainstHunspell(t *testing.T) {
	others, wrong := 0, 0
	for _, noun := range hunspellLemmas(t, 3, func(_, tags string) bool { return strings.Contains(tags, "po:noun") }) {
		for _, form := range inflected(language.Noun, func(language.Form) bool { return true })(noun) {
			if others++; sk.Guess(form) != (language.Form{}) {
				wrong++
				t.Log("taken for a verb:", form)
			}
		}
	}
	verbs, found := 0, 0
	for _, verb := range hunspellLemmas(t, 10, isInfinitive) {
		for _, form := range inflected(language.Verb, func(f language.Form) bool { return f.Negated || f.Mood == language.Past })(verb) {
			if verbs++; sk.Guess(form) != (language.Form{}) {
				found++
			}
		}
	}
	t.Logf("took %d of %d noun forms for verbs; found %d of %d past or negated forms", wrong, others, found, verbs)
	if wrong*200 > others || found*100 < verbs*85 {
		t.Error("want at most 0.5% of the nouns and at least 85% of the verbs")
	}
}

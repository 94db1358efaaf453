package slovak

import (
	"strings"
	"sync"
	"unicode/utf8"

	"povel/internal/language"
)

// commonVerbs are those whose past or negated forms are too short or too odd to tell by shape.
const commonVerbs = `byť ísť prísť nájsť dôjsť prejsť odísť mať dať chcieť môcť musieť smieť vedieť vidieť povedať jesť stáť stať
	spať báť brať hrať hriať viesť viezť niesť vziať začať počuť piť žiť biť sedieť letieť horieť bolieť myslieť rozumieť
	zavrieť pozrieť zomrieť zapnúť vypnúť prepnúť tiahnuť dvihnúť hasnúť padnúť sadnúť zabudnúť zamknúť stihnúť zmoknúť
	mrznúť pomôcť tiecť volať otvoriť otvárať zatvárať zavierať zapínať vypínať pustiť púšťať robiť hovoriť meniť kúriť chladiť
	svietiť ladiť rušiť točiť písať čítať poslať hľadať dvíhať hodiť chodiť ložiť vrátiť stíšiť zvýšiť znížiť stlmiť
	ukázať spojiť voziť nosiť stíhať páčiť dávať poznať znamenať čakať pamätať`

// knownForms holds the forms of commonVerbs, with and without diacritics.
var knownForms = sync.OnceValue(func() map[string]language.Mood {
	moods := map[string]language.Mood{"treba": language.Statement, "možno": language.Statement}
	for lemma := range strings.FieldsSeq(commonVerbs) {
		all, _ := conjugate(lemma)
		for _, form := range all {
			for _, text := range [...]string{form.Text, language.Fold(form.Text)} {
				if _, seen := moods[text]; !seen && (!form.Negated || beginsWith(text, "nej")) {
					moods[text] = form.Mood
				}
			}
		}
	}
	for _, text := range strings.Fields("som si je sme ste sú su") {
		delete(moods, text)
	}
	return moods
})

// looksLikeVerbOnly holds stems of nouns and names that end like a past tense.
var looksLikeVerbOnly = set(`mobil automobil elektromobil profil ventil textil civil krokodil april detail email mail gmail
	koktail koktejl tequil tortil vanil goril idyl kamil emil cyril bohumil dobromil ľudmil ludmil ľudomil vlastimil jarmil
	vasil atil attil michal kanal signal terminal pedal portal special serial areal festival interval karneval metal futbal
	volejbal basketbal hokejbal florbal obal skal koal lokal general material original digital manual normal minimal
	maximal central global ideal real medail omyl mogul modul titul konzul istanbul pomal zval úval príval prival kryštal
	chvil gril kval ritual hospital kapital tribunal vokal skandal sandal chorval`)

// Guess tells whether an unknown word is likely a past or a negated verb.
func (Language) Guess(word string) language.Form {
	if rest, ok := strings.CutPrefix(word, "ne"); ok && !isNeVerb(word) {
		mood := guessMood(rest)
		if beginsWith(word, "nejd") {
			mood = knownForms()[word]
		}
		if mood != 0 {
			return language.Form{Text: word, Mood: mood, Negated: true}
		}
	}
	if guessMood(word) == language.Past {
		return language.Form{Text: word, Mood: language.Past}
	}
	return language.Form{}
}

// isNeVerb tells whether the ne of a word is part of its root.
func isNeVerb(word string) bool {
	return beginsWith(word, "necha", "nechá", "nerv", "neguj", "negov", "nesie", "nenávi", "neutr", "nedel", "nedeľ", "nemeck", "nemčin") &&
		!beginsWith(word, "nechap", "necháp") || among(word, "nes", "neste", "neho", "nemu", "nebom", "nemom")
}

func guessMood(word string) language.Mood {
	stem := strings.TrimRight(word, "aoiy")
	if looksLikeVerbOnly(stem) || len(word) > maxNumeralBytes {
		return 0
	}
	for at := range word {
		if mood, ok := knownForms()[word[at:]]; ok && (at == 0 || len(word)-at > 3 && isPrefixed(word[:at])) {
			return mood
		}
	}
	switch {
	case utf8.RuneCountInString(word) < 4:
		return 0
	case len(word)-len(stem) <= 1 && !endsIn(word, "y") && utf8.RuneCountInString(stem) >= 5 &&
		endsIn(stem, "al", "il", "nul") && !endsIn(stem, "fil", "mobil", "bal") || endsIn(stem, "ýbal", "úbal"):
		return language.Past
	case endsIn(word, "aj", "uj", "ij", "ni", "ajte", "ujte", "ijte", "nite", "ajme", "ujme", "ď", "ň"),
		endsIn(word, "te", "me") && !isVowel(last(word[:len(word)-2])) && !endsIn(word, "ste", "nte", "kte", "zme", "jme"):
		return language.Imperative
	case endsIn(word, "ať", "iť", "eť", "úť", "uť", "yť", "ovat", "avat"):
		return language.Infinitive
	case endsIn(word, "áš", "íš", "eš", "aš", "iš", "áte", "íte", "ete", "ate", "ite", "áme", "íme", "eme", "ame", "ujes"):
		return language.Addressed
	case endsIn(word, "ám", "ím", "ujem", "nem", "am", "uje", "ujú", "ajú", "uju", "aju", "áva", "í", "ia") &&
		!endsIn(word, "ním", "ní", "ostí", "iam", "kám", "nia", "cia", "šia", "čia"):
		return language.Statement
	}
	return 0
}

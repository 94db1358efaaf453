package slovak

import (
	"slices"
	"strings"
	"testing"

	"povel/internal/language"
)

// Each verb has an imperative, a second person, a past and a negated form.
func TestVerbs(t *testing.T) {
	for line := range strings.SplitSeq(`zapnúť zapni zapneš zapol nezapla|zapínať zapínaj zapínaš zapínala nezapínaj|
		pustiť pusti pustíte pustil nepustia|púšťať púšťaj púšťaš púšťal nepúšťajte|dať dajte dáš dali nedá|hodiť hoď hodíš hodil nehoď|
		zavrieť zavri zavrieš zavrel nezavrú|stiahnuť stiahni stiahneš stiahol nestiahla|prijať prijmi prijmeš prijal neprijmem|
		poslať pošli pošleš poslal nepošlú|napísať napíš napíšeš napísal nenapíš|povedať povedz povieš povedal nepovedia|
		nájsť nájdi nájdeš našla nenašiel|ísť poďme ideme išla nejdem|ísť choď pôjdeme šiel nechoď|odísť odíď odídeš odišiel neodíde|
		zaviesť zaveď zavedieš zaviedol nezaveď|odviezť odvez odvezieš odviezla neodvez|vziať vezmi vezmeš vzal nevezmi|
		zobrať zober zoberieš zobral nezober|navigovať naviguj naviguješ navigoval nenaviguj|stlmiť stlm stlmíš stlmil nestlm|
		zvýšiť zvýš zvýšiš zvýšil nezvýš|zoslabiť zoslab zoslabíš zoslabil nezoslab|zosilniť zosilni zosilníš zosilnil nezosilni|
		zohriať zohrej zohreješ zohrial nezohrej|rozsvietiť rozsvieť rozsvietiš rozsvietil nerozsvieť|vrátiť vráť vrátiš vrátil nevráť|
		pomôcť pomôž pomôžeš pomohol nepomohla|prestať prestaň prestaneš prestal neprestaň|začať začni začneš začal nezačni|
		zažať zažni zažneš zažal nezažni|rozžať rozžni rozžneš rozžal nerozžnem|
		nabiť nabi nabiješ nabil nenabijú|vysušiť vysuš vysušíš vysušil nevysuš|posunúť posuň posunieš posunul neposuň|
		spojiť spoj spojíš spojil nespoja|byť buď si bol nebude|stáť stoj stojíš stál nestojí|vracať vracaj vraciaš vracal nevracaj`, "|") {
		words := strings.Fields(line)
		list, err := sk.Inflect(words[0], language.Verb)
		present := language.Addressed
		if among(words[2], "zapínaš", "púšťaš", "ideme", "naviguješ", "vraciaš") { // these report, and cannot ask
			present = language.Statement
		}
		for i, mood := range []language.Mood{language.Imperative, present, language.Past} {
			if !slices.Contains(list, language.Form{Text: words[1+i], Mood: mood}) {
				t.Errorf("%s lacks %s: %v %v", words[0], words[1+i], list, err)
			}
		}
		if !slices.ContainsFunc(list, func(f language.Form) bool { return f.Text == words[4] && f.Negated }) {
			t.Errorf("%s lacks %s", words[0], words[4])
		}
	}
}

func TestCases(t *testing.T) {
	for part, forms := range map[language.Part]map[string]language.Case{
		language.Noun: {
			"okno okien": gen, "okno okná": nom | acc, "sedadlo sedadle": loc, "rádio rádiu": dat | loc, "stupeň stupňov": gen,
			"klíma klímu": acc, "stanica staníc": gen, "hlasitosť hlasitosťou": ins, "lekáreň lekárne": gen | nom | acc,
			"kúrenie kúrení": loc | gen, "šíber šíbra": gen, "spolujazdec spolujazdcovi": dat | loc, "dvere dverí": gen,
			"navigácia navigácii": dat | loc, "percento percent": gen, "usb usb": nom | gen | dat | acc | loc | ins,
		},
		language.Adjective: {
			"predný prednú": acc, "ďalší ďalšiu": acc, "tretí treťom": loc, "krásny krásneho": gen | acc, "vodičov vodičovu": acc,
			"môj mojom": loc, "váš vašu": acc, "tento tohto": gen | acc, "všetky všetkých": gen | loc, "horúci horúcu": acc,
		},
	} {
		for pair, cases := range forms {
			lemma, text, _ := strings.Cut(pair, " ")
			if list, err := sk.Inflect(lemma, part); !slices.Contains(list, language.Form{Text: text, Case: cases}) {
				t.Errorf("%s lacks %s: %v %v", lemma, text, list, err)
			}
		}
	}
}

func TestWrongLemmas(t *testing.T) {
	for lemma, part := range map[string]language.Part{"": language.Noun, "otvor": language.Verb, "dve slová": language.Noun, "okno": language.Adjective} {
		if list, err := sk.Inflect(lemma, part); err == nil {
			t.Errorf("%q gives %v", lemma, list)
		}
	}
}

func TestGuess(t *testing.T) {
	for word := range strings.FieldsSeq("nezapínaj nevolaj nezapinaj nechcem nemá netreba nejde neotvor nehovorila neparkuj nefunguje nechoď") {
		if !sk.Guess(word).Negated {
			t.Errorf("%s is negated", word)
		}
	}
	for word := range strings.FieldsSeq("kúpil hovorila boli mal išiel zabudol nechala parkovali videl zdvihla") {
		if got := sk.Guess(word); got.Mood != language.Past || got.Negated {
			t.Errorf("%s: %+v", word, got)
		}
	}
	for word := range strings.FieldsSeq(`nedeľa nemocnica nejaký nejakej nech nechaj nechať neskôr nemecko nervy mobil mobilu svetlo
		sedadlo kanál kanal hotel michal michala kamila okolo teplo číslo chvíli pomaly možno zapni dole`) {
		if got := sk.Guess(word); got != (language.Form{}) {
			t.Errorf("%s: %+v", word, got)
		}
	}
}

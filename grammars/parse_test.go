package grammars_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"povel/dictionaries"
	"povel/grammars"
	"povel/internal/slovak"
)

func compileStock(tb testing.TB, without []string, paths ...string) *grammars.Grammar {
	tb.Helper()
	set, err := dictionaries.Load(paths...)
	if err != nil {
		tb.Fatal(err)
	}
	lists := dictionaries.Lists{}
	lists.Add("contact", "Peter Kováč", "Jana Horváthová", "Martin Baláž", "Pavol Čierny", "Ing. Eva Malá 🌷", "Novák Jozef",
		"Mama mobil", "Zuzana Bielikova", "Ivan Hruška", "Ivan Lipták", "🙂")
	lists.Add("place", "Senec", "Martin", "Banská Bystrica", "Považská Bystrica", "Košice", "Práca")
	lists.Add("station", "Európa 2", "Fun rádio")
	g, err := grammars.Compile(set, lists, slovak.Language{}, without...)
	if err != nil {
		tb.Fatal(err)
	}
	return g
}

// meaning puts what a sentence gives into one comparable line.
func meaning(g *grammars.Grammar, sentence string) string {
	p := g.Parse(grammars.Split(sentence))
	parts := []string{string(p.Reason)}
	for _, c := range p.Commands {
		parts = append(parts, c.String()+";")
	}
	return strings.Trim(strings.Join(parts, " "), " ;")
}

func expectMeanings(t *testing.T, g *grammars.Grammar, want map[string]string) {
	t.Helper()
	for sentence, want := range want {
		if got := meaning(g, sentence); got != want {
			t.Errorf("%q: got %s, want %s", sentence, got, want)
		}
	}
}

func dictionaryFile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "device.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func check(t *testing.T, paths ...string) []error {
	t.Helper()
	set, err := dictionaries.Load(paths...)
	if err != nil {
		t.Fatal(err)
	}
	return grammars.Check(set, slovak.Language{}, "")
}

func TestStockDictionariesAndAnAddedOnePassTheirCheck(t *testing.T) {
	for _, fault := range check(t, "../dictionaries/testdata/steering_heating.yaml") {
		t.Error(fault)
	}
}

func TestCheckFindsCollisionsAndFailingExamples(t *testing.T) {
	path := dictionaryFile(t, "device: thief\nwords:\n  seat: [sedadlo/nn]\nactions:\n  on:\n    say: on heating seat\n    examples: [zapni volant]\n")
	var report string
	for _, fault := range check(t, path) {
		report += fault.Error() + "\n"
	}
	for _, want := range []string{
		path + `:6: "zapni vyhrievanie sedadlo" fits both thief on and seat_heating on (dictionaries/seat_heating.yaml:`,
		path + `:7: "zapni volant" should give thief on`,
		`"zapni vyhrievanie sedadla" should give seat_heating on, but is refused as ambiguous`,
	} {
		if !strings.Contains(report, want) {
			t.Errorf("the report lacks %s:\n%s", want, report)
		}
	}
	if len(compileStock(t, nil, path).Collisions(grammars.AddedFiles)) == 0 {
		t.Error("the quick check at start missed the collision")
	}
}

func TestSentences(t *testing.T) {
	expectMeanings(t, compileStock(t, nil), map[string]string{
		"Zavri okno a zapni klímu!":          "window close; climate on",
		"zavri okná aj šíber":                "window close; sunroof close",
		"zavri okno, ideme do Košíc":         "window close; navigation go place=Košice",
		"zavri okno, ideme do tunela":        "window close",
		"otvoríš okno?":                      "window open",
		"otváraš okno?":                      "not_a_command",
		"neotvoríš okno?":                    "window open",
		"prosím ťa, nezapol by si rádio":     "radio on",
		"ty neotvoríš okno":                  "negated",
		"neotvoríme okno":                    "negated",
		"neotvoril si okno":                  "not_a_command",
		"otvor okno na":                      "not_a_command",
		"naviguj do práce":                   "navigation work",
		"naviguj do":                         "incomplete",
		"nájdi nabíjačku pre auto":           "navigation find poi=charger",
		"pusti ma":                           "incomplete",
		"zníž cenu o desať":                  "not_a_command",
		"fúka to slabo, pridaj":              "fan up",
		"je mi teplo, stíš to":               "volume down",
		"prší, môžeš zavrieť okno":           "window close",
		"vôbec to nepočujem, daj hlasnejšie": "volume up",
		"z otvor okno":                       "not_a_command",
		"vypni rádio a klímu":                "radio off; climate off",
		"zavri okno a objednaj pizzu":        "not_a_command",
		"zavri okno a frfli ďalej":           "not_a_command",
		"zapni radio":                        "radio on",
		"zavolaj petrovi kovacovi":           `phone call contact="Peter Kováč"`,
		"nalaď Európu 2":                     `radio tune station="Európa 2"`,
		"nalaď 96.6":                         "radio tune frequency=96.6",
		"hlasitosť na 20 %":                  "volume set level=20",
		"teplotu na -20 °C":                  "out_of_range",
		"vytoč 0905-123-456":                 "phone dial number=0905123456",
		"vytoč +421 905 123 456":             "phone dial number=+421905123456",
		"naviguj do Martina":                 "navigation go place=Martin",
		"zavolaj Martinovi":                  `phone call contact="Martin Baláž"`,
		"vytoč Pavla Čierneho":               `phone call contact="Pavol Čierny"`,
		"zavolaj Eve Malej":                  `phone call contact="Ing. Eva Malá 🌷"`,
		"zavolaj Jozefovi Novákovi":          `phone call contact="Novák Jozef"`,
		"zavolaj mame":                       `phone call contact="Mama mobil"`,
		"zavolaj Zuzane Bielikovej":          `phone call contact="Zuzana Bielikova"`,
		"zavolaj Ivanovi":                    "ambiguous",
		"zavolaj Kováčovej":                  "unknown_name",
		"zavolaj Petrovi Horváthovi":         "unknown_name",
		"zapni rádio, radšej nie":            "negated",
		"otvor okno vpredu vzadu":            "not_a_command",
		"aká je teplota":                     "not_a_command",
		"":                                   "unheard",
		strings.Repeat("zapni rádio ", 31):   "not_a_command",
	})
}

func TestAnEntryThatCannotBeSaidIsNamed(t *testing.T) {
	if w := compileStock(t, nil).Warnings(); len(w) != 1 || !strings.Contains(w[0].Error(), `contact:11: "🙂" is left out`) {
		t.Errorf("got %v", w)
	}
}

func TestWhatTheCarLacksFiresNothingElse(t *testing.T) {
	expectMeanings(t, compileStock(t, []string{"sunroof", "media.shuffle", "seat_heating.zone=rear"}), map[string]string{
		"otvor strešné okno":               "not_a_command",
		"zamiešaj skladby":                 "not_a_command",
		"zapni vyhrievanie sedadiel vzadu": "not_a_command",
		"zapni vyhrievanie sedadla":        "seat_heating on",
		"otvor okno vzadu":                 "window open zone=rear",
	})
}

func TestOverridesOfFormsNamesAndPronunciation(t *testing.T) {
	g := compileStock(t, nil, dictionaryFile(t, `device: wifi
words:
  wifi: [hotspot/n]
actions:
  on: {say: on wifi}
forms:
  hotspot: [hotspot, hotspotík]
pronounce:
  hotspot: [hocpod]
names:
  "🙂": {dative: smajlíkovi}
`))
	expectMeanings(t, g, map[string]string{"zapni hotspotík": "wifi on", "zavolaj smajlíkovi": "phone call contact=🙂"})
	if got := strings.Join(g.Pronounce("hotspot")[0], " "); got != "h o ts p o t" {
		t.Errorf("hotspot is said %s", got)
	}
}

func TestWordOrderAndFillersChangeNothing(t *testing.T) {
	g, random := compileStock(t, nil), rand.New(rand.NewPCG(1, 2))
	for _, parts := range [][]string{
		{"otvor", "okno", "vzadu"},
		{"zníž", "teplotu", "o dva stupne", "u spolujazdca"},
		{"napíš", "Petrovi", "že meškám"},
		{"naviguj", "do Košíc"},
		{"nastav", "ventilátor", "na nulu"},
	} {
		want := meaning(g, strings.Join(parts, " "))
		if !strings.Contains(want, "=") {
			t.Fatalf("%q gives %s", parts, want)
		}
		for range 30 {
			mixed := append(slices.Clone(parts), []string{"prosím ťa", "mi", "hneď", "môžeš"}[random.IntN(4)])
			random.Shuffle(len(mixed), func(i, j int) { mixed[i], mixed[j] = mixed[j], mixed[i] })
			expectMeanings(t, g, map[string]string{strings.Join(mixed, " "): want})
		}
	}
}

func TestNoExampleFiresOnceItsVerbIsNegated(t *testing.T) {
	g, tried := compileStock(t, nil), 0
	for _, f := range g.Dictionaries() {
		for _, action := range f.Actions {
			for _, e := range action.Examples {
				words := grammars.Split(e.Text)
				if words[0] = "ne" + words[0]; !g.Knows(words[0]) || words[0] == "nemôžeš" || len(words) > 1 && words[1] == "by" {
					continue // "nezatvoril by si" is a request
				}
				if tried++; g.Parse(words).Commands != nil {
					t.Errorf("%q fires %v", words, g.Parse(words).Commands)
				}
			}
		}
	}
	if tried < 100 {
		t.Errorf("only %d examples start with a verb", tried)
	}
}

func FuzzParse(f *testing.F) {
	g := compileStock(f, nil)
	for _, seed := range []string{"zavri okno a zapni klímu", "nie predné, zadné", "vytoč 0905 tri nuly", strings.Repeat("rádio na 90 ", 19)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		words := grammars.Split(text)
		p := g.Parse(words)
		if (p.Commands == nil) == (p.Reason == "") {
			t.Fatalf("commands %v with reason %q", p.Commands, p.Reason)
		}
		for _, c := range p.Commands {
			for key, value := range c.Slots {
				if number, ok := value.(float64); ok && !g.Action(c).Slot(key).Holds(number) {
					t.Errorf("%v is out of range", c)
				}
			}
		}
		g.Amend(grammars.Split("nastav teplotu na dvadsať"), words)
		g.Lesson(words)
		g.Outlook(words)
		g.InContext(grammars.Split("otvor okno"), words)
	})
}

package slovak

import (
	"slices"
	"strings"
	"testing"

	"povel/internal/language"
)

const (
	nom = language.Nominative
	gen = language.Genitive
	dat = language.Dative
	acc = language.Accusative
	loc = language.Locative
	ins = language.Instrumental
)

func TestNames(t *testing.T) {
	const person, place, title = language.Person, language.Place, language.Title
	for _, c := range []struct {
		kind  language.NameKind
		in    language.Case
		pairs string // entry=name; a partial name begins with ~
	}{
		{person, dat, `Peter Kováč=petrovi kováčovi|Peter Kováč=kováčovi petrovi|Peter Kováč=~peťovi|Peter Kováč=~kováčovi|
			Pavol Čierny=pavlovi čiernemu|Marek Šimko=marekovi šimkovi|Juraj Varga=jurajovi vargovi|Soňa Malá=soni malej|
			Mária Čierna=márii čiernej|Zuzana Šimko=zuzane šimko|Otec=otcovi|Otec=~ocovi|Mama=~mamke|Mama mobil=~mame|
			Mama mobil=mame mobil|Babka=~starkej|Šéf=šéfovi|Ing. Nováková=~novákovej|MUDr. Ján Novák, PhD.=jánovi novákovi|
			MUDr. Ján Novák=~doktorovi novákovi|❤️ Miška (práca)=~miške|Kovac Lubomir=ľubomírovi kováčovi|
			Kovacova Zuzana=zuzane kováčovej|Kovacova Zuzana=kovacovej zuzane|Jana Nováková-Veselá=~jane veselej|
			Peter z práce=petrovi z práce|Peter 2=petrovi dva|Ján Kuzmány=jánovi kuzmánymu|Imrich Nagy=~nagyovi|
			Ján Nový=jánovi novému|JANA HORVÁTHOVÁ=jane horváthovej|Autoservis Novák=~novákovi|Babka Košice=babke košice|
			Ján Babka=jánovi babkovi|Pani Kováčová=pani kováčovej|Mirela Hudáková=mirele hudákovej|
			Szabó Zsuzsanna=~szabóovej|Szabó László=~szabovi|Halyna Shevchenko=halyne shevchenko`},
		{person, acc, `Pavol Čierny=pavla čierneho|Juraj Varga=juraja vargu|Katarína Veselá=katarínu veselú`},
		{person, ins, `Katarína Veselá=katarínou veselou|Peter Hudec=petrom hudecom|Peter Hudec=petrom hudcom`},
		{person, gen, `Autoservis Novák=autoservisu novák|Tatra banka=tatra banky|Mestská polícia=mestskej polície`},
		{place, gen, `Košice=košíc|Levice=levíc|Michalovce=michaloviec|Piešťany=piešťan|Topoľčany=topoľčian|
			Nové Zámky=nových zámkov|Poprad=popradu|Prešov=prešova|Viedeň=viedne|Budapešť=budapešti|Humenné=humenného|
			Ružomberok=ružomberka|Senec=senca|Martin=martina|Spišská Nová Ves=spišskej novej vsi|Banská Bystrica=~bystrice|
			Nové Mesto nad Váhom=nového mesta nad váhom|Nové Mesto nad Váhom=~nového mesta|Vysoké Tatry=vysokých tatier|
			Štrbské Pleso=štrbského plesa|Kráľov Brod=kráľovho brodu|Štúrovo=štúrova|Liptovský Peter=liptovského petra|
			Vráble=vrábeľ|Šahy=šiah|Vrútky=vrútok|Turčianske Teplice=turčianskych teplíc|Paríž=paríža|Tokio=tokia|
			Kosice=košíc|Nove Zamky=nových zámkov|Bratislava - Petržalka=~petržalky|Sereď=serede|Dolná Seč=dolnej seče`},
		{place, acc, `Hlavná 12=hlavnú dvanásť|Hlavná 12=~hlavnú ulicu|Štúrova=štúrovu|Andreja Mráza 3=andreja mráza tri|Trnavská cesta=trnavskú cestu`},
		{place, loc, `Námestie 1. mája=námestí prvého mája|Komenského námestie=komenského námestí|Košice II=košiciach dva`},
		{title, acc, `Európa 2=európu dva|Európa 2=európa dva|Rádio Expres=~expres|Fun rádio=~fun|Vlna=vlnu|Best FM=~best|
			Rádio FM=rádio ef em|Rádio FM=~ef em`},
		{title, gen, `Fun rádio=fun rádia|Rádio Slovensko=rádia slovensko|Jemné=jemného`},
	} {
		for pair := range strings.SplitSeq(c.pairs, "|") {
			entry, want, _ := strings.Cut(strings.TrimSpace(pair), "=")
			text, partial := strings.CutPrefix(want, "~")
			names, err := sk.Names(entry, c.kind)
			if !slices.ContainsFunc(names, func(n language.Name) bool { return n.Text == text && n.Partial == partial && n.Case&c.in != 0 }) {
				t.Errorf("%s lacks %s: %v %v", entry, want, names, err)
			}
		}
	}
}

func TestGenericWordsAreNoNames(t *testing.T) {
	for entry, kind := range map[string]language.NameKind{
		"Rádio Expres": language.Title, "Fun rádio": language.Title, "Rádio 7": language.Title,
		"Nové Mesto": language.Place, "Hlavná ulica": language.Place, "Mama mobil": language.Person, "Pán Novák": language.Person,
	} {
		names, _ := sk.Names(entry, kind)
		for _, name := range names {
			if among(name.Text, "rádio", "sedem", "mesto", "ulica", "mobil", "pán") {
				t.Errorf("%s is called %s", entry, name.Text)
			}
		}
	}
}

func TestUnsayableEntries(t *testing.T) {
	for _, entry := range []string{"", "😀", "---", "+421 905 123 456", "Иван", "Peter 王", strings.Repeat("Peter ", 100)} {
		if names, err := sk.Names(entry, language.Person); err == nil {
			t.Errorf("%q gives %v", entry, names)
		}
	}
}

func TestDecline(t *testing.T) {
	for _, c := range []struct {
		entry string
		kind  language.NameKind
		in    language.Case
		want  string
	}{
		{"Peter Kováč", language.Person, dat, "Petrovi Kováčovi"},
		{"Peter Kováč", language.Person, nom, "Peter Kováč"},
		{"Ing. Jana Nováková-Veselá (práca)", language.Person, acc, "Ing. Janu Novákovú-Veselú (práca)"},
		{"MAMA mobil", language.Person, dat, "MAME na mobil"},
		{"Otec - pevná linka", language.Person, dat, "Otcovi na pevnú linku"},
		{"Vesela Sona", language.Person, dat, "Veselej Soni"},
		{"Jan Hruby", language.Person, dat, "Janovi Hrubemu"},
		{"Nagy László", language.Person, dat, "Nagyovi Lászlóovi"},
		{"Szabó Zsuzsanna", language.Person, dat, "Szabó Zsuzsanne"},
		{"Kiss Erzsébet", language.Person, dat, "Kiss Erzsébet"},
		{"Giuseppe Rossi", language.Person, dat, "Giuseppe Rossi"},
		{"--help", language.Person, dat, "--help"},
		{"{slot}", language.Person, dat, "{slot}"},
		{"Autoservis Novák", language.Person, dat, "Autoservisu Novák"},
		{"Nové Mesto nad Váhom", language.Place, gen, "Nového Mesta nad Váhom"},
		{"Nové Zámky", language.Place, gen, "Nových Zámkov"},
		{"Martin", language.Place, gen, "Martina"},
		{"Poprad", language.Place, gen, "Popradu"},
		{"Európa 2", language.Title, acc, "Európu 2"},
		{"Fun rádio", language.Title, loc, "Fun rádiu"},
		{"😀", language.Person, dat, "😀"},
	} {
		if got := sk.Decline(c.entry, c.kind, c.in); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

// checkNames demands distinct, sayable names, with the whole entry in every case.
func checkNames(t *testing.T, entry string, names []language.Name) {
	t.Helper()
	var cases language.Case
	seen := map[string]bool{}
	for _, name := range names {
		if name.Label {
			continue
		}
		if seen[name.Text] || name.Case == 0 || name.Text != strings.Join(strings.Fields(name.Text), " ") || sk.Pronounce(name.Text) == nil {
			t.Fatalf("%q has the bad name %+v", entry, name)
		}
		if seen[name.Text] = true; !name.Partial {
			cases |= name.Case
		}
	}
	if cases != nom|gen|dat|acc|loc|ins {
		t.Fatalf("%q lacks a case: %v", entry, names)
	}
}

// realEntries returns 2,000 contacts and all the towns.
func realEntries(tb testing.TB) map[language.NameKind][]string {
	var people []string
	for _, sex := range []string{"male", "female"} {
		firsts, lasts := sharedLines(tb, "first_names_"+sex+".txt"), sharedLines(tb, "last_names_"+sex+".txt")
		for i := range 1000 {
			people = append(people, firsts[i%len(firsts)]+" "+lasts[i%len(lasts)])
		}
	}
	return map[language.NameKind][]string{language.Person: people, language.Place: sharedLines(tb, "cities.txt")}
}

func TestEveryRealEntryHasNames(t *testing.T) {
	lists := realEntries(t)
	lists[language.Place] = append(lists[language.Place], sharedLines(t, "streets.txt")...)
	for kind, entries := range lists {
		for _, entry := range entries {
			names, err := sk.Names(entry, kind)
			if err != nil {
				t.Fatal(err)
			}
			checkNames(t, entry, names)
		}
	}
}

func BenchmarkDeclineAndPronounce(b *testing.B) {
	lists := realEntries(b)
	for b.Loop() {
		phrases := 0
		for kind, entries := range lists {
			for _, entry := range entries {
				names, _ := sk.Names(entry, kind)
				for _, name := range names {
					sk.Pronounce(name.Text)
				}
				phrases += len(names)
			}
		}
		b.ReportMetric(float64(phrases), "phrases")
	}
}

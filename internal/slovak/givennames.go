package slovak

import (
	"slices"
	"strings"
	"sync"

	"povel/internal/language"
)

// In these lists a slash joins a name to its pet names, the commonest first.
const (
	mensNames = `adam/adamko adrián/aďo albert albín aleš alex alexander/šaňo/saša alexej alfonz alfréd alojz/lojzo ambróz andrej/aďo
	anton/tono/tonko arpád attila atila augustín/gusto aurel bartolomej belo benjamín bernard blažej bohumil bohuslav bohuš boris
	branislav/braňo bruno cyril dalibor daniel/dano/danko dávid denis dezider/dežo dionýz dominik/domino drahomír dušan/duško
	eduard/edo emil erik ernest ervín eugen fedor félix ferdinand/ferdo filip/filipko florián františek/fero/ferko gabriel/gabo
	gašpar gejza gregor gustáv/gusto henrich/heňo hugo ignác igor iľja imrich/imro ivan/ivo jakub/kubo/kubko ján/jano/janko
	jaromír/jaro jaroslav/jaro jerguš jonáš jozef/jožo/jožko július/julo juraj/ďuro/jurko kamil karol/kajo kazimír koloman
	konštantín kornel kristián/kiko krištof ladislav/laco/lacko leo leonard leopold libor ľubomír/ľubo/ľuboš ľubor ľuboslav/ľubo
	ľudovít/ľudo lukáš/lukáško marcel marek/marečko marián/majo mário maroš martin/maťo/maťko matej/maťo/maťko matúš/maťo
	maximilián/max metod michal/mišo/miško mikuláš/miki milan/milanko miloslav/milo miloš miroslav/miro/mirko mojmír nikita
	norbert/noro oldrich oliver ondrej/ondro/ondrík oskar oto patrik/paťo pavol/paľo/palko pavel/paľo peter/peťo/peťko
	radomír/rado radoslav/rado radovan/rado rastislav/rasťo rené richard/rišo/riško róbert/robo/robko roland roman/romanko
	rudolf/rudo samuel/samo/samko sebastián sergej silvester slavomír/slavo stanislav/stano/stanko svätopluk svetozár šimon
	štefan/števo/pišta tadeáš teodor/teo tibor timotej/timo tobiáš tomáš/tomi/tomáško václav/vašo valentín valér vasil
	vavrinec vendelín viktor/viki viliam/vilo vincent/vinco vít vladimír/vlado/vladko vladislav/vlado vlastimil
	vojtech/vojto vratislav zdenko/zdeno zlatko zoltán/zoli žigmund jiří petr josef zdeněk luděk karel ondřej
	lászló/laci istván/pisti józsef jános sándor ferenc gábor csaba zsolt gyula lajos imre tamás andrás balázs györgy gergely
	gergő miklós mihály károly béla géza ákos bence levente szabolcs dezső jenő
	john thomas michael james paul george hans jürgen klaus wolfgang piotr andrzej oleh oleksandr serhij dmytro mykola`
	womensNames = `adela/adelka adriana/aďa adriána/aďa agáta agnesa alena/alenka alexandra/saška/saša alica alžbeta/betka amália
	andrea/aďa/andrejka aneta anežka angela angelika anna/anka/anička antónia/tonka barbora/barborka/baška beáta/beátka
	bianka bibiána/biba blanka blažena božena/božka branislava brigita cecília/cilka dagmar/dáša dagmara/dáša dana/danka
	danica daniela/danka darina/darinka denisa/deniska diana/dianka dominika/domča dorota/dorka drahomíra edita
	ela elena/elenka eleonóra eliška ema/emka emília/milka erika ester estera etela eva/evka/evička františka gabriela/gabika
	gizela hana/hanka hedviga helena/helenka henrieta/heňa ida ingrid irena/irenka iris irma ivana/ivka/iva iveta/ivetka ivica
	ivona izabela jana/janka jarmila/jarka jaroslava/jarka jolana jozefína judita júlia/julka juliana justína kamila karin
	karina karolína/karolínka katarína/katka/kata klára/klárka klaudia kornélia kristína/kika/kristínka kvetoslava/kveta
	laura/laurika lea lenka/lenička liana libuša liliana linda lívia ľubica/ľubka ľubomíra/ľubka lucia/lucka ľudmila/ľudka
	lujza lýdia magdaléna/magda marcela/marcelka margaréta margita/gitka mária/majka/marienka marianna marika marína
	marta/martuška martina/maťa/maťka matilda melánia michaela/miška/miša milada milena miriam miriama miroslava/mirka
	monika/monička nadežda/naďa natália/natálka nataša nela nikola/nika/nikolka nina/ninka nora oľga/oľa/olinka olívia
	patrícia/paťa paulína/paula pavlína petra/peťa/peťka petronela radoslava/radka rebeka regina renáta/renátka romana/romanka
	rozália ružena sabína sandra sára/sárka sidónia silvia/silvinka simona/simonka/sima slávka sofia/sofinka soňa/sonička
	stanislava/stanka stela svetlana šarlota štefánia/štefka tamara tatiana/táňa terézia/terka tereza/terka timea valéria vanda
	vanesa veronika/veronka/nika viera/vierka viktória/vika vilma viola vladimíra/vlaďka vlasta xénia zdenka zita zlatica/zlatka
	zoja zora zuzana/zuzka/zuza žaneta želmíra žofia/žofka
	erzsébet/erzsi katalin/kati ilona ildikó enikő anikó zsuzsanna/zsuzsa zsófia éva judit edit margit ágnes eszter tünde emese
	gyöngyi csilla réka noémi beatrix piroska krisztina szilvia
	mary sarah emily jennifer jessica kate elizabeth susan nicole carmen vivien doris marie lucie olena oksana iryna`
	mensRoles = `otec/oco/ocko/tato/tatko/tatino/ocino dedko/dedo/starký brat/braček/bracho syn/synček manžel/muž strýko/ujo
	svokor švagor bratranec vnuk zať šéf/vedúci sused kolega kamarát priateľ/frajer doktor/lekár zubár mechanik učiteľ tréner
	právnik účtovník krstný pán riaditeľ majster inžinier magister profesor docent miláčik`
	womensRoles = `mama/mamka/mamina/mamička/maminka/matka babka/babička/starká sestra/sestrička/segra dcéra/dcérka
	manželka/žena teta svokra švagriná sesternica vnučka nevesta šéfka/vedúca suseda/susedka kolegyňa kamarátka priateľka/frajerka
	doktorka/lekárka zubárka učiteľka účtovníčka kaderníčka krstná pani riaditeľka inžinierka magistra profesorka docentka láska`

	// These only serve to put back diacritics that a phone book or a map left out.
	commonSurnames = `kováč horváth tóth baláž balážik molnár szabó lukáč novák kováčik polák hudák kollár németh oláh gašpar
	marček šimko šimon kráľ králik mráz čierny veselý pokorný štefánik šťastný šulc švec ševčík šebo šoltés žiak žitný
	ďurica ďuriš ďurič čech černák čierna červeň kočiš krajčí krajčír kučera mészáros takács sokol sýkora vašek vaško
	jurčo janík jančo mikuš matúška sedlák šafár šimek šmíd urbánek blaško hruška liška líška moravčík slovák dvořák
	nový starý hrubý dlhý suchý tichý múdry krátky široký vysoký chudý sivý krivý bystrý biely`
	commonPlaces = `košice prešov žilina trenčín piešťany topoľčany ružomberok lučenec kežmarok čadca komárno humenné šaľa
	trebišov rožňava púchov šamorín štúrovo fiľakovo šurany šahy sereď sečovce vráble vrútky revúca bytča handlová sliač
	zámky mikuláš kubín štiavnica ľubovňa hrádok krtíš kapušany žiar bánovce váhom topľou považská spišská viedeň budapešť
	mníchov paríž berlín varšava krakov záhreb benátky rím plzeň námestie nábrežie štrba štrbské smižany svidník`
	placeAdjectives = `nov star veľk mal horn doln vyšn nižn vysok zlat svät hlavn obchodn červen dlh such tepl stredn moravsk kysuck`
)

type givenName struct {
	gender    gender
	role      bool
	namesakes []string
}

// givenNames holds first names, pet names and roles, with and without diacritics.
var givenNames = sync.OnceValue(func() map[string]givenName {
	names := map[string]givenName{}
	for _, list := range []struct {
		groups string
		kind   givenName
	}{
		{mensRoles, givenName{gender: animateGender, role: true}},
		{womensRoles, givenName{gender: feminineGender, role: true}},
		{mensNames, givenName{gender: animateGender}},
		{womensNames, givenName{gender: feminineGender}},
	} {
		for group := range strings.FieldsSeq(list.groups) {
			list.kind.namesakes = strings.Split(group, "/")
			for i, name := range list.kind.namesakes {
				for _, spelling := range [...]string{name, language.Fold(name)} {
					if _, seen := names[spelling]; !seen || i == 0 {
						names[spelling] = list.kind
					}
				}
			}
		}
	}
	return names
})

func givenGender(text string) gender { return givenNames()[text].gender }
func namesakes(text string) []string { return givenNames()[text].namesakes }

func roleGender(text string) gender {
	if name := givenNames()[text]; name.role {
		return name.gender
	}
	return unknownGender
}

// unfolded returns a look-up from a word without diacritics to that word of the list, or "".
func unfolded(list string) func(string) string {
	words := sync.OnceValue(func() map[string]string {
		m := map[string]string{}
		for w := range strings.FieldsSeq(list) {
			m[language.Fold(w)] = w
		}
		return m
	})
	return func(text string) string { return words()[text] }
}

var (
	knownSurname        = unfolded(commonSurnames)
	knownPlace          = unfolded(commonPlaces)
	knownPlaceAdjective = unfolded(placeAdjectives)
)

func isPlaceAdjective(stem string) bool { return knownPlaceAdjective(stem) != "" }

// restore puts diacritics back into words that have none at all. It returns nil if nothing changes.
func restore(words []word, restoreWord func(string) string) (restored []word) {
	if slices.ContainsFunc(words, func(w word) bool { return !w.number && language.Fold(w.text) != w.text }) {
		return nil
	}
	for i, w := range words {
		if text := restoreWord(w.text); text != w.text && !w.number {
			if restored == nil {
				restored = slices.Clone(words)
			}
			restored[i].text = text
		}
	}
	return restored
}

var surnameSuffixes = [...]string{"čík", "čák", "ček", "ský", "cký", "ič", "áč", "áš", "iak", "ák", "ík", "iar", "ár", "uš", "oš", "iš", "eš", "ško", "čko", "ný", "lý"}

func (p person) restoreWord(text string) string {
	for _, name := range namesakes(text) {
		if name == text {
			return text
		}
	}
	for _, name := range namesakes(text) {
		if language.Fold(name) == text {
			return name
		}
	}
	if stem, ok := strings.CutSuffix(text, "ova"); ok && isWomansSurname(text) {
		for _, lost := range [...]string{"a", "o"} { // Kučerová, Šimková
			if man := knownSurname(stem + lost); man != "" {
				return chop(man) + "ová"
			}
		}
		return restoreSurname(stem) + "ová"
	}
	if p.gender == feminineGender && endsIn(text, "a") {
		if man := restoreSurname(chop(text) + "y"); man != chop(text)+"y" {
			return adjective(man, feminineGender)[0][0]
		}
	}
	return restoreSurname(text)
}

func restoreSurname(text string) string {
	if known := knownSurname(text); known != "" {
		return known
	}
	for _, suffix := range &surnameSuffixes {
		if stem, ok := strings.CutSuffix(text, language.Fold(suffix)); ok && len(stem) > 1 && !endsIn(text, "servis") {
			return join(stem, suffix)
		}
	}
	return text
}

func restorePlaceWord(text string) string {
	if known := knownPlace(text); known != "" {
		return known
	}
	stem, ending := chop(text), longVowels(string(last(text)))
	if endsIn(text, "e") {
		ending = []string{"é"}
	}
	switch {
	case !endsIn(text, "a", "e", "y"):
		return text
	case isPlaceAdjective(stem):
		return join(knownPlaceAdjective(stem), ending[0])
	case endsIn(stem, "sk"):
		return join(stem, ending[0])
	}
	return text
}

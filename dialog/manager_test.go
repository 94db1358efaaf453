package dialog_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"povel/dialog"
	"povel/dictionaries"
	"povel/grammars"
	"povel/internal/slovak"
)

var stockGrammar = sync.OnceValues(func() (*grammars.Grammar, error) {
	set, err := dictionaries.Load()
	if err != nil {
		return nil, err
	}
	lists := dictionaries.Lists{}
	lists.Add("contact", "Peter Kováč", "Martin Baláž", "mama")
	lists.Add("place", "Banská Bystrica", "Považská Bystrica", "Košice", "Prešov")
	return grammars.Compile(set, lists, slovak.Language{}, "media.shuffle")
})

// A drive feeds a manager events a second apart.
type drive struct {
	*testing.T
	*dialog.Manager
	now      float64
	verdicts []dialog.Verdict
}

func newDrive(t *testing.T, o dialog.Options) *drive {
	t.Helper()
	g, err := stockGrammar()
	if err != nil {
		t.Fatal(err)
	}
	return &drive{T: t, Manager: dialog.New(g, o)}
}

func simulated(t *testing.T) *drive { return newDrive(t, dialog.Options{Simulated: true}) }

func (d *drive) send(e dialog.Event) dialog.Effects {
	d.now++
	e.Time = d.now
	effects := d.Handle(e)
	d.verdicts = append(d.verdicts, effects.Verdicts...)
	return effects
}

// expect checks the orders, with "?" for a question, and that the reply holds some text.
func (d *drive) expect(e dialog.Event, orders, reply string) dialog.Effects {
	d.Helper()
	effects := d.send(e)
	var got []string
	for _, order := range effects.Orders {
		got = append(got, order.String())
	}
	if effects.Asking {
		got = append(got, "?")
	}
	if strings.Join(got, "; ") != orders || !strings.Contains(effects.Reply, reply) {
		d.Errorf("at %v s: got %q and %q, want %q and %q", d.now, got, effects.Reply, orders, reply)
	}
	return effects
}

func typed(text string) dialog.Event { return dialog.Event{Heard: dialog.Typed(text)} }

// heard is an utterance whose first reading has the given confidence, and each next one half of it.
func heard(confidence float64, texts ...string) dialog.Event {
	h := new(dialog.Heard)
	for _, text := range texts {
		reading := dialog.Typed(text).Readings[0]
		for i := range reading {
			reading[i].Confidence = confidence
		}
		h.Readings, confidence = append(h.Readings, reading), confidence/2
	}
	return dialog.Event{Heard: h}
}

// Each line of a conversation is "what is said | the orders | part of the reply".
func TestConversations(t *testing.T) {
	for name, script := range map[string]string{
		"a plan and its undoing": `
			je mi zima | climate on; climate up |
			ešte | climate up |
			aká je teplota | | 23 stupňov
			vráť to | climate set temperature=22 |
			späť | climate set temperature=21; climate off |
			späť | | Nie je čo vrátiť`,
		"a stray yes": `
			áno | | nepýtam
			zavolaj mame | ? |
			hlasnejšie | volume up |
			áno | | nepýtam`,
		"a call is read back and corrected": `
			zavolaj | ? | Komu?
			Petrovi | ? | Mám zavolať Petrovi Kováčovi?
			nie, myslela som Martina Baláža | ? | Martinovi Balážovi?
			áno | phone call contact="Martin Baláž" | Volám Martinovi Balážovi
			nie, mame | phone hang_up; ? | Končím hovor. Mám zavolať mame?
			zrušiť | | Zrušené`,
		"a message keeps its text and cannot be undone": `
			napíš Petrovi | ? | meškať
			že budem meškať | ? |
			nie, mame | ? | Mám napísať mame: budem meškať?
			áno | message send contact=mama text=late |
			vráť to | | nedá vrátiť`,
		"a correction undoes the wrong act": `
			otvor predné okná | window open zone=front |
			nie predné, zadné | window close zone=front; window open zone=rear |
			aj u vodiča | window open zone=driver |`,
		"a corrected value is not set twice": `
			hlasitosť na dvadsať | volume set level=20 |
			nie, päť | volume set level=5 |
			späť | volume set level=30 |`,
		"undo restores each zone": `
			teplotu vzadu na osemnásť | climate set temperature=18 zone=rear | 18 stupňov vzadu
			teplotu na dvadsaťjeden a pol | climate set temperature=21.5 | 21,5 stupňa
			späť | climate set temperature=21 zone=driver; climate set temperature=21 zone=passenger; climate set temperature=18 zone=rear |`,
		"the range is told": `
			nastav teplotu na tridsať a pol | ? | 16 až 30
			tridsať | climate set temperature=30 |
			zapni klímu | climate on |
			teplejšie | | nejde`,
		"a choice": `
			naviguj do Bystrice | ? | Banská Bystrica, alebo Považská Bystrica?
			Považskej | navigation go place="Považská Bystrica" |
			do Bystrice | ? |
			Banská Štiavnica | ? |
			Košice | navigation go place=Košice |
			do Bystrice | ? |
			tú prvú | navigation go place="Banská Bystrica" |
			späť | navigation go place=Košice |`,
		"words that name no thing are about the last one": `
			teplotu na dvadsaťšesť | climate set temperature=26 |
			zníž o dva | climate on; climate down by=2 |
			stíš to | volume down |
			otvor okno vzadu | window open zone=rear |
			zavri ho | window close zone=rear |
			otvor šíber | sunroof open |
			otvor okno | window open |
			zapni rádio | radio on |
			zhasni | cabin_light off |
			pusti hudbu | media play |
			stop | media pause |
			ďakujem | | Rado sa stalo`,
		"also when the last one named no thing": `
			hlasnejšie | volume up |
			menej | volume down |
			nalaď deväťdesiatšesť celých šesť | radio tune frequency=96.6 |
			ďalšiu | radio next |
			teplejšie | climate on; climate up |
			menej | climate down |
			pridaj | climate up |
			hlasnejšie | volume up |
			už stačí | ? |
			zrušiť | | Zrušené
			naviguj do Košíc | navigation go place=Košice |
			zruš | ? |`,
		"a refused number does not join the next": `
			zavolaj dvadsať | ? |
			vytoč stotri | ? | Mám vytočiť 1 0 3?`,
		"a sentence in pieces": `
			zapni | ? |
			klímu | climate on |
			otvor | ? |
			okno | window open |
			vytoč nula deväť nula päť | ? |
			jeden dva tri | ? |
			štyri päť šesť | ? | 0 9 0 5 1 2 3 4 5 6
			áno, vytoč | phone dial number=0905123456 |`,
		"a question about one of two commands keeps the other": `
			otvor okno a naviguj do Bystrice | ? |
			Banská | window open; navigation go place="Banská Bystrica" |
			zavri okno a nastav teplotu na 40 | ? | 16 až 30
			22 | window close; climate set temperature=22 |
			zavolaj mame a Petrovi | | po jednom`,
		"three tries": `
			bla bla | ? |
			bla bla | ? |
			bla bla | | Prepáčte`,
		"two commands, or none": `
			zavri okno a zapni klímu | window close; climate on |
			zavri okno a odomkni kufor | ? | Nerozumiem
			zapni rádio a zavolaj mame | ? |
			áno | radio on; phone call contact=mama |`,
		"negation is no correction": `
			otvor okno | window open |
			nie je mi zima | |
			nevolaj mame | |
			zamiešaj skladby | | nemá`,
		"a taught word": `
			kukadlo znamená strešné okno | ? |
			áno | | Zapamätané
			pohni s kukadlom | ? |
			otvor kukadlo | sunroof open |
			vypni znamená zapni | ? | Nerozumiem`,
	} {
		t.Run(name, func(t *testing.T) {
			d := simulated(t)
			for line := range strings.Lines(strings.TrimSpace(script)) {
				columns := strings.Split(line, "|")
				d.expect(typed(columns[0]), strings.TrimSpace(columns[1]), strings.TrimSpace(columns[2]))
			}
		})
	}
}

func TestConfidenceChoosesBetweenDoingAskingAndNeither(t *testing.T) {
	d := simulated(t)
	d.expect(heard(0.9, "zapni rádio"), "radio on", "")
	d.expect(heard(0.1, "vypni rádio"), "?", "Mysleli ste „vypni rádio“?")
	d.expect(heard(0.4, "áno"), "?", "Mysleli ste „vypni rádio“?")
	d.expect(heard(0.6, "áno"), "radio off", "")
	d.expect(heard(0.6, "zvýš hlasitosť", "zníž hlasitosť"), "?", "zvýš")
	d.expect(heard(0.6, "zvýš hlasitosť", "zníž hlasitosť"), "?", "zníž")
	d.expect(heard(0.4, "nie"), "?", "zníž")
	d.expect(heard(0.6, "áno"), "volume down", "")
	d.expect(heard(0.001, "otvor okno"), "?", "Nerozumiem")
	d.expect(heard(0.9, "zavolaj mame"), "?", "")
	d.expect(heard(0.6, "áno"), "?", "Mám zavolať mame?")
	d.expect(heard(0.9, "zavolaj"), "?", "")
	d.expect(typed("zrušiť"), "", "")
	d.expect(heard(0.1, "nevypínaj rádio"), "?", "Nerozumiem")
}

func TestARejectedGuessIsNeverOfferedAgain(t *testing.T) {
	d := simulated(t)
	d.expect(heard(0.9, "zavolaj Petrovi", "zavolaj mame"), "?", "Petrovi")
	d.expect(typed("nie"), "?", "mame")
	asked := d.expect(typed("nie"), "?", "Komu?")
	if !slices.Contains(asked.Expect, "martinovi") || slices.Contains(asked.Expect, "rádio") {
		t.Errorf("listens for %q", asked.Expect)
	}
	d.expect(heard(0.9, "Petrovi", "Martinovi"), "?", "Martinovi")
}

func TestQuestionsAndFollowUpsExpire(t *testing.T) {
	d := simulated(t)
	d.expect(typed("hlasnejšie"), "volume up", "")
	d.expect(typed("zavolaj mame"), "?", "")
	d.now += 60
	d.expect(typed("áno"), "", "")
	d.expect(typed("ešte"), "?", "Nerozumiem")
}

func TestOverheardSpeechOnlyFollowsUp(t *testing.T) {
	d := simulated(t)
	overheard := func(text string) dialog.Event {
		e := typed(text)
		e.Heard.Overheard = true
		return e
	}
	d.expect(typed("hlasnejšie"), "volume up", "")
	d.expect(overheard("ešte"), "volume up", "")
	for _, text := range []string{"otvor okno", "dnes je pekne", "áno"} {
		if got := d.expect(overheard(text), "", ""); got.Reply != "" {
			t.Errorf("%q got the reply %q", text, got.Reply)
		}
	}
}

func TestDoubtAsksAndNeverActs(t *testing.T) {
	d := simulated(t)
	doubt := dialog.Event{Doubt: "shake"}
	d.expect(doubt, "", "")
	d.expect(heard(0.9, "otvor okno vpredu", "otvor okno vzadu"), "window open zone=front", "")
	d.expect(doubt, "?", "Nie je to ono? Mysleli ste „otvor okno vzadu“?")
	d.expect(dialog.Event{Gesture: dialog.Nod}, "window close zone=front; window open zone=rear", "")
	d.expect(typed("zapni rádio"), "radio on", "")
	d.expect(doubt, "?", "Mám to vrátiť?")
	d.expect(dialog.Event{Gesture: dialog.Shake}, "", "")
	d.expect(doubt, "", "")
}

func TestANodNeverPlacesACall(t *testing.T) {
	d := simulated(t)
	d.expect(typed("zavolaj mame"), "?", "")
	d.expect(dialog.Event{Gesture: dialog.Nod}, "?", "„áno“")
}

func TestIrritationShortensPromptsAndConfirmsMore(t *testing.T) {
	d, irritated := simulated(t), true
	d.send(dialog.Event{Irritated: &irritated})
	d.expect(heard(0.5, "zapni rádio"), "?", "zapni rádio?")
}

func TestARealCarsStateAndFailures(t *testing.T) {
	d := newDrive(t, dialog.Options{})
	d.expect(typed("aká je hlasitosť"), "", "neviem")
	d.expect(typed("hlasnejšie o desať"), "volume up by=10", "")
	d.expect(typed("späť"), "volume down by=10", "")
	d.send(dialog.Event{State: map[string]any{"Vehicle.Powertrain.Range": 2000.0, "phone.ringing": false, "fan.level": 1.0}})
	d.expect(typed("aký mám dojazd"), "vehicle range", "2 kilometre")
	d.expect(typed("zdvihni to"), "", "Nikto nevolá")
	order := d.expect(typed("ventilátor naplno"), "fan set level=7", "").Orders[0]
	if got := order.VSS["Vehicle.Cabin.HVAC.Station.Row1.Driver.FanSpeed"]; got != 100.0 {
		t.Errorf("the fan's signal is %v", got)
	}
	d.expect(dialog.Event{Outcome: &dialog.Outcome{ID: order.ID}}, "", "Nepodarilo sa")
	d.expect(typed("na koľko je ventilátor"), "", "stupni 1")
}

func TestVerdictsLabelTheTurns(t *testing.T) {
	d := simulated(t)
	for _, text := range []string{"zapni rádio", "naviguj do Košíc", "nie, do Prešova", "otvor okno", "vráť to"} {
		d.send(typed(text))
	}
	var got []string
	for _, v := range d.verdicts {
		got = append(got, string(rune('0'+v.Turn))+" "+string(v.Kind)+" "+strings.Join(v.Words, " "))
	}
	if want := []string{"1 accepted zapni rádio", "2 corrected naviguj do prešova", "4 undone "}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestUndoingEverythingRestoresTheCar(t *testing.T) {
	sentences := []string{
		"je mi zima", "ochlaď vzadu o tri stupne", "teplotu u vodiča na 25", "otvor všetky okná", "zavri okno vpredu", "otvor šíber",
		"zapni rádio", "vypni rádio", "stíš to", "vypni zvuk", "hlasnejšie o deväťdesiat", "pridaj ventilátor", "vypni ventilátor", "rozsvieť",
		"zohrej sedadlá vzadu", "všetky sedadlá na trojku", "odmraz všetky sklá", "naviguj domov", "do Košíc", "nájdi benzínku", "pusti usb",
	}
	random := rand.New(rand.NewPCG(3, 4))
	for range 50 {
		d := simulated(t)
		start := d.State()
		var said []string
		for range 8 {
			said = append(said, sentences[random.IntN(len(sentences))])
			d.send(typed(said[len(said)-1]))
		}
		for range said {
			d.send(typed("vráť to"))
		}
		if !maps.Equal(d.State(), start) {
			t.Fatalf("after %q the car is\n%v, not\n%v", said, d.State(), start)
		}
	}
}

func FuzzConversation(f *testing.F) {
	f.Add("zavolaj\nnie\nmame\náno\nešte\nspäť")
	f.Add("do Bystrice\nnie\naj vzadu\nx znamená okno\náno")
	f.Fuzz(func(t *testing.T, script string) {
		d, asked := simulated(t), false
		for line := range strings.Lines(script) {
			effects := d.send(typed(line))
			for _, order := range effects.Orders {
				if (order.Action == "call" || order.Action == "dial" || order.Action == "send") && !asked {
					t.Fatalf("%v was not read back", order.Command)
				}
			}
			if asked = effects.Asking; effects.Reply == "" {
				t.Fatalf("no reply to %q", line)
			}
		}
	})
}

func TestALabelAnswersAChoiceBeforeItIsACommand(t *testing.T) {
	set, err := dictionaries.Load()
	if err != nil {
		t.Fatal(err)
	}
	lists := dictionaries.Lists{}
	lists.Add("contact", "Mama mobil", "Mama práca")
	g, err := grammars.Compile(set, lists, slovak.Language{})
	if err != nil {
		t.Fatal(err)
	}
	d := &drive{T: t, Manager: dialog.New(g, dialog.Options{Simulated: true})}
	d.expect(typed("zavolaj mame"), "?", "Mama mobil, alebo Mama práca")
	d.expect(typed("do práce"), "?", "Mám zavolať Mame do práce")
}

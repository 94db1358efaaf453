package record

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"povel"
)

func draw(t testing.TB, o povel.Options, speaker string, devices ...string) []Prompt {
	t.Helper()
	engine, err := povel.New(o)
	if err != nil {
		t.Fatal(err)
	}
	prompts, err := Prompts(engine.Grammar(), speaker, devices)
	if err != nil {
		t.Fatal(err)
	}
	return prompts
}

func texts(prompts []Prompt) (all []string) {
	for _, p := range prompts {
		all = append(all, p.Text)
	}
	return all
}

func TestPromptsAreSpreadAndGrammatical(t *testing.T) {
	o := povel.Options{Without: []string{"sunroof"}, Entries: map[string][]string{
		"contact": {"Zuzana Horská", "Pavol Čierny", "=1+1"}, "place": {"Piešťany"}, "station": {"Fun rádio", "Jemné"}}}
	prompts := draw(t, o, "eva")
	devices := map[string]int{}
	for _, p := range prompts[:60] {
		device := "none"
		if p.Commands != nil {
			device = p.Commands[0].Device
		}
		devices[device]++
	}
	if len(devices) != 15 || devices["none"] != 10 || devices["sunroof"] != 0 {
		t.Errorf("the first 60 are spread as %v", devices)
	}
	for _, p := range prompts {
		if strings.Contains(p.Text, "Piešťan") && p.Commands[0].Slots["place"] != "Piešťany" {
			t.Errorf("%q is labelled %v", p.Text, p.Commands)
		}
	}
	all := texts(prompts)
	for _, want := range []string{"vytoč Pavla Čierneho", "vytoč Zuzanu Horskú", "naviguj do Piešťan", "zapnite rádio", "neotváraj okno"} {
		if !slices.Contains(all, want) {
			t.Errorf("no prompt is %q", want)
		}
	}
	wrong := regexp.MustCompile(`(?m)^.*([0-9=]| s Zuzanou|Čiernemu, že jej|rádio Fun rádio| (dva|tri|štyri) stupňov|Petrovi).*$`)
	if found := wrong.FindAllString(strings.Join(all, "\n"), -1); found != nil {
		t.Errorf("prompted %q", found)
	}
	if len(slices.Compact(slices.Sorted(slices.Values(all)))) != len(all) {
		t.Error("a sentence comes twice")
	}
	if !slices.Equal(all, texts(draw(t, o, "Eva"))) || slices.Equal(all[:10], texts(draw(t, o, "jan"))[:10]) {
		t.Error("the sentences do not depend on the speaker alone")
	}
}

func TestPromptsForAnAddedDevice(t *testing.T) {
	prompts := draw(t, povel.Options{Dictionaries: []string{"../../examples/wheel_heating.yaml"}}, "eva", "wheel_heating")
	for _, p := range prompts {
		if p.Commands != nil && p.Commands[0].Device != "wheel_heating" {
			t.Errorf("%q is for another device", p.Text)
		}
	}
	if prompts[0].Commands == nil {
		t.Errorf("the prompts are %q", texts(prompts))
	}
}

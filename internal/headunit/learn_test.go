package headunit

import (
	"reflect"
	"testing"

	"povel/dialog"
)

func TestOnlyTurnsThatStandAreLearnt(t *testing.T) {
	u, err := New(Config{InStep: true, Sentences: [][]string{{"zapni", "rádio"}}})
	if err != nil {
		t.Fatal(err)
	}
	defer u.Close()
	for _, text := range []string{"otvor okno vpredu", "nie, vzadu", "zapni klímu", "vypni rádio", "vráť to", "vráť to"} {
		u.handle(dialog.Event{Heard: dialog.Typed(text)}, text)
	}
	want := [][]string{{"zapni", "rádio"}, {"otvor", "okno", "vzadu"}}
	if got := u.workshop.habits.Sentences; !reflect.DeepEqual(got, want) {
		t.Errorf("the recogniser was adapted to %q, want %q", got, want)
	}
}

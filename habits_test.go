package povel

import (
	"math"
	"slices"
	"testing"

	"povel/grammars"
)

// likelihood returns the log10 probability of a sentence, with its words within their classes.
func likelihood(t *testing.T, e *Engine, text string) (log10 float64) {
	t.Helper()
	task, err := e.task()
	if err != nil {
		t.Fatal(err)
	}
	lexicon, model := task.lexicon, task.model
	state := model.Start()
	for _, token := range e.Grammar().Classify(grammars.Split(text)) {
		class, _ := model.Word(token.Class)
		score, next := model.Score(state, class)
		log10, state = log10+float64(score), next
		for _, entry := range lexicon {
			if entry.Class == token.Class && entry.Text == token.Text {
				log10 += float64(entry.LogProb)
				break
			}
		}
	}
	return log10 + float64(model.Finish(state))
}

func TestHabitsRaiseWhatIsSaidAndSpareTheRest(t *testing.T) {
	fresh, err := New(Options{Entries: map[string][]string{"place": {"Žilina", "Košice", "Nitra", "Trnava"}}})
	if err != nil {
		t.Fatal(err)
	}
	const habit, rare = "naviguj do žiliny", "naviguj do nitry"
	said := slices.Repeat([][]string{grammars.Split(habit), grammars.Split("naviguj do neznáma")}, 500)
	adapted := fresh.Adapted(Habits{Sentences: said})
	if gain := likelihood(t, adapted, habit) - likelihood(t, fresh, habit); gain < 1 {
		t.Errorf("the habit is only 10^%.1f times as likely", gain)
	}
	for _, text := range []string{rare, "zapni rádio"} {
		halvings := 2*len(grammars.Split(text)) + 1
		if loss := likelihood(t, fresh, text) - likelihood(t, adapted, text); loss > float64(halvings)*math.Log10(2) {
			t.Errorf("%q is 10^%.1f times less likely", text, loss)
		}
	}
}

func TestAMergeChangesOnlyWhatFollowsTheDriversOwnWords(t *testing.T) {
	const habit, other = "otvor šíber", "zapni rádio"
	loss := map[bool]float64{}
	for _, merge := range []bool{false, true} {
		fresh, err := New(Options{Merge: merge})
		if err != nil {
			t.Fatal(err)
		}
		adapted := fresh.Adapted(Habits{Sentences: slices.Repeat([][]string{grammars.Split(habit)}, 100)})
		if gain := likelihood(t, adapted, habit) - likelihood(t, fresh, habit); gain < 1 {
			t.Errorf("merge %v: the habit is only 10^%.1f times as likely", merge, gain)
		}
		loss[merge] = likelihood(t, fresh, other) - likelihood(t, adapted, other)
	}
	if loss[true] >= loss[false] {
		t.Errorf("another command loses 10^%.2f by merge and 10^%.2f by interpolation", loss[true], loss[false])
	}
}

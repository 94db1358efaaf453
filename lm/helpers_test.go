package lm

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

// randomText returns sentences in which some words are far commoner than others, and depend on the word before.
func randomText(seed uint64, sentences, words int) [][]string {
	random := rand.New(rand.NewPCG(seed, 1))
	zipf := rand.NewZipf(random, 1.3, 2, uint64(words-1))
	text := make([][]string, sentences)
	for i := range text {
		word := 0
		for range 1 + random.IntN(9) {
			word = (word*random.IntN(2) + int(zipf.Uint64())) % words
			text[i] = append(text[i], fmt.Sprint(strings.Repeat("ž", word%9), "w", word))
		}
	}
	return text
}

func joinLines(sentences [][]string) string {
	var text strings.Builder
	for _, sentence := range sentences {
		text.WriteString(strings.Join(sentence, " ") + "\n")
	}
	return text.String()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func mustTrain(tb testing.TB, c *Corpus, o Options) *Model {
	tb.Helper()
	m, _, err := Train(c, o)
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

func arpaOf(tb testing.TB, m *Model) string {
	tb.Helper()
	var text bytes.Buffer
	if err := m.WriteARPA(&text); err != nil {
		tb.Fatal(err)
	}
	return text.String()
}

func fromARPA(tb testing.TB, text string) *Model {
	tb.Helper()
	m, err := ReadARPA(strings.NewReader(text), "m.arpa")
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

// scoreOf returns the score of the last word after the others, which begin a sentence.
func scoreOf(m *Model, words ...string) float64 {
	var score float32
	state := m.Start()
	for _, word := range words {
		id, ok := m.Word(word)
		if !ok {
			id, _ = m.UnknownWord()
		}
		score, state = m.Score(state, id)
	}
	return float64(score)
}

func sentenceScore(m *Model, words ...string) float64 {
	total := scoreOf(m, append(words[:len(words):len(words)], SentenceEnd)...)
	for i := range words {
		total += scoreOf(m, words[:i+1]...)
	}
	return total
}

func near(a, b, tolerance float64) bool { return math.Abs(a-b) <= tolerance }

// checkSums scores every word in every state that a sentence can reach.
func checkSums(t *testing.T, m *Model) {
	t.Helper()
	seen := map[State]bool{0: true, m.Start(): true}
	for queue := []State{0, m.Start()}; len(queue) > 0; queue = queue[1:] {
		sum := 0.0
		for word := range WordID(m.NumWords()) {
			score, next := m.Score(queue[0], word)
			sum += math.Pow(10, float64(score))
			if !seen[next] && score > Never/2 {
				seen[next], queue = true, append(queue, next)
			}
		}
		if s := queue[0]; !near(sum, 1, 1e-4) {
			t.Fatalf("context %d of order %d sums to %v", s.index(), s.order(), sum)
		}
	}
}

package lm

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzip"

	"povel/internal/atomicfile"
)

// Save writes the model to an ARPA file, compressed if the name ends in ".gz".
func (m *Model) Save(path string) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		if !strings.HasSuffix(strings.ToLower(path), ".gz") {
			return m.WriteARPA(w)
		}
		zipped := gzip.NewWriter(w)
		if err := m.WriteARPA(zipped); err != nil {
			return err
		}
		return zipped.Close()
	})
}

// WriteARPA writes the model with six decimals. The n-grams are sorted by the
// places of their words among the unigrams, as Julius and IRSTLM require.
func (m *Model) WriteARPA(w io.Writer) error {
	header := "\\data\\\n"
	for order := 1; order <= m.Order(); order++ {
		header += fmt.Sprintf("ngram %d=%d\n", order, m.Count(order))
	}
	for order := 1; order <= m.Order(); order++ {
		if _, err := fmt.Fprintf(w, "%s\n\\%d-grams:\n", header, order); err != nil {
			return err
		}
		if err := m.writeLevel(w, order); err != nil {
			return err
		}
		header = ""
	}
	_, err := io.WriteString(w, "\n\\end\\\n")
	return err
}

func (m *Model) writeLevel(w io.Writer, order int) error {
	type job struct {
		from, to uint32
		text     []byte
	}
	next, size := uint32(0), uint32(m.Count(order))
	return inOrder(func(j *job) (bool, error) {
		j.from, j.to = next, min(next+grain, size)
		next = j.to
		return j.from < j.to, nil
	}, func(j *job) error {
		j.text = m.appendNGrams(j.text[:0], order, j.from, j.to)
		return nil
	}, func(j *job) error {
		_, err := w.Write(j.text)
		return err
	})
}

func (m *Model) appendNGrams(text []byte, order int, from, to uint32) []byte {
	l, texts, starts := &m.levels[order], m.vocab.texts.String(), m.vocab.starts
	m.eachNGram(order, from, to, func(i uint32, words []WordID) {
		text = append(appendScore(text, l.prob[i]), '\t')
		for _, word := range words {
			text = append(text, texts[starts[word]:starts[word+1]]...)
		}
		if m.isContext(stateOf(order, i)) {
			text[len(text)-1] = '\t'
			text = append(appendScore(text, l.backoff[i]), ' ')
		}
		text[len(text)-1] = '\n'
	})
	return text
}

// appendScore is strconv.AppendFloat with six decimals, several times faster for the usual scores.
func appendScore(text []byte, score float32) []byte {
	if !(score < 0 && score > -9.9) {
		return strconv.AppendFloat(text, float64(score), 'f', 6, 32)
	}
	n := uint32(0.5 - float64(score)*1e6)
	high, low := n/1000%1000, n%1000
	return append(text, '-', byte('0'+n/1e6), '.',
		byte('0'+high/100), byte('0'+high/10%10), byte('0'+high%10),
		byte('0'+low/100), byte('0'+low/10%10), byte('0'+low%10))
}

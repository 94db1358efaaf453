package lm

import (
	"fmt"
	"io"
	"slices"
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

// A writeJob turns some n-grams of one order into lines.
type writeJob struct {
	from, to uint32
	last     [][2]int // where the last word of each is in the vocabulary's texts
	text     []byte
}

func (m *Model) writeLevel(w io.Writer, order int) error {
	next, size := uint32(0), uint32(m.Count(order))
	return inOrder(func(j *writeJob) (bool, error) {
		j.from, j.to = next, min(next+grain, size)
		next = j.to
		return j.from < j.to, nil
	}, func(j *writeJob) error {
		j.format(m, order)
		return nil
	}, func(j *writeJob) error {
		_, err := w.Write(j.text)
		return err
	})
}

func (j *writeJob) format(m *Model, order int) {
	l, text, texts, starts := &m.levels[order], j.text[:0], m.vocab.texts.String(), m.vocab.starts
	// Looking all last words up first lets their cache misses overlap.
	j.last = j.last[:0]
	for _, word := range l.word[j.from:j.to] {
		j.last = append(j.last, [2]int(starts[word:]))
	}
	var context []byte
	contexts, end := m.levels[order-1].first, j.from
	after, _ := slices.BinarySearch(contexts, j.from+1)
	before, _ := slices.BinarySearch(contexts, j.to)
	write := func(c uint32, words []WordID) {
		context = append(context[:0], '\t')
		for _, word := range words {
			context = appendWord(context, texts, starts[word], starts[word+1])
		}
		for ; end < min(j.to, contexts[c+1]); end++ {
			last := j.last[end-j.from]
			text = appendWord(append(appendScore(text, l.prob[end]), context...), texts, last[0], last[1])
			if m.isContext(stateOf(order, end)) {
				text[len(text)-1] = '\t'
				text = append(appendScore(text, l.backoff[end]), ' ')
			}
			text[len(text)-1] = '\n'
		}
	}
	if order == 1 {
		write(0, nil)
	} else {
		m.eachNGram(order-1, uint32(after-1), uint32(before), write)
	}
	j.text = text
}

// appendWord appends texts[from:to]. It copies most words as 16 bytes, which takes no call.
func appendWord(dst []byte, texts string, from, to int) []byte {
	const most = 16
	if n := len(dst); to-from <= most && from+most <= len(texts) && n+most <= cap(dst) {
		copy(dst[n:n+most], texts[from:][:most])
		return dst[:n+to-from]
	}
	return append(dst, texts[from:to]...)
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

package lm

// union returns a model that has the words and n-grams of both parts, and no scores.
// The words of the first keep their ids, so only the second, which is usually small, is sorted anew.
func union(first, second *Model) (*Model, error) {
	vocab := newVocabulary()
	first.addWordsTo(vocab)
	second, err := second.renumbered(vocab)
	if err != nil {
		return nil, err
	}
	parts, m := [2]*Model{first, second}, newModel(vocab, max(first.Order(), second.Order()))
	origins := make([][2]uint32, vocab.size())
	for id := range origins {
		if origins[id] = [2]uint32{uint32(id), uint32(id)}; id >= first.NumWords() {
			origins[id][0] = absent
		}
	}
	for order := 1; order <= m.Order(); order++ {
		l := &m.levels[order]
		if len(l.word) > maxNGrams {
			return nil, errTooMany(order)
		}
		l.prob = make([]float32, len(l.word))
		if order < m.Order() {
			l.backoff = make([]float32, len(l.word))
			origins = m.mergeLevel(order+1, parts, origins)
		}
		m.link(order)
	}
	return m, nil
}

// addWordsTo returns the id that each word has in vocab, where the unknown word is spelled as Unknown.
func (m *Model) addWordsTo(vocab *vocabulary) []WordID {
	ids, unknown := make([]WordID, m.NumWords()), m.vocab.unknown()
	for i := range ids {
		text := m.Text(WordID(i))
		if WordID(i) == unknown {
			text = Unknown
		}
		ids[i] = vocab.add([]byte(text))
	}
	return ids
}

// renumbered adds the model's words to vocab, and returns its n-grams in those ids, without scores.
func (m *Model) renumbered(vocab *vocabulary) (*Model, error) {
	ids, b := m.addWordsTo(vocab), NewBuilder(m.Order())
	b.vocab, b.batches[1] = vocab, []*batch{{prob: make([]float32, vocab.size()), backoff: make([]float32, vocab.size())}}
	for order := 2; order <= m.Order(); order++ {
		m.eachNGram(order, 0, uint32(m.Count(order)), func(_ uint32, words []WordID) {
			var renamed [MaxOrder]WordID
			for i, word := range words {
				renamed[i] = ids[word]
			}
			b.add(renamed[:order], 0, 0)
		})
	}
	return b.Build()
}

// mergeLevel lists the n-grams of an order that either part has. Given the index
// that each context has in the parts, or absent, it returns the same for the new n-grams.
func (m *Model) mergeLevel(order int, parts [2]*Model, contexts [][2]uint32) (origins [][2]uint32) {
	var lists [2][]WordID
	for k, part := range parts {
		if order <= part.Order() {
			lists[k] = part.levels[order].word
		}
	}
	words, first := make([]WordID, 0, len(lists[0])+len(lists[1])), make([]uint32, len(contexts)+1)
	if order < m.Order() {
		origins = make([][2]uint32, 0, cap(words))
	}
	for c, context := range contexts {
		var at, end [2]uint32
		for k, index := range context {
			if index != absent && len(lists[k]) > 0 {
				starts := parts[k].levels[order-1].first
				at[k], end[k] = starts[index], starts[index+1]
			}
		}
		for at != end {
			next, origin := [2]WordID{noWord, noWord}, [2]uint32{absent, absent}
			for k := range next {
				if at[k] < end[k] {
					next[k] = lists[k][at[k]]
				}
			}
			word := min(next[0], next[1])
			for k := range next {
				if next[k] == word {
					origin[k], at[k] = at[k], at[k]+1
				}
			}
			if words = append(words, word); origins != nil {
				origins = append(origins, origin)
			}
		}
		first[c+1] = uint32(len(words))
	}
	m.levels[order].word, m.levels[order-1].first = words, first
	return origins
}

package lm

// A counter finds the n-grams of a corpus in sorted order, one order at a time
// and without comparing any. Given the places of the k-grams, sorted, a stable
// counting sort by the word before each place gives those of the (k+1)-grams.
type counter struct {
	*Corpus
	model  *Model
	suffix [][]uint32 // by order: the index of each n-gram without its first word

	// Of the order last counted:
	places  []uint32 // where each n-gram starts, n-gram by n-gram
	occurs  []uint32 // how many places each n-gram has
	byFirst []uint32 // the n-grams that start with word w are byFirst[w]:byFirst[w+1]
}

// countNGrams returns a model that has counts in the place of its scores, and each n-gram's suffix.
func countNGrams(c *Corpus, order int) (*Model, [][]uint32, error) {
	n := counter{Corpus: c, model: newModel(c.vocab, order), suffix: make([][]uint32, order+1)}
	n.countWords()
	for k := 2; k <= order; k++ {
		if err := n.extend(k); err != nil {
			return nil, nil, err
		}
	}
	return n.model, n.suffix, nil
}

func (n *counter) countWords() {
	size := n.vocab.size()
	n.occurs, n.byFirst, n.suffix[1] = make([]uint32, size), make([]uint32, size+1), make([]uint32, size)
	for _, word := range n.tokens[1:] {
		n.occurs[word]++
	}
	next := make([]uint32, size+1)
	for word, occurs := range n.occurs {
		next[word+1] = next[word] + occurs
		n.byFirst[word+1] = uint32(word + 1)
	}
	n.places = make([]uint32, len(n.tokens)-1)
	for i, word := range n.tokens[1:] {
		n.places[next[word]] = uint32(i + 1)
		next[word]++
	}
	n.model.levels[1].prob = n.counts()
	n.model.levels[1].prob[startID] = 0
}

// A bucket gathers the n-grams that start with one word.
type bucket struct {
	seen   uint32 // one more than the suffix last met
	ngrams uint32 // first how many, then where the next one goes
	places uint32 // likewise
}

// extend counts the n-grams of an order from those of the order below.
func (n *counter) extend(order int) error {
	last := order == n.model.Order() && n.weights == nil
	before := n.wordsBefore(last)
	buckets := n.sizeBuckets(before)
	byFirst := make([]uint32, len(buckets)+1)
	var total uint32
	for word, b := range buckets {
		buckets[word] = bucket{0, byFirst[word], total}
		byFirst[word+1] = byFirst[word] + b.ngrams
		total += b.places
	}
	size := byFirst[len(buckets)]
	if size > maxNGrams {
		return errTooMany(order)
	}
	var places []uint32
	if !last {
		places = make([]uint32, total)
	}
	suffix, occurs := make([]uint32, size), make([]uint32, size)
	n.eachPlace(func(from int, ngrams []uint32) {
		for i, word := range before[from:][:len(ngrams)] {
			b := &buckets[word]
			b.ngrams += uint32(count(b.seen != ngrams[i]+1))
			b.seen = ngrams[i] + 1
			suffix[b.ngrams-1] = ngrams[i]
			occurs[b.ngrams-1]++
			if places != nil {
				places[b.places] = n.places[from+i] - 1
				b.places++
			}
		}
	})
	n.suffix[order], n.places, n.occurs = suffix, places, occurs
	n.model.levels[order].prob = n.counts()
	n.attach(order, byFirst)
	return nil
}

// wordsBefore returns the word before each place. In a loop of their own, the cache misses overlap.
// It takes the memory of the places if no later order needs them.
func (n *counter) wordsBefore(last bool) []uint32 {
	before := n.places
	if !last {
		before = make([]uint32, len(n.places))
	}
	for i, place := range n.places {
		before[i] = uint32(n.tokens[place-1])
	}
	return before
}

func (n *counter) sizeBuckets(before []uint32) []bucket {
	buckets := make([]bucket, n.vocab.size())
	n.eachPlace(func(from int, ngrams []uint32) {
		for i, word := range before[from:][:len(ngrams)] {
			b := &buckets[word]
			b.ngrams += uint32(count(b.seen != ngrams[i]+1))
			b.seen = ngrams[i] + 1
			b.places++
		}
	})
	return buckets
}

// eachPlace visits, in groups, the places of the last counted n-grams that do not
// start a sentence: where the group begins among all places, and the index of the n-gram at each.
func (n *counter) eachPlace(visit func(from int, ngrams []uint32)) {
	const group, step = 512, 4
	var ngrams [group + step]uint32
	from, size := 0, 0
	flush := func() {
		visit(from, ngrams[:size])
		from, size = from+size, 0
	}
	for ngram, occurs := range n.occurs {
		i := uint32(ngram)
		if i >= n.byFirst[startID] && i < n.byFirst[startID+1] {
			flush()
			from += int(occurs)
			continue
		}
		// Most n-grams occur a few times, so a fixed step is written and the surplus overwritten.
		for left := int(occurs); left > 0; left -= step {
			*(*[step]uint32)(ngrams[size:]) = [step]uint32{i, i, i, i}
			if size += min(left, step); size >= group {
				flush()
			}
		}
	}
	flush()
}

// counts returns the weighted counts of the order last counted.
func (n *counter) counts() []float32 {
	counts := make([]float32, len(n.occurs))
	places := n.places
	for i, occurs := range n.occurs {
		sum := float64(occurs)
		if n.weights != nil {
			sum = 0
			for _, place := range places[:occurs] {
				sum += float64(n.weights[place])
			}
			places = places[occurs:]
		}
		counts[i] = float32(sum)
	}
	return counts
}

// attach makes the n-grams of an order the continuations of the level below.
// Among n-grams with one first word, those that continue a context are the ones
// whose suffix continues the context's suffix.
func (n *counter) attach(order int, byFirst []uint32) {
	levels, suffix := n.model.levels, n.suffix[order]
	words, first := make([]WordID, len(suffix)), make([]uint32, n.model.Count(order-1)+1)
	inParallel(len(suffix), func(from, to int) {
		for i := from; i < to; i++ {
			words[i] = levels[order-1].word[suffix[i]]
		}
	})
	contextSuffix, suffixFirst := n.suffix[order-1], levels[order-2].first
	inParallel(n.vocab.size(), func(from, to int) {
		for word := from; word < to; word++ {
			next := byFirst[word]
			for context := n.byFirst[word]; context < n.byFirst[word+1]; context++ {
				end := suffixFirst[contextSuffix[context]+1]
				for next < byFirst[word+1] && suffix[next] < end {
					next++
				}
				first[context+1] = next
			}
		}
	})
	levels[order].word, levels[order-1].first, n.byFirst = words, first, byFirst
}

// count compiles to an instruction that does not branch.
func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

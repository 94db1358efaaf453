package slovak

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"povel/internal/language"
)

// Limits on a digit string; the longest phone number has 15 digits.
const (
	maxDigitWords    = 64
	maxDigitReadings = 32
)

// A digitGroup is digits said in one go, and how many words that takes.
type digitGroup struct {
	digits string
	words  int
	extra  int // cost above that of a plain group
}

// groupCost outweighs all departures of a reading from the written hundreds.
const groupCost = maxDigitWords

// ReadDigits reads the longest digit string that words begin with. Readings
// with fewer groups come first: "štyristo päťdesiat šesť" is 456 before 400506.
// Among equals, those come first that keep to the hundreds as they are written.
func (Language) ReadDigits(words []string) (length int, readings []string) {
	words = words[:min(len(words), maxDigitWords)]
	start, sign := 0, ""
	if len(words) > 0 && among(words[0], "plus", "+") {
		start, sign = 1, "+"
	}
	if digitGroups(words[start:], start == 0) == nil { // as at most words
		return 0, nil
	}
	type reading struct {
		digits string
		cost   int
	}
	upTo := make([][]reading, len(words)+1) // the readings of the first so many words
	upTo[start] = []reading{{digits: sign}}
	for at := start; at <= len(words); at++ {
		if upTo[at] == nil {
			continue
		}
		slices.SortStableFunc(upTo[at], func(a, b reading) int { return cmp.Compare(a.cost, b.cost) })
		length, upTo[at] = at, upTo[at][:min(len(upTo[at]), maxDigitReadings)]
		for _, group := range digitGroups(words[at:], at == 0) {
			for _, r := range upTo[at] {
				upTo[at+group.words] = append(upTo[at+group.words], reading{r.digits + group.digits, r.cost + groupCost + group.extra})
			}
		}
	}
	for _, r := range upTo[length] {
		if !slices.Contains(readings, r.digits) {
			readings = append(readings, r.digits)
		}
	}
	return length, readings
}

// digitGroups returns the groups that words can begin with.
func digitGroups(words []string, maySign bool) (groups []digitGroup) {
	if len(words) == 0 {
		return nil
	}

	if word := words[0]; isDigit(first(word)) || maySign && first(word) == '+' {
		figure := strings.ReplaceAll(strings.ReplaceAll(word, "-", ""), "/", "")
		if allDigits(strings.TrimPrefix(figure, "+")) {
			return []digitGroup{{digits: figure, words: 1}}
		}
		return nil
	}
	if group, ok := repeatedDigit(words); ok {
		return []digitGroup{group}
	}
	for i, whole := range readSpelled(words) {
		if whole.kind != ordinal {
			group := digitGroup{digits: strconv.Itoa(whole.value()), words: i + 1}
			if i > 0 && beginsWith(words[1], "sto") {
				group.extra = 1 // "päť sto…" taken as 500
			}
			groups = append(append(groups, group), borrowingGroups(whole, group, words[i+1:])...)
		}
	}
	return groups
}

// borrowingGroups reads "deväťsto päťstodvadsaťtri" as 905 123, which sounds
// the same. It returns both groups as one that costs as much as two.
func borrowingGroups(before tally, group digitGroup, rest []string) (groups []digitGroup) {
	if len(rest) == 0 {
		return nil
	}
	unit, after, found := strings.Cut(language.Fold(rest[0]), "sto")
	longer, ok := before.addWord(unit)
	if !found || !ok || longer.kind != cardinal {
		return nil
	}
	for i, whole := range readSpelled(append([]string{"sto" + after}, rest[1:]...)) {
		digits := strconv.Itoa(longer.value()) + strconv.Itoa(whole.value())
		groups = append(groups, digitGroup{digits, group.words + i + 1, group.extra + groupCost + 1})
	}
	return groups
}

// repeatedDigit reads "dve nuly", "tri päťky" and "dvakrát päť".
func repeatedDigit(words []string) (digitGroup, bool) {
	if len(words) < 2 {
		return digitGroup{}, false
	}
	countWord, times := strings.CutSuffix(language.Fold(words[0]), "krat")
	taken := 2
	if len(words) > 2 && language.Fold(words[1]) == "krat" {
		times, taken = true, 3
	}
	count, digit := readSpelled([]string{countWord}), readSpelled(words[taken-1:taken])
	if count == nil || digit == nil || count[0].kind != cardinal || count[0].value() < 2 || count[0].value() > 9 {
		return digitGroup{}, false
	}
	plural := digit[0].kind == numberNoun && endsIn(words[1], "y", "l")
	return digitGroup{digits: strings.Repeat(strconv.Itoa(digit[0].value()), count[0].value()), words: taken}, times || plural
}

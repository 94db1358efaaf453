package slovak

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"povel/internal/language"
)

// ReadNumbers returns every number that words can begin with, longest first.
func (Language) ReadNumbers(words []string) []language.Number {
	if len(words) == 0 {
		return nil
	}
	signWords, negative := 0, false
	if among(words[0], "mínus", "minus", "-", "−") {
		words, signWords, negative = words[1:], 1, true
	} else if unsigned := strings.TrimLeft(words[0], "-−"); unsigned != words[0] && isDigit(first(unsigned)) {
		words, negative = append([]string{unsigned}, words[1:]...), true
	}
	numbers := readUnsigned(words)
	for i := range numbers {
		numbers[i].Length += signWords
		if negative && numbers[i].Value != 0 {
			numbers[i].Value = -numbers[i].Value
		}
	}
	slices.SortStableFunc(numbers, func(a, b language.Number) int { return b.Length - a.Length })
	return numbers
}

func readUnsigned(words []string) (numbers []language.Number) {
	if len(words) == 0 {
		return nil
	}
	switch word := words[0]; {
	case word == "pol":
		return []language.Number{{Value: 0.5, Length: 1}}
	case word == "poldruha":
		return []language.Number{{Value: 1.5, Length: 1}}
	case isDigit(first(word)):
		return readFigure(words)
	}
	wholes := readSpelled(words)
	for i, whole := range wholes {
		numbers = append(numbers, language.Number{Value: float64(whole.value()), Length: i + 1, Ordinal: whole.kind == ordinal})
	}
	// Only the longest whole takes a fraction: "tridsať päť" is never 30.5.
	if n := len(wholes); n > 0 && wholes[n-1].kind != ordinal {
		numbers = append(numbers, withFraction(wholes[n-1].value(), n, words[n:])...)
	}
	return numbers
}

// readFigure reads 12, 104,8, 104.8 or the ordinal 3. as the first word.
func readFigure(words []string) []language.Number {
	digits, fraction, dotted := strings.Cut(strings.Replace(words[0], ",", ".", 1), ".")
	if !allDigits(digits) || fraction != "" && !allDigits(fraction) {
		return nil
	}
	// A figure too large to hold exactly stays a number, so that it is out of range and not unknown.
	value, err := strconv.ParseFloat(digits+"."+fraction, 64)
	if err != nil {
		return nil
	}
	numbers := []language.Number{{Value: value, Length: 1, Ordinal: endsIn(words[0], ".")}}
	if dotted || value > maxNumber {
		return numbers
	}
	return append(numbers, withFraction(int(value), 1, words[1:])...)
}

// withFraction returns the readings in which the words after a whole number give its fraction.
func withFraction(whole, length int, rest []string) (numbers []language.Number) {
	add := func(digits string, words int) {
		if value, err := strconv.ParseFloat(strconv.Itoa(whole)+"."+digits, 64); err == nil {
			numbers = append(numbers, language.Number{Value: value, Length: length + words})
		}
	}
	switch {
	case len(rest) == 0:
	case rest[0] == "apol":
		add("5", 1)
	case len(rest) > 1 && rest[0] == "a" && rest[1] == "pol":
		add("5", 2)
	case among(fold(rest[0]), "cela", "cele", "celych", "celu", "ciarka", "bodka"):
		const mostWords = 4
		for n := 1; n <= mostWords && n < len(rest); n++ {
			if taken, readings := (Language{}).ReadDigits(rest[1 : 1+n]); taken == n {
				add(readings[0], 1+n)
			}
		}
	case whole >= 10: // sto štyri osem
		if taken, readings := (Language{}).ReadDigits(rest[:1]); taken == 1 && len(readings[0]) == 1 {
			add(readings[0], 1)
		}
	}
	return numbers
}

func allDigits(word string) bool {
	return word != "" && !strings.ContainsFunc(word, func(r rune) bool { return !isDigit(r) })
}

// Limits on a digit string; the longest phone number has 15 digits.
const (
	maxDigitWords    = 64
	maxDigitReadings = 32
)

// A digitGroup is digits said in one go, and how many words that takes.
type digitGroup struct {
	digits string
	words  int
}

// ReadDigits reads the longest digit string that words begin with. Readings
// with fewer groups come first: "štyristo päťdesiat šesť" is 456 before 400506.
func (Language) ReadDigits(words []string) (length int, readings []string) {
	words = words[:min(len(words), maxDigitWords)]
	start, sign := 0, ""
	if len(words) > 0 && among(words[0], "plus", "+") {
		start, sign = 1, "+"
	}
	type reading struct {
		digits string
		groups int
	}
	upTo := make([][]reading, len(words)+1) // the readings of the first so many words
	upTo[start] = []reading{{digits: sign}}
	for at := start; at <= len(words); at++ {
		if upTo[at] == nil {
			continue
		}
		slices.SortStableFunc(upTo[at], func(a, b reading) int { return cmp.Compare(a.groups, b.groups) })
		length, upTo[at] = at, upTo[at][:min(len(upTo[at]), maxDigitReadings)]
		for _, group := range digitGroups(words[at:], at == 0) {
			for _, r := range upTo[at] {
				upTo[at+group.words] = append(upTo[at+group.words], reading{r.digits + group.digits, r.groups + 1})
			}
		}
	}
	if length == start {
		return 0, nil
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
			return []digitGroup{{figure, 1}}
		}
		return nil
	}
	if group, ok := repeatedDigit(words); ok {
		return []digitGroup{group}
	}
	for i, whole := range readSpelled(words) {
		if whole.kind != ordinal {
			groups = append(groups, digitGroup{strconv.Itoa(whole.value()), i + 1})
		}
	}
	return groups
}

// repeatedDigit reads "dve nuly", "tri päťky" and "dvakrát päť".
func repeatedDigit(words []string) (digitGroup, bool) {
	if len(words) < 2 {
		return digitGroup{}, false
	}
	countWord, times := strings.CutSuffix(fold(words[0]), "krat")
	taken := 2
	if len(words) > 2 && fold(words[1]) == "krat" {
		times, taken = true, 3
	}
	count, digit := readSpelled([]string{countWord}), readSpelled(words[taken-1:taken])
	if count == nil || digit == nil || count[0].kind != cardinal || count[0].value() < 2 || count[0].value() > 9 {
		return digitGroup{}, false
	}
	plural := digit[0].kind == numberNoun && endsIn(words[1], "y", "l")
	return digitGroup{strings.Repeat(strconv.Itoa(digit[0].value()), count[0].value()), taken}, times || plural
}

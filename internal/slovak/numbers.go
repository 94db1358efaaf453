package slovak

import (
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
	case among(language.Fold(rest[0]), "cela", "cele", "celych", "celu", "ciarka", "bodka"):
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

package listed

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"povel/internal/language"
)

// Numerals build numbers from words as English does: the larger part first, and
// a count before 100 and 1000. A number that is said otherwise has its own word.
// The zero value knows figures alone.
type Numerals struct {
	words  map[int][]string
	values map[string]int

	Minus, Point, And []string // "and" may follow 100 and 1000
}

// MaxNumeral is the largest number that is built from words.
const MaxNumeral = 999_999

// Add gives a whole number, from 0 to MaxNumeral, its words, the usual first.
func (n *Numerals) Add(value int, words ...string) {
	if n.words == nil {
		n.words, n.values = map[int][]string{}, map[string]int{}
	}
	for _, word := range words {
		n.words[value], n.values[word] = append(n.words[value], word), value
	}
}

func figure(word string) (float64, bool) {
	if digits := strings.TrimLeft(word, "+-"); digits == "" || digits[0] < '0' || digits[0] > '9' {
		return 0, false
	}
	value, err := strconv.ParseFloat(strings.Replace(word, ",", ".", 1), 64)
	return value, err == nil
}

// ReadNumbers implements language.Language.
func (n *Numerals) ReadNumbers(words []string) []language.Number {
	sign, start := 1.0, 0
	if len(words) > 0 && slices.Contains(n.Minus, words[0]) {
		sign, start = -1, 1
	}
	numbers := n.readWhole(words[start:])
	if len(numbers) > 0 {
		numbers = append(numbers, n.readDecimals(numbers[len(numbers)-1], words[start:])...)
	}
	for i := range numbers {
		numbers[i].Value *= sign
		numbers[i].Length += start
	}
	slices.Reverse(numbers)
	return numbers
}

// readWhole returns the numbers that words begin with, shortest first.
func (n *Numerals) readWhole(words []string) (numbers []language.Number) {
	thousands, rest, room := 0, 0, math.MaxInt // a word that adds must be below room
	for i, word := range words {
		if value, ok := figure(word); ok && i == 0 {
			return []language.Number{{Value: value, Length: 1}}
		}
		value, ok := n.values[word]
		switch {
		case !ok && i > 0 && room >= 100 && slices.Contains(n.And, word) && !slices.Contains(n.And, words[i-1]):
			continue
		case !ok, value == 0 && i > 0:
			return numbers
		case value == 1000 && thousands == 0 && (i == 0 || rest > 0 && rest < 1000):
			thousands, rest, room = 1000*max(rest, 1), 0, 1000
		case value == 100 && rest > 0 && rest < 10:
			rest, room = 100*rest, 100
		case value < room:
			rest, room = rest+value, roomAfter(value)
		default:
			return numbers
		}
		numbers = append(numbers, language.Number{Value: float64(thousands + rest), Length: i + 1})
	}
	return numbers
}

// roomAfter is the bound of what may be added to a word: 10 after twenty, 100 after two hundred.
func roomAfter(value int) int {
	room := 1
	for value >= 20 && value%(10*room) == 0 {
		room *= 10
	}
	return room
}

func (n *Numerals) readDecimals(whole language.Number, words []string) (numbers []language.Number) {
	if whole.Length == len(words) || !slices.Contains(n.Point, words[whole.Length]) {
		return nil
	}
	text := strconv.FormatFloat(whole.Value, 'f', 0, 64) + "."
	for i := whole.Length + 1; i < len(words); i++ {
		digit, ok := n.values[words[i]]
		if !ok || digit > 9 {
			break
		}
		text += strconv.Itoa(digit)
		value, _ := figure(text)
		numbers = append(numbers, language.Number{Value: value, Length: i + 1})
	}
	return numbers
}

// ReadDigits implements language.Language. Each longest number gives its digits.
func (n *Numerals) ReadDigits(words []string) (length int, readings []string) {
	var digits strings.Builder
	for length < len(words) {
		if word := words[length]; strings.Trim(word, "0123456789") == "" {
			digits.WriteString(word)
			length++
		} else if _, spelled := n.values[word]; spelled {
			numbers := n.readWhole(words[length:])
			digits.WriteString(strconv.Itoa(int(numbers[len(numbers)-1].Value)))
			length += numbers[len(numbers)-1].Length
		} else {
			break
		}
	}
	if length == 0 {
		return 0, nil
	}
	return length, []string{digits.String()}
}

// SayNumber implements language.Language. A number that the words cannot build comes as a figure.
func (n *Numerals) SayNumber(value float64) []string {
	text := strconv.FormatFloat(value, 'f', -1, 64)
	if !(math.Abs(value) <= MaxNumeral) {
		return []string{text}
	}
	var words []string
	whole := true
	take := func(ways []string) {
		whole = whole && len(ways) > 0
		words = append(words, ways[:min(1, len(ways))]...)
	}
	if value < 0 {
		take(n.Minus)
	}
	n.sayWhole(int(math.Abs(value)), take)
	if _, decimals, ok := strings.Cut(text, "."); ok {
		take(n.Point)
		for _, digit := range decimals {
			take(n.words[int(digit-'0')])
		}
	}
	if !whole {
		return []string{text}
	}
	return []string{strings.Join(words, " ")}
}

func (n *Numerals) sayWhole(value int, take func([]string)) {
	unit := 10
	for unit < 1000 && value >= 10*unit {
		unit *= 10
	}
	head := value - value%unit
	switch {
	case value < 20, n.words[value] != nil && value != unit:
		take(n.words[value])
		return
	case unit == 10, n.words[head] != nil && head != unit:
		take(n.words[head])
	default:
		n.sayWhole(value/unit, take)
		take(n.words[unit])
	}
	if value > head {
		n.sayWhole(value-head, take)
	}
}

// NumberWords implements language.Language.
func (n *Numerals) NumberWords() (words []string) {
	for _, value := range slices.Sorted(maps.Keys(n.words)) {
		words = append(words, n.words[value]...)
	}
	return slices.Concat(words, n.Minus, n.Point, n.And)
}

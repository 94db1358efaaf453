package slovak

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// maxNumber bounds the numbers that are read and said as a whole.
const maxNumber = 999_999_999

var (
	units = [...]string{
		"nula", "jeden", "dva", "tri", "štyri", "päť", "šesť", "sedem", "osem", "deväť", "desať", "jedenásť", "dvanásť",
		"trinásť", "štrnásť", "pätnásť", "šestnásť", "sedemnásť", "osemnásť", "devätnásť",
	}
	tens = [...]string{
		2: "dvadsať", "tridsať", "štyridsať", "päťdesiat", "šesťdesiat", "sedemdesiat", "osemdesiat", "deväťdesiat",
	}
	hundreds = [...]string{
		1: "sto", "dvesto", "tristo", "štyristo", "päťsto", "šesťsto", "sedemsto", "osemsto", "deväťsto",
	}
)

// spell writes a whole number up to maxNumber, with sep between its parts.
func spell(n int, sep string) string {
	var head string
	switch {
	case n < 20:
		return units[n]
	case n < 100:
		head, n = tens[n/10], n%10
	case n < 1000:
		head, n = hundreds[n/100], n%100
	case n < 2000:
		head, n = "tisíc", n%1000
	case n < 3000:
		head, n = "dve"+sep+"tisíc", n%1000
	case n < 1e6:
		head, n = spell(n/1000, sep)+sep+"tisíc", n%1000
	case n < 2e6:
		return strings.TrimSuffix("milión "+spell(n%1e6, sep), " nula")
	default:
		return strings.TrimSuffix(spell(n/1e6, sep)+agree(n/1e6, "", " milióny ", " miliónov ")+spell(n%1e6, sep), " nula")
	}
	if n == 0 {
		return head
	}
	return head + sep + spell(n, sep)
}

// agree picks the form that follows a count of one, of two to four, or of any other.
func agree(count int, one, few, many string) string {
	switch count {
	case 1:
		return one
	case 2, 3, 4:
		return few
	}
	return many
}

// Agree picks among stupeň, stupne, stupňov and stupňa.
func (Language) Agree(value float64, forms []string) string {
	if len(forms) == 0 {
		return ""
	}
	form := func(i int) string { return forms[min(i, len(forms)-1)] }
	value = math.Round(math.Abs(value)*1e6) / 1e6
	if value != math.Trunc(value) {
		return form(3)
	}
	return agree(int(min(value, maxNumber)), form(0), form(1), form(2))
}

func feminine(n int) string {
	switch n {
	case 1:
		return "jedna"
	case 2:
		return "dve"
	}
	return spell(n, "")
}

// SayNumber returns the ways to say a value, or none for one of a billion or more.
func (Language) SayNumber(value float64) []string {
	if !(math.Abs(value) <= maxNumber) {
		return nil
	}
	// Rounding to six places hides the error that sums of steps such as 0.1 leave.
	figure := strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(math.Abs(value), 'f', 6, 64), "0"), ".")
	ways := sayFigure(figure)
	if value < 0 && figure != "0" {
		for i := range ways {
			ways[i] = "mínus " + ways[i]
		}
	}
	return ways
}

// sayFigure returns the ways to say digits, with at most one decimal comma or point among them.
func sayFigure(figure string) []string {
	digits, fraction, _ := strings.Cut(strings.Replace(figure, ",", ".", 1), ".")
	whole, ok := parseWhole(digits)
	switch {
	case !ok:
		return []string{strings.TrimSuffix(sayDigits(digits)+" čiarka "+sayDigits(fraction), " čiarka ")}
	case fraction == "" && (whole == 1 || whole == 2):
		return []string{units[whole], feminine(whole)}
	case fraction == "":
		return slices.Compact([]string{spell(whole, ""), spell(whole, " ")})
	}
	var ways []string
	if fraction == "5" {
		ways = append(ways, strings.TrimPrefix(spell(whole, "")+" a pol", "nula a "))
	}
	part := sayDigits(fraction)
	if n, ok := parseWhole(fraction); ok {
		part = spell(n, "")
	}
	return append(ways,
		feminine(whole)+agree(whole, " celá ", " celé ", " celých ")+part,
		spell(whole, "")+" čiarka "+part,
		spell(whole, "")+" bodka "+part)
}

// parseWhole reads digits that are said as one number: not too many, and with no leading zero.
func parseWhole(digits string) (int, bool) {
	n, err := strconv.Atoi(digits)
	return n, err == nil && n <= maxNumber && (digits[0] != '0' || len(digits) == 1)
}

func sayDigits(digits string) string {
	words := make([]string, len(digits))
	for i := range words {
		words[i] = units[digits[i]-'0']
	}
	return strings.Join(words, " ")
}

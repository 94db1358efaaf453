package htk

import (
	"bytes"
	"math"
	"strconv"

	"povel/internal/textfile"
)

// A scanner cuts hmmdefs into tokens. As in Julius, angle brackets only
// separate. After its first fault it acts as if the file had ended.
type scanner struct {
	name  string
	data  []byte
	end   int    // of token
	token []byte // the next one to be taken; nil at the end of the file
	err   error
}

func separates(c byte) bool { return c <= ' ' || c == '<' || c == '>' }

func (s *scanner) failf(format string, args ...any) {
	if s.err == nil {
		s.err = textfile.Errorf(s.name, 1+bytes.Count(s.data[:s.end], []byte("\n")), format, args...)
		s.end, s.token = len(s.data), nil
	}
}

// expected fails on the current token.
func (s *scanner) expected(what string) {
	if s.token == nil {
		s.failf("the file ends where %s should follow", what)
	} else {
		s.failf("expected %s, found %.40q", what, s.token)
	}
}

// take returns the current token and moves to the next.
func (s *scanner) take() []byte {
	taken, data, i := s.token, s.data, s.end
	for i < len(data) && separates(data[i]) {
		i++
	}
	start := i
	switch {
	case i == len(data):
		s.token = nil
	case data[i] == '"':
		length := bytes.IndexAny(data[i+1:], "\"\n")
		if length < 0 || data[i+1+length] != '"' {
			s.end = i
			s.failf("a name lacks its closing quote")
			return taken
		}
		s.token, i = data[i+1:i+1+length], i+length+2
	default:
		for i < len(data) && !separates(data[i]) && data[i] != '"' {
			i++
		}
		s.token = data[start:i]
	}
	s.end = i
	return taken
}

// is reports whether the current token is word, in either letter case.
func (s *scanner) is(word string) bool {
	return len(s.token) == len(word) && bytes.EqualFold(s.token, []byte(word))
}

// accept takes the current token if it is word.
func (s *scanner) accept(word string) bool {
	if !s.is(word) {
		return false
	}
	s.take()
	return true
}

func (s *scanner) require(tag string) {
	if !s.accept(tag) {
		s.expected("<" + tag + ">")
	}
}

// integer takes a whole number from low to high. On a fault it returns low.
func (s *scanner) integer(what string, low, high int) int {
	n, err := strconv.Atoi(string(s.token))
	switch {
	case err == nil && low <= n && n <= high:
		s.take()
		return n
	case low == high:
		s.expected(what + " " + strconv.Itoa(low))
	default:
		s.expected(what + " from " + strconv.Itoa(low) + " to " + strconv.Itoa(high))
	}
	return low
}

func (s *scanner) number() float32 {
	value, ok := parseNumber(s.token)
	if !ok {
		s.expected("a number")
	}
	s.take()
	return value
}

// numbers takes n numbers and appends them to dst.
func (s *scanner) numbers(dst []float32, n int) []float32 {
	for ; n > 0 && s.err == nil; n-- {
		dst = append(dst, s.number())
	}
	return dst
}

// parseNumber reads a finite number. Nearly all of a model is in HTK's form
// -1.234567e+01, which it reads several times faster than strconv does.
func parseNumber(token []byte) (float32, bool) {
	t, sign := token, 1.0
	if len(t) > 0 && t[0] == '-' {
		t, sign = t[1:], -1
	}
	if len(t) == 12 && t[1] == '.' && t[8] == 'e' && (t[9] == '+' || t[9] == '-') && t[10] == '0' {
		digits, largest := int(t[0]-'0'), max(t[0]-'0', t[11]-'0')
		for _, c := range t[2:8] {
			digits, largest = 10*digits+int(c-'0'), max(largest, c-'0')
		}
		if exponent := int(t[11] - '0'); largest <= 9 {
			if t[9] == '-' {
				exponent = -exponent
			}
			return float32(sign * float64(digits) * math.Pow10(exponent-6)), true
		}
	}
	value, err := strconv.ParseFloat(string(token), 32)
	return float32(value), err == nil && math.Abs(value) <= math.MaxFloat32
}

package slovak

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// appendLetters appends the sounds of one word of letters. It fails on a script other than Latin.
func appendLetters(out []sound, word string) ([]sound, bool) {
	loan := looksBorrowed(word)
	for at := 0; at < len(word); {
		before, rest := word[:at], word[at:]
		letter, size := utf8.DecodeRuneInString(rest)
		after := rest[size:]
		if phones, length := readGroup(before, rest, loan); length > 0 {
			for _, p := range phones {
				out = append(out, sound{phone: p})
			}
			at += length
			continue
		}
		p, ok := readLetter(letter)
		if !ok {
			return nil, false
		}
		s := sound{phone: p}
		switch letter {
		case 'd', 't', 'n':
			s.softness = soften(before, rest, loan)
		case 'v':
			if closesSyllable(before, after) {
				s.phone = pW
			}
		}
		out = append(out, s)
		at += size
	}
	return out, true
}

// readLetter returns the phone of a letter on its own.
func readLetter(letter rune) (phone, bool) {
	if 'a' <= letter && letter <= 'z' {
		return asciiPhones[letter-'a'], true
	}
	for _, accented := range accentedPhones {
		if accented.letter == letter {
			return accented.phone, true
		}
	}
	if base := first(norm.NFD.String(string(letter))); base != letter {
		return readLetter(base)
	}
	return 0, false
}

var asciiPhones = [...]phone{
	pA, pB, pTs, pD, pE, pF, pG, pH, pI, pJ, pK, pL, pM, pN, pO, pP, pK, pR, pS, pT, pU, pV, pV, pK, pI, pZ,
}

var accentedPhones = [...]struct {
	letter rune
	phone  phone
}{
	{'á', pAA}, {'í', pII}, {'č', pCh}, {'š', pSh}, {'ý', pII}, {'ž', pZh}, {'é', pEE}, {'ú', pUU}, {'ľ', pL},
	{'ť', pTy}, {'ň', pNy}, {'ď', pDy}, {'ó', pOO}, {'ä', pE}, {'ĺ', pL}, {'ŕ', pR},
	{'ö', pE}, {'ü', pI}, {'ő', pEE}, {'ű', pII}, {'ů', pUU}, {'ł', pL}, {'ß', pS}, {'ø', pE}, {'æ', pE}, {'ı', pI},
	{'ć', pCh}, {'ś', pSh}, {'ź', pZh}, {'ż', pZh}, {'ń', pNy}, {'đ', pDy}, {'ş', pSh}, {'ș', pSh}, {'ț', pTs},
}

// closesSyllable tells whether a v is said [u̯], as in Prešov and pravda.
func closesSyllable(before, after string) bool {
	previous, next := last(before), first(after)
	switch {
	case after == "":
		return isVowel(previous) || previous == 'r'
	case !isVowel(previous), isVowel(next), next == 'r', next == 'l', next == 'ľ', next == 'ĺ', next == 'ŕ':
		return false
	}
	return !among(before, "ne", "na", "za") || !beginsWith(after, "š", "s", "č", "z", "ch", "p")
}

// A group is letters that are not read one by one.
type group struct {
	letters string
	phones  []phone
	when    func(before, after string) bool // nil means always
}

// readGroup returns the phones and the length in bytes of a group at the start of rest.
func readGroup(before, rest string, loan bool) ([]phone, int) {
	if rest[0] == 'i' && len(rest) > 1 && strings.IndexByte("aeu", rest[1]) >= 0 && isDiphthong(before, rest, loan) {
		return glide, 1
	}
	for _, g := range groups[rest[0]] {
		if after, ok := strings.CutPrefix(rest, g.letters); ok && (g.when == nil || g.when(before, after)) {
			return g.phones, len(g.letters)
		}
	}
	return nil, 0
}

var glide = []phone{pJ}

// isDiphthong tells the one syllable of piatok from the two of Mária and navigácia.
func isDiphthong(before, rest string, loan bool) bool {
	ending := among(rest, "ia", "ie", "iu", "ium")
	switch {
	case before == "" || before == "pri" || rest == "ium":
		return false
	case !ending:
		return !loan || !beginsWith(rest, "ian", "ial", "iat", "iag", "iab", "iam", "ient", "ius", "ium", "iel", "iet", "ien")
	case last(before) == 'n' && endsIn(before, "van", "čen", "šen", "žen", "ĺn"), rest == "ie" && endsIn(before, "an"): // fúkanie
		return true
	}
	return !loan && (!endsLong(before) || !endsIn(before, "c", "z", "r", "l", "n", "d", "m", "v") || endsIn(before, "úc", "iac"))
}

func afterVowel(before, _ string) bool { return isVowel(last(before)) }
func beforeVowel(_, after string) bool { return isVowel(first(after)) }
func atEnd(_, after string) bool       { return after == "" || beginsWith(after, "ov") }

// inOneSyllable is false where a prefix ends between two vowels: naučiť, použiť, zaistiť.
func inOneSyllable(before, after string) bool {
	if before == "p" && beginsWith(after, "z", "l") || before == "n" && beginsWith(after, "tr", "r") { // pauza, neutrál
		return true
	}
	return after != "m" && !among(strings.TrimPrefix(before, "ne"), "n", "z", "p", "d", "pr", "sam")
}

// inOneMorpheme is false where a prefix ends between d and z: odznova, podzemný.
func inOneMorpheme(before, _ string) bool {
	return !among(strings.TrimPrefix(before, "ne"), "o", "po", "na", "pre")
}

// groups is indexed by first byte; 0xc3 to 0xc5 begin the accented letters.
var groups = [256][]group{
	'a': {{"au", []phone{pA, pW}, inOneSyllable}, {"ai", []phone{pA, pJ}, inOneSyllable}},
	'c': {
		{"ch", []phone{pX}, nil},
		{"cz", []phone{pTs}, nil},
		{"cs", []phone{pCh}, func(before, _ string) bool { return before != "via" }},
		{"ck", []phone{pK}, func(_, after string) bool { return after == "" || beginsWith(after, "er", "s", "l") }},
	},
	'd': {
		{"dzs", []phone{pDzh}, inOneMorpheme},
		{"dz", []phone{pDz}, inOneMorpheme},
		{"dž", []phone{pDzh}, inOneMorpheme},
	},
	'e': {
		{"eu", []phone{pE, pW}, inOneSyllable},
		{"ei", []phone{pA, pJ}, func(before, after string) bool {
			return inOneSyllable(before, after) && after != "" && !beginsWith(after, "zm", "st")
		}},
		{"ex", []phone{pE, pG, pZ}, func(before, after string) bool { return before == "" && isVowel(first(after)) }},
	},
	'g': {
		{"gy", []phone{pDy}, func(before, after string) bool {
			return isVowel(first(after)) || before != "" && (after == "" || beginsWith(after, "m", "h"))
		}},
		{"gh", []phone{pG}, nil},
	},
	'l': {{"ly", []phone{pL}, func(before, after string) bool { return before != "" && isVowel(first(after)) }}},
	'n': {{"ny", []phone{pNy}, beforeVowel}},
	'o': {{"ou", []phone{pO, pW}, func(before, after string) bool {
		return after == "" || before != "p" && inOneSyllable(before, after)
	}}},
	'p': {{"ph", []phone{pF}, nil}},
	'q': {{"qu", []phone{pK, pV}, nil}},
	's': {
		{"sch", []phone{pSh}, func(before, after string) bool {
			return after == "" || endsIn(before, "i", "t", "u", "r") && before != "u" ||
				beginsWith(after, "m", "w", "nei", "ul", "ub", "us", "um", "ö", "ü", "i", "ä", "rei", "lo", "a")
		}},
		{"sh", []phone{pSh}, nil},
		{"sz", []phone{pS}, nil},
	},
	't': {{"tsch", []phone{pCh}, nil}, {"th", []phone{pT}, nil}, {"tz", []phone{pTs}, nil}, {"ty", []phone{pTy}, beforeVowel}},
	'w': {{"w", []phone{pW}, func(before, after string) bool { return afterVowel(before, after) && !beforeVowel(before, after) }}},
	'x': {{"x", []phone{pK, pS}, nil}},
	'y': {{"y", []phone{pJ}, func(before, after string) bool {
		return afterVowel(before, after) || before == "" && beforeVowel(before, after)
	}}},
	'z': {{"zs", []phone{pZh}, func(before, after string) bool {
		return !endsIn(before, "ro", "be") && (isVowel(first(after)) || atEnd(before, after))
	}}},
	0xc3: {{"ô", []phone{pW, pO}, nil}},
	0xc4: {
		{"ě", []phone{pJ, pE}, func(before, _ string) bool { return endsIn(before, "b", "p", "v", "f") }},
		{"ě", []phone{pNy, pE}, func(before, _ string) bool { return endsIn(before, "m") }},
	},
	0xc5: {
		{"ř", []phone{pR, pZh}, func(before, _ string) bool { return !endsIn(before, "p", "t", "k", "ch", "f") }},
		{"ř", []phone{pR, pSh}, nil},
	},
}

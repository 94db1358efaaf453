package slovak

import "slices"

type phone uint8

// Vowels come first; then obstruents in pairs, the voiceless one at an even number.
const (
	pA phone = iota
	pE
	pI
	pO
	pU
	pAA
	pEE
	pII
	pOO
	pUU
	pP
	pB
	pT
	pD
	pTy
	pDy
	pK
	pG
	pF
	pV
	pS
	pZ
	pSh
	pZh
	pX
	pH
	pTs
	pDz
	pCh
	pDzh
	pM
	pN
	pNy
	pL
	pR
	pJ
	pW
)

var phoneNames = [...]string{
	"a", "e", "i", "o", "u", "a:", "e:", "i:", "o:", "u:",
	"p", "b", "t", "d", "ty", "dy", "k", "g", "f", "v", "s", "z", "sh", "zh", "x", "h", "ts", "dz", "ch", "dzh",
	"m", "n", "ny", "l", "r", "j", "w",
}

func (p phone) vowel() bool     { return p < pP }
func (p phone) obstruent() bool { return pP <= p && p < pM }
func (p phone) voiced() bool    { return p&1 == 1 }

// withVoice returns the voiced or the voiceless partner of an obstruent.
func (p phone) withVoice(voiced bool) phone {
	if voiced {
		return p | 1
	}
	return p &^ 1
}

// palatal returns the soft partner of d, t or n.
func (p phone) palatal() phone {
	if p == pN {
		return pNy
	}
	return p + pTy - pT
}

// A sound is a phone as the spelling gives it, before its neighbours change it.
type sound struct {
	phone    phone
	softness softness
	edge     edge
}

// An edge tells what follows a sound.
type edge uint8

const (
	inside edge = iota
	wordEnd
	phraseEnd
)

// A style is one speaker's way with the choices that the spelling leaves open.
type style struct {
	softFrom  softness // d, t and n are soft from this softness up
	voicedEnd bool     // as before a word that begins with a vowel
	careful   bool     // d or t before s stays a stop of its own: dvad-sať
}

// speak appends the phones that sounds become in a style. It works from the
// end, because a consonant takes its voicing from the one after it.
func speak(out []phone, sounds []sound, s style) []phone {
	start := len(out)
	next := pA
	for i := len(sounds) - 1; i >= 0; i-- {
		p, at := sounds[i].phone, sounds[i].edge
		if sounds[i].softness >= s.softFrom {
			p = p.palatal()
		}
		switch {
		case p == pW && at == phraseEnd && s.voicedEnd:
			p = pF // the other way with a final v, as in the west
		case !p.obstruent():
		case at == phraseEnd:
			p = p.withVoice(s.voicedEnd && i == len(sounds)-1)
		case next.obstruent() && next != pV:
			p = p.withVoice(next.voiced())
		case at != inside:
			p = p.withVoice(true)
		}
		if fused, ok := fuse(p, next); ok && at == inside && (!s.careful || p != pT || next != pS) {
			out[len(out)-1], next = fused, fused
			continue
		}
		if p == pN && at == inside && (next == pB || next == pP) {
			p = pM
		}
		out, next = append(out, p), p
	}
	slices.Reverse(out[start:])
	return out
}

// fuse returns the one phone that two neighbours in a word are said as.
func fuse(p, next phone) (phone, bool) {
	switch {
	case p.vowel():
		return 0, false
	case p == next, p == pN && next == pNy, p == pT && next == pTy, p == pD && next == pDy,
		p == pT && (next == pTs || next == pCh), p == pS && next == pSh, p == pZ && next == pZh:
		return next, true
	case (p == pT || p == pTy || p == pTs) && next == pS:
		return pTs, true
	case (p == pT || p == pCh) && next == pSh:
		return pCh, true
	}
	return 0, false
}

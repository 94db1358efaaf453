package mfcc

import (
	"slices"
	"strings"
)

// A Kind is HTK's code for a type of feature vector: a base kind and qualifiers.
type Kind uint16

// The base kinds that Povel names. All but User can be computed from audio.
const (
	MFCC    Kind = 6
	FBank   Kind = 7 // log filterbank
	MelSpec Kind = 8 // linear filterbank
	User    Kind = 9
)

// The qualifiers.
const (
	Energy      Kind = 0x0040 // _E
	NoAbsolute  Kind = 0x0080 // _N: without the static energy, or c0 if there is no energy
	Delta       Kind = 0x0100 // _D
	Accelerated Kind = 0x0200 // _A
	ZeroMean    Kind = 0x0800 // _Z
	C0          Kind = 0x2000 // _0
)

const (
	baseNames      = "WAVEFORM LPC LPREFC LPCEPSTRA LPDELCEP IREFC MFCC FBANK MELSPEC USER DISCRETE PLP"
	qualifierNames = "ENDACZK0" // from the bit of Energy upwards
)

// ParseKind reads a name such as MFCC_0_D_A_Z, in either letter case.
func ParseKind(name string) (kind Kind, ok bool) {
	parts := strings.Split(strings.ToUpper(name), "_")
	base := slices.Index(strings.Fields(baseNames), parts[0])
	if base < 0 {
		return 0, false
	}
	kind = Kind(base)
	for _, q := range parts[1:] {
		bit := strings.Index(qualifierNames, q)
		if len(q) != 1 || bit < 0 {
			return 0, false
		}
		kind |= Energy << bit
	}
	return kind, true
}

// Base returns the kind without its qualifiers.
func (k Kind) Base() Kind { return k & (Energy - 1) }

func (k Kind) String() string {
	name := "UNKNOWN"
	if names := strings.Fields(baseNames); int(k.Base()) < len(names) {
		name = names[k.Base()]
	}
	for bit, q := range qualifierNames {
		if k.has(Energy << bit) {
			name += "_" + string(q)
		}
	}
	return name
}

func (k Kind) has(qualifier Kind) bool { return k&qualifier != 0 }

// count returns how many of the qualifiers k has.
func (k Kind) count(qualifiers ...Kind) int {
	n := 0
	for _, q := range qualifiers {
		if k.has(q) {
			n++
		}
	}
	return n
}

package slovak

import "strings"

// pluralNoun declines a noun that has no singular. Unless its suffix settles
// the gender, it gets both the feminine and the masculine endings.
func pluralNoun(noun string) paradigm {
	stem := chop(noun)
	switch {
	case endsIn(noun, "ie"):
		return decline(noun, stem, "- =í =ám - =ách ami")
	case endsIn(noun, "ce"):
		return withBareGenitive(decline(noun, stem, "- - iam - iach ami"), stem)
	case endsIn(noun, "any"):
		return withBareGenitive(decline(noun, stem, "- - om - och mi"), stem)
	case among(noun, "zámky", "sady", "kúty", "schody", "dvory", "vrchy") || endsIn(noun, "hrady") && noun != "záhrady":
		return decline(noun, stem, "- ov om - och ami")
	case endsIn(noun, "e"):
		stem = palatalize(stem)
		return withBareGenitive(decline(noun, stem, "- - iam - iach ami"), stem).or(decline(noun, stem, "- ov/í om - och ami"))
	case endsIn(noun, "á", "a"):
		return withBareGenitive(decline(noun, stem, "- - ám - ách ami"), stem)
	}
	return withBareGenitive(decline(noun, stem, "- - ám - ách ami"), stem).or(decline(noun, stem, "- ov om - och ami"))
}

// withBareGenitive sets the genitive plural that has no ending. A vowel then
// breaks up a final cluster (okien, Michaloviec), or the last one grows long (žien, Košíc).
func withBareGenitive(p paradigm, stem string) paradigm {
	before := chopSound(stem)
	final := stem[len(before):]
	switch {
	case endsIn(stem, "nt", "nd", "mp", "mb", "rt", "rd", "kt", "ft"): // loanwords
		p[1] = []string{stem}
	case !endsInCluster(stem) || endsIn(stem, "st", "zd", "sť", "šť", "cht") || endsIn(stem, "sk") && !endsLong(stem):
		p[1] = lengthen(stem)
	case endsIn(before, "j") && final == "k", endsLong(before) && final == "k":
		p[1] = []string{before + "ok", join(before, "=iek")}
	case endsIn(before, "j"):
		p[1] = []string{before + "e" + final}
	case endsLong(before) && final != "v":
		p[1] = []string{join(before, "e"+final), join(before, "=ie"+final)}
	default:
		p[1] = []string{join(before, "=ie"+final)}
	}
	return p
}

// lengthen returns a stem with its last syllable long, unless it or the one before is so already.
func lengthen(stem string) []string {
	at := strings.LastIndexFunc(stem, isVowel)
	if r := strings.LastIndexAny(stem, "rl"); r > at+1 && r < len(stem)-1 && !isVowel(last(stem[:r])) && r > 0 {
		at = r
	}
	if at < 0 || endsLong(stem[:at]) || endsLong(stem) && isVowel(first(stem[at:])) || endsIn(stem, "ov") || isVowel(last(stem[:at])) {
		return []string{stem}
	}
	before, vowel := stem[:at], first(stem[at:])
	after := stem[at+len(string(vowel)):]
	long := longVowels(string(vowel))
	switch {
	case vowel == 'a' && isSoft(before) && !endsIn(before, "j"), vowel == 'ä':
		long = []string{"ia"}
	case vowel == 'a' && after == "n":
		long = []string{"ia", "á"}
	case long == nil:
		return []string{stem}
	}
	spellings := make([]string, len(long))
	for i, v := range long {
		spellings[i] = join(before, "="+v) + after
	}
	return spellings
}

var longVowels = table(`a=á e=ie i=í o=ô u=ú y=ý r=ŕ l=ĺ`)

func masculinePlural(noun string) paradigm {
	stem := obliqueNoun(noun)
	switch {
	case endsInCluster(stem) && (isSoft(stem) || endsIn(noun, "er", "el")):
		return decline(noun, stem, "e ov om e och ami")
	case isSoft(stem) || endsIn(noun, "ár", "iar"):
		return decline(noun, stem, "e ov om e och mi")
	case endsInCluster(stem) || endsIn(stem, "m"):
		return decline(noun, stem, "y ov om y och ami")
	}
	return decline(noun, stem, "y ov om y och mi/ami")
}

func men(noun string) paradigm {
	stem := obliqueNoun(noun)
	p := decline(noun, stem, "i ov om ov och mi/ami")
	if endsIn(noun, "teľ") {
		p[0][0] = join(stem, "=ia")
	} else if endsIn(noun, "k") {
		p[0][0] = chop(stem) + "ci"
	}
	return p
}

func femininePlural(noun string) paradigm {
	stem := chop(noun)
	switch {
	case !endsIn(noun, "a") && likeKost(noun):
		return decline(noun, obliqueNoun(noun), "i =í iam i iach ami")
	case !endsIn(noun, "a"):
		return decline(noun, obliqueNoun(noun), "e =í iam e iach ami")
	case isVowel(last(stem)):
		return decline(noun, stem, "e =í =ám e =ách ami")
	case isSoft(stem) && !endsIn(stem, "ic", "yň"):
		return decline(noun, stem, "e =í iam e iach ami")
	case isSoft(stem):
		return withBareGenitive(decline(noun, stem, "e - iam e iach ami"), stem)
	}
	return withBareGenitive(decline(noun, stem, "y - ám y ách ami"), stem)
}

func neuterPlural(noun string) paradigm {
	stem := strings.TrimSuffix(chop(noun), "u")
	switch {
	case endsIn(noun, "ie"):
		return decline(noun, chop(stem), "=ia =í =iam =ia =iach =iami")
	case endsIn(noun, "e"):
		return decline(noun, palatalize(stem), "ia í iam ia iach ami")
	case !endsIn(noun, "o", "um"):
		return fixed(noun)
	case isVowel(last(stem)):
		return decline(noun, stem, "=á =í =ám =á =ách ami")
	}
	return withBareGenitive(decline(noun, stem, "á - ám á ách ami"), stem)
}

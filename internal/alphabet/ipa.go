package alphabet

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// sounds gives each Slovak phone the IPA sounds that a Slovak would take for it.
const sounds = `a=a,ɑ,ɐ,ʌ e=e,ɛ,æ,ə,ɜ,ø,œ i=i,ɪ,ɨ,y,ʏ,ᵻ o=o,ɔ,ɒ,ɵ u=u,ʊ,ʉ,ɯ
	p=p b=b t=t,ʈ d=d,ɖ,ð ty=c,tʲ dy=ɟ,dʲ k=k,q g=ɡ,g f=f,ɸ v=v,ʋ,β s=s,θ z=z sh=ʃ,ʂ,ɕ zh=ʒ,ʐ,ʑ x=x,χ h=ɦ,h,ɣ
	ts=ts,ʦ dz=dz,ʣ ch=tʃ,ʧ,tʂ,tɕ,tS dzh=dʒ,ʤ,dʐ,dʑ,dZ m=m,ɱ n=n,ŋ,ɳ ny=ɲ,nʲ l=l,ʎ,ɫ,ɭ r=r,ɾ,ɹ,ʁ,ʀ,ɽ j=j,ʝ,i̯,ɪ̯ w=w,u̯,ʊ̯`

// nearest gives the phone that stands in for one that a model lacks.
const nearest = "a:=a e:=e i:=i o:=o u:=u ty=t dy=d ny=n w=v dz=z dzh=zh ts=s ch=sh zh=sh x=h h=x"

func table(text string) map[string][]string {
	entries := map[string][]string{}
	for entry := range strings.FieldsSeq(text) {
		key, values, _ := strings.Cut(entry, "=")
		entries[key] = strings.Split(values, ",")
	}
	return entries
}

// byIPA gives each Slovak phone all the outputs that sound like it. A model of
// many languages has a dozen for "e", and spreads its probability among them.
func byIPA(phones, outputs []string) (units Units, missing []string) {
	phoneOf := map[string]string{}
	for phone, symbols := range table(sounds) {
		for _, symbol := range symbols {
			phoneOf[symbol] = phone
		}
	}
	units = Units{}
	for _, output := range outputs {
		if phone := likest(output, phoneOf); phone != "" {
			units[phone] = append(units[phone], output)
		}
	}
	standIns := table(nearest)
	for _, phone := range phones {
		if units[phone] == nil && standIns[phone] != nil {
			units[phone] = units[standIns[phone][0]]
		}
		if units[phone] == nil {
			missing = append(missing, phone)
		}
	}
	return units, missing
}

// likest goes by the longest known sound that a symbol begins with, so marks and a diphthong's glide do not count.
func likest(symbol string, phoneOf map[string]string) string {
	symbol = strings.Map(func(r rune) rune {
		if strings.ContainsRune("ˈˌ\u0361\u035c", r) || unicode.IsDigit(r) {
			return -1
		}
		return r
	}, norm.NFD.String(strings.ReplaceAll(symbol, "ç", "x")))
	for end := len(symbol); end > 0; end-- {
		if phone := phoneOf[symbol[:end]]; phone != "" {
			if strings.Contains("aeiou", phone) && strings.ContainsAny(symbol, "ː:") {
				return phone + ":"
			}
			return phone
		}
	}
	return ""
}

package slovak

import (
	"strings"
	"sync"
)

// A softness says how likely a d, t or n is said as ď, ť or ň.
type softness uint8

const (
	hard softness = iota
	likelyHard
	likelySoft
	neverSoft // as a style's threshold, it gives the all-hard accent
)

// Each pattern has a bar before the consonant it is about, and at least three
// letters after it; ^ and $ are the ends of the word. The longest match wins.
const (
	hardPatterns = `
	^|ten$ ^|tento ^|tenže ^|tej$ ^|tejto ^|tí$ ^|títo ^|tie$ ^|tieto tam|ten tam|tie tam|tí$ ^|teraz ^|teraj do|teraz
	^|teda$ v|tedy v|tedaj ^|temer je|den$ je|denás je|denk je|denas jed|ni$ žia|den$ žiad|ne$ žiad|ni$ ho|den$ ^o|nen ^o|ní$
	|nej$ |tej$ |dej$ |neho$ |nemu$ |teho$ |temu$ |deho$ |demu$ pia|te$ šies|te$ via|te$ sia|te$ ás|te$ čier|ne$
	|telef |telev |teleg |telek |teles$ |telem |telep ho|tel mo|tel ^|tex kon|tex |tech |term |temp |tend |tenis te|nis
	|teor |teó |test |terč |teras |terén |terit |teror |terap |tesc |tesl |teak |team |tekt |tenor |tenz |tenc$
	in|ter in|teg in|tel in|ten ma|teri ma|tem ma|tik inter|net ^|tesk ba|ter ka|teg ka|ted stra|tég sys|tem š|tek me|ter li|ter pe|ter |ter$ |tera$
	|terov |teri |tent |tempe as|ter bak|tér ex|ter al|ter ve|ter$ lo|tér pro|tes pro|teí an|ten kos|tel$ pas|tel
	|tik |tick |tiz |tism |tív |tiv$ |tiva |tip |titu |tím |tis$ |tist$ |tista |tibo |tibet |tig |tif |tio |til$ |tid |tín
	|tíd |tik$ |tím$ |tiv |tir |titá |tim$ |timo op|tim in|tim mar|tin kris|tin jus|tin augus|tin valen|tin cen|tim ven|til mul|ti$
	mul|tim an|tib an|tim an|tip an|tis an|til kon|tin ru|tin pla|tin la|tin des|tin sen|tim bota|nik fes|tiv par|tia par|tie
	kris|tia sebas|tia ^|tina ^|tino ^|tiket ar|tik tex|til ^|tit
	|dek |dem$ |demo |demi |dep |def |deg |dez |dest |deta |dete$ |detek |dec |deb |delf |delt |deleg |delik |dent |denis de|nis
	mo|del mo|der mo|dem vi|deo i|deá i|dea i|deo i|den$ in|dex ko|dex aka|dem ten|den |denc |der$ |dera$ |derá |derm |design |dext
	^a|del ^a|den de|dik |deo |dej$ ^e|den ka|det man|del lí|der ka|der$ or|der fe|der
	|dis |dip |dig |dif |dik |dick |dio |dió |diá |dir |dim |diz |dinos |diag |dial$ |diam |diab |diét |diap |divíz |divid |dian |dium
	me|dic tra|díc e|díc kre|dit e|dit au|di$ au|dit in|div in|dia in|die in|diu kan|did rá|dia rá|diu rá|dií mé|dia mé|diu štú|dia or|din kar|din
	vla|dim vla|dis la|dis ^e|dit ju|dit ^|dit ó|dia ó|die ó|diu é|die ý|dia klau|dia lí|dia
	|nerg ^|nerv |nerá ^|neutr ^|neur ^|neó p|neum |negat |nekr |net$ |netu |nete$ |netom |neta |neti |nex |nent |nel$ |nela |nelu |nels
	ge|ner mi|ner tu|nel pa|nel ko|nekt |ner$ |nera$ |nerov tré|ner kontaj|ner ^|neo ^a|net ^i|nes ^ag|nes ^er|nes ki|nem
	|niz |nism |nist$ |nista |nisti |nick |nif |nio |nium |nikol |nikel |nikot |nim |niverz |nit$ mi|nis mi|ni$ mi|nia mo|nit sa|nit u|nik$
	tech|nik kli|nik kro|nik elektro|nik mecha|nik komu|nik harmo|nik pa|nik da|niel ^|nina ^|nino ^a|nit
	ó|nia ó|nie ó|niu ú|nia ú|nie ú|niu á|nia$ é|nia é|nie í|nia$ sta|nis$ ^u|nik$ |níc$`
	softPatterns = `
	^|nej$ me|nej$ ^|dej$ ná|dej$ ^|neho$ ^|nemu$ ^|tiež |tichý š|tin š|tín č|tin |ník |níč |níc |nic |nič |níct |nejš |tejš |dejš |teľ
	|deň |deti |deťm |desať |desia |deväť |devä |dedi ne|deľ |diel |dieť |diev |divá |diva |tepl |tiah |tíš |tiš |tich |tisí |nie$
	va|nie$ va|nia$ va|niu$ va|ním va|ní$ e|nie$ e|nia$ e|niu$ e|ním |tien |tier |nizk |níz |níž |niž |nesk |tiv$ os|tiv c|tiv z|tiv
	|tíva$ š|tív |dide |ním |nim$ |nimi ^|niko$ ^|nikt ^|nikd ^|nikam ^|nikoh ^|nikom s|tim$ |tím$ |dím$ |dime |díme |tíme |díte |tíš |til$ |tid$
	u|dem$ i|dem$ í|dem$ j|dem$ e|dem$ |nem$ |nete$ |dete$ |tete$ se|dem |tiec |dec$ |deck |tec$ |teck |tek$ |dek$ v|ter z|ter$ |desi |dest$
	ú|tek ^|dech ^u|tek ^|deka |tiká ^|tisk |tisn po|dik po|dni |tisl vla|dim la|dis mo|nik vero|nik domi|nik bra|tis ras|tis |nick$ í|tím ^|nez ^|nen ^|nep ^|nev ^|net
	^|neb ^|ned ^|neh ^|nec ^|neč ^|nej ^|nek ^|nel ^|nem ^|ner ^|nes ^|neš ^|neo ^|neu ^|nef ^|nea ^|nei ^|než ^|neú ^|nee ^|neex hos|tin |dír |dis$ a|disk e|disk`
)

type pattern struct {
	before, rest string
	softness     softness
}

// patterns holds the patterns under their first three letters after the bar.
var patterns = sync.OnceValue(func() map[string][]pattern {
	index := map[string][]pattern{}
	for softness, list := range map[softness]string{likelyHard: hardPatterns, likelySoft: softPatterns} {
		for text := range strings.FieldsSeq(list) {
			before, rest, _ := strings.Cut(text, "|")
			index[head(rest)] = append(index[head(rest)], pattern{before, rest, softness})
		}
	}
	return index
})

// head returns the first three letters, without any $.
func head(text string) string {
	letters := 0
	for at, r := range text {
		if letters++; letters > 3 || r == '$' {
			return text[:at]
		}
	}
	return text
}

func (p pattern) matches(before, rest string) bool {
	wantBefore, whole := strings.CutPrefix(p.before, "^")
	wantRest, final := strings.CutSuffix(p.rest, "$")
	return strings.HasSuffix(before, wantBefore) && (!whole || len(before) == len(wantBefore)) &&
		strings.HasPrefix(rest, wantRest) && (!final || len(rest) == len(wantRest))
}

// soften judges the d, t or n that rest begins with.
func soften(before, rest string, loan bool) softness {
	if next := first(rest[1:]); next != 'e' && next != 'i' && next != 'í' && next != 'ě' {
		return hard
	}
	verdict, longest := likelySoft, 0
	if loan && head(rest) != rest { // a loanword's ending is native: v aute, telefóne
		verdict = likelyHard
	}
	for _, p := range patterns()[head(rest)] {
		length := 2*(len(p.before)+len(p.rest)) + int(p.softness) // soft wins a tie
		if length > longest && p.matches(before, rest) {
			verdict, longest = p.softness, length
		}
	}
	return verdict
}

// looksBorrowed tells whether a word has letters or joins that native words lack.
func looksBorrowed(word string) bool {
	previous := '^'
	for at, r := range word {
		switch r {
		case 'f', 'g', 'x', 'w', 'q', 'ó', 'ö', 'ü':
			return true
		case 'é':
			if !among(word[at:], "é", "ého", "ému") {
				return true
			}
		case 'e':
			if previous == '^' && !beginsWith(word, "ešte") {
				return true
			}
		case 'a':
			if previous == '^' && !beginsWith(word, "ani", "ale", "ak", "aspo") || previous == 'e' && at > 3 {
				return true
			}
		case 'o', 'á':
			if previous == 'i' && !beginsWith(word, "pri") {
				return true
			}
		case 'h':
			if previous == 't' {
				return true
			}
		}
		previous = r
	}
	return endsIn(word, "kcia", "ncia", "ácia", "ície", "ícia", "cie", "ciu", "cii", "pia", "chia", "zia", "zie", "ium", "izmus", "ista", "tor", "ent")
}

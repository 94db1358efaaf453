package slovak

import (
	"strings"
	"unicode"
)

// respelled holds words that the rules would misread, as a Slovak would write what is said.
// A hyphen joins the names of letters, which run together without the voicing between words.
var respelled = table(`
	sme=zme so=zo,so ku=gu,ku &=a,end +=plus %=percent @=zavináč
	usb=ú-es-bé,jú-es-bí sms=es-em-es aux=aux,á-ú-iks dab=dab,dé-á-bé gps=gé-pé-es,dží-pí-es cd=cé-dé,sí-dý ac=á-cé,ej-sí
	omv=ó-em-vé,o-em-fau bbc=bí-bí-sí dj=dýdžej usa=ú-es-á eta=eta,é-té-á rtvs=er-té-vé-es stvr=es-té-vé-er sro=es-er-ó
	ok=oukej,okej okay=oukej okey=oukej hm=hm mhm=mhm hmm=hm pst=pst km=kilometrov,ká-em wc=vé-cé it=aj-tý,í-té
	fun=fan,fun funk=fank jazz=džez rock=rok rocku=roku rocka=roka hits=hits best=best city=sity,city one=van love=lav
	play=plej pause=pauza,póz next=nekst mute=mjút shuffle=šafl,šafel random=rendom,random repeat=ripít track=trek
	home=houm work=verk cancel=kensl help=help yes=jes please=plíz sorry=sory thanks=tenks hello=helou bye=baj
	eco=eko wifi=vifi,vajfaj wi=vi,vaj spotify=spotyfaj,spotyfi youtube=jútúb,jutub waze=vejz,vaze apple=epl
	music=mjúzik news=ňjús live=lajv life=lajf cool=kúl beat=bít dance=dens easy=ízy sky=skaj wave=vejv star=star
	the=d,de and=end of=of new=ňjú york=jork yorku=jorku shell=šel lidl=lídl,lidl mcdonald=mekdonald mcdonalds=mekdonalds
	handsfree=hendsfrí online=onlajn offline=oflajn service=servis office=ofis center=center coffee=kofi cafe=kafé café=kafé
	john=džon jack=džek james=džejms jane=jane,džejn george=džordž mike=majk michael=michael,majkl steve=stýv joe=džou
	kate=kate,kejt mary=mery,mary jessica=džesika jennifer=dženifer kevin=kevin charles=čárls charlie=čárli nicole=nikol
	smith=smit brown=braun johnson=džonson jones=džouns taylor=tejlor white=vajt lee=lí
	münchen=minchen zürich=curich graz=grac linz=linc salzburg=salcburg wien=vín győr=ďér schwechat=švechat`)

// respelledStems holds the same for words that take Slovak endings.
var respelledStems = [...][2]string{
	{"bluetooth", "blútút"}, {"playlist", "plejlist"}, {"podcast", "podkast"}, {"iphon", "ajfón"}, {"ipod", "ajpod"},
	{"android", "andrójd"}, {"carplay", "kárplej"}, {"googl", "gúgl"}, {"facebook", "fejsbuk"}, {"whatsapp", "vocap"},
	{"messenger", "mesendžer"}, {"email", "ímejl"}, {"mail", "mejl"}, {"pizz", "pic"}, {"tesc", "tesk"},
	{"shopping", "šoping"}, {"charger", "čárdžer"}, {"supercharger", "superčárdžer"}, {"display", "dysplej"},
	{"diesel", "dýzl"}, {"stream", "strím"}, {"team", "tým"}, {"country", "kantry"}, {"classic", "klasik"}, {"fitness", "fitnes"},
	{"istván", "ištván"}, {"sándor", "šándor"}, {"andrás", "andráš"}, {"tamás", "tamáš"}, {"jános", "jánoš"}, {"lajos", "lajoš"},
	{"miklós", "miklóš"}, {"mészáros", "mésároš"}, {"farkas", "farkaš"}, {"lakatos", "lakatoš"}, {"kocsis", "kočiš"}, {"sipos", "šipoš"},
	{"smsk", "esemesk"}, {"usbčk", "úesbéčk"}, {"cdčk", "cédéčk"},
}

var letterNames = table(`a=á b=bé c=cé č=čé d=dé ď=ďé e=é f=ef g=gé h=há i=í j=jé k=ká l=el ľ=eľ m=em n=en ň=eň o=ó p=pé
	q=kvé r=er s=es š=eš t=té ť=ťé u=ú v=vé w=vé x=iks y=ypsilon z=zet ž=žet`)

var hurried = strings.NewReplacer(
	"dvadsať", "dvacať", "tridsať", "tricať", "štyridsať", "štyrycať", "päťdesiat", "pädesiat",
	"šesťdesiat", "šezdesiat", "deväťdesiat", "devädesiat", "sedem", "sedum", "osem", "osum", "šesťsto", "šesto",
)

// respell returns how a token is said, the usual way first, or nil if it is said as written.
func respell(token string) []string {
	if ways := respelled(token); ways != nil {
		return ways
	}
	if isDigit(first(token)) {
		return sayFigure(token)
	}
	if !unicode.IsLetter(first(token)) {
		return nil
	}
	for _, stem := range &respelledStems {
		if token[0] == stem[0][0] && strings.HasPrefix(token, stem[0]) {
			return []string{stem[1] + token[len(stem[0]):]}
		}
	}
	if !hasSyllable(token) && !among(token, "v", "z", "s", "k") {
		return spellOut(token)
	}
	if strings.Contains(token, "sať") || strings.Contains(token, "siat") || endsIn(token, "sedem", "osem") {
		return []string{token, hurried.Replace(token)}
	}
	return nil
}

// hasSyllable tells a word from an abbreviation: vlk and stlm have one, FM and SNP none.
func hasSyllable(word string) bool {
	for at, r := range word {
		if p, ok := readLetter(r); !ok || p.vowel() || (p == pR || p == pL) && at > 0 && at < len(chop(word)) {
			return true
		}
	}
	return false
}

// spellOut returns the names of a word's letters, or nil if one has none.
func spellOut(word string) []string {
	var names []string
	for _, letter := range word {
		name := letterNames(string(letter))
		if name == nil {
			return nil
		}
		names = append(names, name[0])
	}
	return []string{strings.Join(names, "-")}
}

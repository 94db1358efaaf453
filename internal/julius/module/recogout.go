package module

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"povel/internal/julius/result"
)

// DefaultFields is Julius' -outcode when none is given.
const DefaultFields = "WLPSC"

// A Style selects what the messages about an utterance hold.
type Style struct {
	// Fields holds the letters of -outcode: W output, L language-model word,
	// P phones, S score and C confidence, in lower case for the first pass.
	Fields        string
	Unescaped     bool
	SeparateScore bool
	Grammar       bool // which grammar accepted each sentence
	// ID and Name tell the recognition process where there are several.
	ID   int
	Name string
}

func (st Style) has(fields string) bool { return strings.ContainsAny(st.Fields, fields) }

func (st Style) text(value string) string {
	if st.Unescaped {
		return value
	}
	return escape(value)
}

func (st Style) process() []any {
	if st.Name == "" {
		return nil
	}
	return []any{"ID", fmt.Sprintf("SR%02d", st.ID), "NAME", st.text(st.Name)}
}

func (st Style) recogout(body string) Message {
	return Message("<RECOGOUT" + formatAttributes(st.process()...) + ">\n" + body + "</RECOGOUT>\n")
}

// word returns the attributes of a word; letters are W, L and P in the case of its pass.
func (st Style) word(w result.Word, letters string) (attributes []any) {
	for i, a := range [...][2]string{{"WORD", w.Output}, {"CLASSID", w.Name}, {"PHONE", strings.Join(w.Phones, " ")}} {
		if st.has(letters[i : i+1]) {
			attributes = append(attributes, a[0], st.text(a[1]))
		}
	}
	return attributes
}

func score(value float64) string { return strconv.FormatFloat(value, 'f', 6, 64) }

// Final returns the message that carries a result, or "" if no field asks for one.
func (st Style) Final(r result.Result) Message {
	switch {
	case r.Status == result.Failed:
		return Empty("RECOGFAIL", st.process()...)
	case r.Status != result.Recognized:
		return Empty("REJECTED", append([]any{"REASON", r.Status.Reason()}, st.process()...)...)
	case !st.has(DefaultFields):
		return ""
	}
	var b strings.Builder
	for i := range r.Sentences {
		st.sentence(&b, i+1, &r.Sentences[i])
	}
	return st.recogout(b.String())
}

func (st Style) sentence(b *strings.Builder, rank int, s *result.Sentence) {
	head := []any{"RANK", rank}
	if st.has("S") {
		head = append(head, "SCORE", score(s.Score))
		if st.SeparateScore {
			head = append(head, "AMSCORE", score(s.Acoustic), "LMSCORE", score(s.Language))
		}
	}
	if st.Grammar {
		head = append(head, "GRAM", s.Grammar)
	}
	fmt.Fprintf(b, "  <SHYPO%s>\n", formatAttributes(head...))
	frames := s.Segments(result.Words)
	for i, w := range s.Words {
		attributes := st.word(w, "WLP")
		if st.has("C") {
			attributes = append(attributes, "CM", fmt.Sprintf("%5.3f", w.Confidence))
		}
		if i < len(frames) {
			attributes = append(attributes, "BEGINFRAME", frames[i].First, "ENDFRAME", frames[i].Last)
		}
		b.WriteString("    " + string(Empty("WHYPO", attributes...)))
	}
	b.WriteString("  </SHYPO>\n")
}

// FirstPass returns the message for the first pass's sentence, or "" if no field asks for one.
func (st Style) FirstPass(s *result.Sentence) Message { return st.firstPass("SHYPO", s) }

// Partial is FirstPass for the words heard up to a frame of an utterance that goes on.
func (st Style) Partial(s *result.Sentence, frame int, now time.Time) Message {
	return st.firstPass("PHYPO", s, "FRAME", frame, "TIME", now.Unix())
}

func (st Style) firstPass(element string, s *result.Sentence, more ...any) Message {
	if !st.has("wlps") {
		return ""
	}
	head := []any{"PASS", 1}
	if st.has("s") {
		head = append(head, "SCORE", score(s.Score))
	}
	body := "  <" + element + formatAttributes(append(head, more...)...) + ">\n"
	for _, w := range s.Words {
		body += "    " + string(Empty("WHYPO", st.word(w, "wlp")...))
	}
	return st.recogout(body + "  </" + element + ">\n")
}

// Result returns the final result that the message carries; ok is false for
// any other message, the first pass's included.
func (m Message) Result() (r result.Result, ok bool, err error) {
	switch name, attributes := m.Head(); name {
	case "RECOGFAIL", "REJECTED":
		return result.Result{Status: result.Rejection(attributes["REASON"])}, true, nil
	case "RECOGOUT":
	default:
		return r, false, nil
	}
	for line := range strings.Lines(string(m)) {
		name, attributes := parseTag(line)
		number := func(key string) float64 {
			value, bad := strconv.ParseFloat(cmp.Or(attributes[key], "0"), 64)
			if bad != nil {
				err = fmt.Errorf("a result has %s=%q, which is not a number", key, attributes[key])
			}
			return value
		}
		switch {
		case name == "SHYPO" && attributes["RANK"] != "":
			r.Sentences = append(r.Sentences, result.Sentence{
				Score: number("SCORE"), Acoustic: number("AMSCORE"), Language: number("LMSCORE"), Grammar: int(number("GRAM")),
			})
		case name == "WHYPO" && len(r.Sentences) > 0:
			s := &r.Sentences[len(r.Sentences)-1]
			s.Words = append(s.Words, result.Word{
				Name: attributes["CLASSID"], Output: attributes["WORD"], Phones: strings.Fields(attributes["PHONE"]), Confidence: number("CM"),
			})
			if attributes["BEGINFRAME"] != "" {
				frames := append(s.Segments(result.Words), result.Segment{First: int(number("BEGINFRAME")), Last: int(number("ENDFRAME"))})
				s.Alignments = []result.Alignment{{Unit: result.Words, Segments: frames}}
			}
		}
	}
	return r, len(r.Sentences) > 0 && err == nil, err
}

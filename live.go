package povel

import (
	"cmp"

	"povel/asr/ctc"
	"povel/grammars"
)

// maxExpected bounds the work on a long list of answers, which share few classes.
const maxExpected = 300

// A Stretch is an utterance, or its beginning, cut out of audio that does not stop.
type Stretch struct {
	Audio  []float32
	Frames [][]float32 // the network's scores for it, which spare the built-in engine that work
	Expect []string    // likely answers, which the built-in engine favours
}

// Decode says what a stretch means. It must not come between Feed and Finish.
func (l *Listener) Decode(s Stretch) (Result, error) {
	if l.backend.graph != nil {
		frames, err := l.framesOf(s)
		if err != nil {
			return Result{}, err
		}
		graph := l.backend.graph.Favouring(l.engine.firstClasses(s.Expect))
		return l.understand(graph.NewDecoder().Decode(frames)), nil
	}
	fed := l.Feed(s.Audio)
	result, err := l.Finish() // also after a failure, which lasts until then
	return result, cmp.Or(fed, err)
}

// framesOf scores the stretch again for a model that hears better what it hears whole.
func (l *Listener) framesOf(s Stretch) ([][]float32, error) {
	net, err := l.engine.Network()
	if err != nil || !net.Outside() || s.Audio == nil {
		return s.Frames, err
	}
	stream := net.NewStream()
	frames := ctc.Scores(stream, s.Audio)
	return frames, stream.Err()
}

// firstClasses returns the class that each text begins with. The language model knows how it goes on.
func (e *Engine) firstClasses(texts []string) (classes []string) {
	for i := 0; i < len(texts); i += 1 + len(texts)/maxExpected {
		if tokens := e.grammar.Classify(grammars.Split(texts[i])); len(tokens) > 0 && tokens[0].Class != grammars.Unknown {
			classes = append(classes, tokens[0].Class)
		}
	}
	return classes
}

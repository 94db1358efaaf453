package povel

import (
	"math"

	"povel/asr"
	"povel/asr/ctc"
)

// A backend is a speech engine, made ready for one task.
type backend struct {
	newRecognizer func() (asr.Recognizer, error)
	minConfidence float64    // the default: engines' confidences are on different scales
	graph         *ctc.Graph // of the built-in engine alone
	weights       *weights   // nil keeps the recogniser's own ranking and confidence
}

func backends() map[string]func(*Engine, *task) (*backend, error) {
	return map[string]func(*Engine, *task) (*backend, error){
		"builtin": openBuiltin,
		"julius":  openJulius,
	}
}

func openBuiltin(e *Engine, t *task) (*backend, error) {
	net, err := e.Network()
	if err != nil {
		return nil, err
	}
	search := ctc.DefaultOptions()
	var ranking *weights
	if t.open {
		search.Unknown, search.NBest, search.LatticeBeam = true, maxReadings, deepest
		// With so many words and a free path to fill gaps, noise turns into words unless held back.
		search.LMWeight, search.BlankPenalty = 1, 1.75
		search.Beam, search.MaxActive = 22, 1200
		ranking = &weights{scale: 0.6 * math.Ln10, wholeBonus: 2.5, strayPenalty: 3, calibration: builtinCalibration()}
	}
	minConfidence := 0.65
	if net.Outside() {
		minConfidence = suitOutside(&search, ranking)
	}
	graph, err := ctc.Compile(net, t.entries(), t.model, search)
	if err != nil {
		return nil, err
	}
	return &backend{
		newRecognizer: func() (asr.Recognizer, error) { return ctc.NewRecognizer(graph, net.NewStream()), nil },
		graph:         graph,
		minConfidence: minConfidence,
		weights:       ranking,
	}, nil
}

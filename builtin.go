package povel

import (
	"povel/asr"
	"povel/asr/ctc"
	"povel/asr/network"
)

// A backend is a speech engine, made ready for one task.
type backend struct {
	newRecognizer func() (asr.Recognizer, error)
	minConfidence float64 // the default: engines' confidences are on different scales
}

func backends() map[string]func(Options, *task) (*backend, error) {
	return map[string]func(Options, *task) (*backend, error){
		"builtin": openBuiltin,
		"julius":  openJulius,
	}
}

func openBuiltin(o Options, t *task) (*backend, error) {
	net, err := loadNetwork(o.AM)
	if err != nil {
		return nil, err
	}
	search := ctc.DefaultOptions()
	search.Unknown = t.open
	graph, err := ctc.Compile(net, t.lexicon, t.model, search)
	if err != nil {
		return nil, err
	}
	return &backend{
		newRecognizer: func() (asr.Recognizer, error) { return ctc.NewRecognizer(graph, net.NewStream()), nil },
		minConfidence: 0.2,
	}, nil
}

func loadNetwork(path string) (*network.Model, error) {
	if path == "" {
		return network.Builtin()
	}
	return network.Load(path)
}

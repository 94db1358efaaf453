package dnn

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"povel/asr/mfcc"
	"povel/internal/rawfile"
)

// Limits far above any network that Julius can run in real time.
const (
	maxLayers = 100
	maxNodes  = 1 << 20
)

// A Config is a -dnnconf file.
type Config struct {
	FeatureKind        mfcc.Kind
	FeatureOptions     string // jconf text
	FeatureOptionsLine int
	FeatureLen         int

	path                             string
	context, inputs, hidden, outputs int
	layers                           int
	files                            map[string]string // by key
	priorFactor                      float64
	priorIsLog                       bool
}

// ReadConfig reads a -dnnconf file.
func ReadConfig(path string) (*Config, error) {
	c := &Config{path: path, files: map[string]string{}, priorFactor: 1}
	err := rawfile.FileLines(path, rawfile.Settings, func(number int, line string) error {
		line, _, _ = strings.Cut(line, "#")
		line = strings.TrimSpace(strings.ReplaceAll(line, "\t", " "))
		key, value, ok := strings.Cut(line, " ")
		if !ok && line != "" {
			return errors.New("a line is a key and its value")
		}
		if key == "feature_options" {
			c.FeatureOptionsLine = number
		}
		return c.set(key, strings.TrimSpace(value))
	})
	if err != nil {
		return nil, err
	}
	if c.inputs == 0 || c.inputs != c.FeatureLen*c.context {
		return nil, fmt.Errorf("%s: input_nodes must be feature_len times context_len", path)
	}
	if c.FeatureKind == 0 || c.layers == 0 || c.hidden == 0 || c.outputs == 0 {
		return nil, fmt.Errorf("%s: feature_type, hidden_layers, hidden_nodes and output_nodes must all be given", path)
	}
	return c, nil
}

func (c *Config) set(key, value string) (err error) {
	sizes := map[string]*int{
		"feature_len": &c.FeatureLen, "context_len": &c.context, "input_nodes": &c.inputs,
		"hidden_nodes": &c.hidden, "output_nodes": &c.outputs, "hidden_layers": &c.layers,
	}
	if size := sizes[key]; size != nil {
		if *size, err = strconv.Atoi(value); err != nil || *size < 1 || *size > maxNodes || c.layers > maxLayers {
			return fmt.Errorf("%s is %q; a network may have 1 to %d hidden layers of 1 to %d nodes", key, value, maxLayers, maxNodes)
		}
		return nil
	}
	switch strings.TrimRight(key, "0123456789") {
	case "", "batch_size", "num_threads", "cuda_mode":
	case "feature_type":
		var ok bool
		if c.FeatureKind, ok = mfcc.ParseKind(value); !ok {
			return fmt.Errorf("%q is no kind of feature", value)
		}
	case "feature_options":
		c.FeatureOptions = value
	case "W", "B", "output_W", "output_B", "state_prior":
		c.files[key] = rawfile.Beside(c.path, value)
	case "state_prior_factor":
		if c.priorFactor, err = strconv.ParseFloat(value, 32); err != nil || !(math.Abs(c.priorFactor) <= math.MaxFloat32) {
			return fmt.Errorf("%s is %q, which is not a number", key, value)
		}
	case "state_prior_log10nize":
		if c.priorIsLog = value == "no" || value == "false"; !c.priorIsLog && value != "yes" && value != "true" {
			return fmt.Errorf("%s must be true or false", key)
		}
	default:
		return fmt.Errorf("unknown key %q", key)
	}
	return nil
}

package main

import "os"

func init() { benchmarks = append(benchmarks, benchmark{"recognize-onnx", recognizeONNX}) }

// recognizeONNX times the wav2vec2 that recipe/convert made. What is said matters little to its time.
func recognizeONNX(b *bench) error {
	model := os.Getenv("POVEL_WAV2VEC2")
	if model == "" {
		return missing("POVEL_WAV2VEC2: see docs/models.md")
	}
	for _, in := range []input{spoken(3), spoken(10), spoken(100)} {
		c, err := b.povelOn(in, "recognize {}")
		if err != nil {
			return err
		}
		c.args = append(c.args, "--am", model)
		if _, err := b.time("recognize, wav2vec2 in ONNX", in.label, c); err != nil {
			return err
		}
	}
	return nil
}

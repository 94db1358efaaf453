package onnx

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestChoose(t *testing.T) {
	for files, want := range map[string]string{
		"model.onnx onnx/model.onnx vocab.json README.md":                       "vocab.json model.onnx",
		"config.json onnx/model_fp16.onnx onnx/model_quantized.onnx vocab.json": "vocab.json config.json onnx/model_quantized.onnx",
		"onnx/model.onnx onnx/model.onnx_data vocab.json":                       "vocab.json onnx/model.onnx_data onnx/model.onnx",
		"model.safetensors vocab.json":                                          "recipe/convert",
		"model.onnx":                                                            "no vocab.json",
	} {
		chosen, err := choose(strings.Fields(files))
		if strings.Join(chosen, " ") != want && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s: got %v, %v; want %s", files, chosen, err, want)
		}
	}
}

func settingsOf(t *testing.T, vocab, settings string) (*Model, error) {
	t.Helper()
	dir, m := t.TempDir(), &Model{}
	for name, text := range map[string]string{vocabulary: vocab, config: settings} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return m, m.readSettings(dir)
}

func TestSettings(t *testing.T) {
	m, err := settingsOf(t, "\ufeff{\"a\": 0,\r\n\"_\": 1}", `{"pad_token_id": 1}`)
	if err != nil || m.Blank != 1 || !slices.Equal(m.Outputs, []string{"a", "_"}) || !m.normalize {
		t.Errorf("got %+v, %v", m, err)
	}
	for vocab, want := range map[string]string{
		`{"a": 0}`:                       "CTC blank",
		`{"<pad>": 0, "a": 0}`:           "twice",
		`{"<pad>": 0, "a": 9999999999}`:  "10000 outputs at most",
		`{"slk": {"<pad>": 0}}`:          "vocab.json",
		strings.Repeat(" \n", 1_000_000): "1 MiB at most",
	} {
		if _, err := settingsOf(t, vocab, "{}"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", vocab, err, want)
		}
	}
}

func FuzzSettings(f *testing.F) {
	f.Add(`{"<pad>": 0, "a": 1}`, `{"pad_token_id": 0, "do_normalize": false}`)
	f.Add(`null`, `{"pad_token_id": 7}`)
	f.Fuzz(func(t *testing.T, vocab, settings string) {
		if m, err := settingsOf(t, vocab, settings); err == nil && (m.Blank < 0 || m.Blank >= len(m.Outputs)) {
			t.Errorf("the blank is %d of %d outputs", m.Blank, len(m.Outputs))
		}
	})
}

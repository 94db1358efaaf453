package onnx

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"povel/internal/hub"
	"povel/internal/textfile"
)

// The files beside the model, as Hugging Face's transformers writes them. Only the first is needed.
const (
	vocabulary   = "vocab.json"
	addedTokens  = "added_tokens.json"
	preprocessor = "preprocessor_config.json"
	config       = "config.json"
)

const (
	maxSettings = 1 << 20 // bytes in each of those
	maxOutputs  = 10_000
)

// locate returns the folder of the settings, and the model's file.
func locate(name string) (dir, file string, err error) {
	dir = name
	switch info, err := os.Stat(name); {
	case err != nil:
		if dir, err = hub.Fetch(name, choose, os.Stderr); err != nil {
			return "", "", err
		}
	case !info.IsDir():
		if dir = filepath.Dir(name); !slices.Contains(hub.Files(dir), vocabulary) {
			dir = filepath.Join(dir, "..")
		}
		return dir, name, nil
	}
	files, err := choose(hub.Files(dir))
	if err != nil {
		return "", "", err
	}
	return dir, filepath.Join(dir, files[len(files)-1]), nil
}

// choose lists the files that are needed. The model comes last, so a folder that has it is whole.
func choose(files []string) ([]string, error) {
	var model string
	for _, pattern := range []string{"model.onnx", "onnx/model.onnx", "onnx/model_quantized.onnx", "*.onnx", "onnx/model*.onnx"} {
		if i := slices.IndexFunc(files, func(f string) bool { ok, _ := path.Match(pattern, f); return ok }); i >= 0 {
			model = cmp.Or(model, files[i])
		}
	}
	switch {
	case model == "":
		return nil, errors.New("it holds no model.onnx or onnx/model*.onnx; recipe/convert makes one from a wav2vec2 checkpoint")
	case !slices.Contains(files, vocabulary):
		return nil, fmt.Errorf("it holds no %s, which names the model's outputs", vocabulary)
	}
	needed := []string{vocabulary, addedTokens, preprocessor, config, model + "_data", model + ".data", model}
	return slices.DeleteFunc(needed, func(f string) bool { return !slices.Contains(files, f) }), nil
}

func (m *Model) readSettings(dir string) error {
	numbers := map[string]int{}
	settings := struct {
		Normalize bool `json:"do_normalize"`
		Rate      int  `json:"sampling_rate"`
		Pad       *int `json:"pad_token_id"`
	}{Normalize: true, Rate: sampleRate}
	if err := readJSON(filepath.Join(dir, vocabulary), &numbers); err != nil {
		return err
	}
	if len(numbers) == 0 {
		return fmt.Errorf("%s names no outputs", vocabulary)
	}
	for _, optional := range []struct {
		name string
		into any
	}{{addedTokens, &numbers}, {config, &settings}, {preprocessor, &settings}} {
		if err := readJSON(filepath.Join(dir, optional.name), optional.into); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if m.normalize = settings.Normalize; settings.Rate != sampleRate {
		return fmt.Errorf("the model takes audio at %d Hz, and Povel gives %d", settings.Rate, sampleRate)
	}
	return m.nameOutputs(numbers, settings.Pad)
}

// nameOutputs takes the padding token for the blank, as transformers does.
func (m *Model) nameOutputs(numbers map[string]int, pad *int) error {
	for name, number := range numbers {
		if number < 0 || number >= maxOutputs {
			return fmt.Errorf("%s gives %q the number %d; a model may have %d outputs at most", vocabulary, name, number, maxOutputs)
		}
		m.Outputs = append(m.Outputs, make([]string, max(0, number+1-len(m.Outputs)))...)
		if m.Outputs[number] != "" {
			return fmt.Errorf("%s gives the number %d twice", vocabulary, number)
		}
		m.Outputs[number] = name
	}
	m.Blank = slices.IndexFunc(m.Outputs, func(name string) bool {
		return slices.Contains([]string{"<pad>", "[pad]", "<blank>", "<blk>"}, strings.ToLower(name))
	})
	if pad != nil {
		m.Blank = *pad
	}
	if m.Blank < 0 || m.Blank >= len(m.Outputs) {
		return fmt.Errorf("%s has no <pad> or <blank>, and %s no pad_token_id, to name the CTC blank", vocabulary, config)
	}
	return nil
}

// IsMark reports whether an output is no sound: the space between words, or a token such as <s>.
func IsMark(output string) bool {
	return strings.Trim(output, "|▁ ") == "" || len(output) > 2 && strings.ContainsAny(output[:1], "<[")
}

func readJSON(path string, into any) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	var text bytes.Buffer
	err = textfile.Scan(io.LimitReader(f, 4*maxSettings), path, func(_ int, line []byte) error {
		text.Write(line)
		if text.WriteByte('\n'); text.Len() > maxSettings {
			return errors.New("a model's settings may be 1 MiB at most")
		}
		return nil
	})
	if err != nil {
		return err
	}
	if err := json.Unmarshal(text.Bytes(), into); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

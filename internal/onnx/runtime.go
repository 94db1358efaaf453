//go:build onnx

package onnx

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	ort "github.com/yalue/onnxruntime_go"
)

// available loads the library, once.
var available = sync.OnceValue(func() error {
	ort.SetSharedLibraryPath(libraryPath())
	if err := ort.InitializeEnvironment(ort.WithLogLevelFatal()); err != nil {
		return fmt.Errorf("cannot load ONNX Runtime 1.22 or later; run `make onnxruntime`, or set POVEL_ONNXRUNTIME to the path of libonnxruntime.so: %w", err)
	}
	return ort.DisableTelemetry()
})

// libraryPath ends with a bare name, which the system's loader looks for.
func libraryPath() string {
	const name = "libonnxruntime.so.1"
	if path := os.Getenv("POVEL_ONNXRUNTIME"); path != "" {
		return path
	}
	if program, err := os.Executable(); err == nil {
		beside := filepath.Join(filepath.Dir(program), name)
		if _, err := os.Stat(beside); err == nil {
			return beside
		}
	}
	return name
}

type ortSession struct {
	*ort.DynamicAdvancedSession
	mask []ort.TensorElementDataType // of the attention mask, if the model takes one
}

func newSession(path string) (session, error) {
	options, err := ort.NewSessionOptions()
	if err != nil {
		return nil, err
	}
	defer options.Destroy() //nolint:errcheck // it only frees memory
	// The first load only reads the names, so it need not prepare anything.
	err = errors.Join(options.SetIntraOpNumThreads(1), options.SetMemPattern(false),
		options.SetGraphOptimizationLevel(ort.GraphOptimizationLevelDisableAll), options.AddSessionConfigEntry(noPrepacking, "1"))
	if err != nil {
		return nil, err
	}
	inputs, outputs, err := ort.GetInputOutputInfoWithOptions(path, options)
	if err != nil {
		return nil, err
	}
	s := &ortSession{}
	names, err := s.takeInputs(inputs)
	if err != nil {
		return nil, err
	}
	if len(outputs) == 0 {
		return nil, errors.New("the model has no output")
	}
	output := outputs[max(0, slices.IndexFunc(outputs, func(o ort.InputOutputInfo) bool { return o.Name == "logits" }))]
	err = errors.Join(options.SetGraphOptimizationLevel(ort.GraphOptimizationLevelEnableAll), options.AddSessionConfigEntry(noPrepacking, "0"))
	if err != nil {
		return nil, err
	}
	if s.DynamicAdvancedSession, err = ort.NewDynamicAdvancedSession(path, names, []string{output.Name}, options); err != nil {
		return nil, err
	}
	runtime.AddCleanup(s, func(inner *ort.DynamicAdvancedSession) { _ = inner.Destroy() }, s.DynamicAdvancedSession)
	return s, nil
}

const noPrepacking = "session.disable_prepacking"

// takeInputs returns the name of the waveform, and then that of the mask.
func (s *ortSession) takeInputs(inputs []ort.InputOutputInfo) (names []string, err error) {
	for _, in := range inputs {
		switch {
		case in.Name == "attention_mask":
			names, s.mask = append(names, in.Name), append(s.mask, in.DataType)
		case len(names) == len(s.mask) && len(in.Dimensions) == 2 && in.DataType == ort.TensorElementDataTypeFloat:
			names = slices.Insert(names, 0, in.Name)
		default:
			return nil, fmt.Errorf("the model takes %q of shape %v; Povel gives a float32 waveform of shape [1, samples], as wav2vec2 takes", in.Name, in.Dimensions)
		}
	}
	return names, nil
}

func (s *ortSession) run(samples []float32) (logits []float32, width int, err error) {
	defer runtime.KeepAlive(s)
	var inputs []ort.Value
	outputs := []ort.Value{nil}
	defer func() {
		for _, value := range append(inputs, outputs...) {
			if value != nil {
				err = errors.Join(err, value.Destroy())
			}
		}
	}()
	if inputs, err = appendTensor(inputs, samples); err != nil {
		return nil, 0, err
	}
	for _, kind := range s.mask {
		if kind == ort.TensorElementDataTypeInt32 {
			inputs, err = appendTensor(inputs, slices.Repeat([]int32{1}, len(samples)))
		} else {
			inputs, err = appendTensor(inputs, slices.Repeat([]int64{1}, len(samples)))
		}
	}
	if err == nil {
		err = s.Run(inputs, outputs)
	}
	if err != nil {
		return nil, 0, err
	}
	tensor, ok := outputs[0].(*ort.Tensor[float32])
	if !ok || len(tensor.GetShape()) != 3 {
		return nil, 0, errors.New("the model's output is not float32 scores of shape [1, frames, outputs]")
	}
	return slices.Clone(tensor.GetData()), int(tensor.GetShape()[2]), nil
}

func appendTensor[T ort.TensorData](values []ort.Value, row []T) ([]ort.Value, error) {
	tensor, err := ort.NewTensor(ort.NewShape(1, int64(len(row))), row)
	if err != nil {
		return values, err
	}
	return append(values, tensor), nil
}

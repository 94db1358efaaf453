//go:build !onnx

package onnx

import "errors"

func available() error {
	return errors.New("this povel was built without ONNX Runtime; build it with `make program onnxruntime`, or with `go build -tags onnx ./cmd/povel`")
}

func newSession(string) (session, error) { return nil, available() }

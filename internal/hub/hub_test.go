package hub

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const weights = "the weights"

// serve stands in for the hub. Its one model has one file, which send writes.
func serve(t *testing.T, send http.HandlerFunc) *httptest.Server {
	t.Helper()
	mux := http.NewServeMux()
	mux.HandleFunc("/api/models/owner/model/revision/main", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"sha": "c0ffee", "siblings": [{"rfilename": "README.md"},
			{"rfilename": "onnx/model.onnx", "lfs": {"sha256": "%x"}}]}`, sha256.Sum256([]byte(weights)))
	})
	mux.HandleFunc("/owner/model/resolve/c0ffee/onnx/model.onnx", send)
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	t.Setenv("HF_ENDPOINT", server.URL)
	t.Setenv("HF_HOME", t.TempDir())
	for _, name := range []string{"HF_HUB_CACHE", "HF_HUB_OFFLINE", "HF_TOKEN"} {
		t.Setenv(name, "")
	}
	return server
}

func theModel(files []string) ([]string, error) {
	if !slices.Contains(files, "onnx/model.onnx") {
		return nil, errors.New("no model")
	}
	return []string{"onnx/model.onnx"}, nil
}

func TestFetchesOnceAndSaysSo(t *testing.T) {
	server := serve(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, weights) })
	for _, online := range []bool{true, false} {
		var notices strings.Builder
		dir, err := Fetch("owner/model", theModel, &notices)
		if want := filepath.Join(os.Getenv("HF_HOME"), "hub/models--owner--model/snapshots/c0ffee"); err != nil || dir != want {
			t.Fatalf("got %q, %v", dir, err)
		}
		if data, _ := os.ReadFile(filepath.Join(dir, "onnx/model.onnx")); string(data) != weights {
			t.Errorf("the file holds %q", data)
		}
		if strings.Contains(notices.String(), server.URL) != online {
			t.Errorf("online %v, and the notices are %q", online, notices.String())
		}
		server.Close()
	}
}

func TestABrokenDownloadIsNotKept(t *testing.T) {
	answers := []http.HandlerFunc{
		func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", "11")
			fmt.Fprint(w, "the")
		},
		func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "the wrights") },
		func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) },
	}
	next := make(chan http.HandlerFunc, 1)
	serve(t, func(w http.ResponseWriter, r *http.Request) { (<-next)(w, r) })
	for i, want := range []string{"unexpected EOF", "damaged", "502"} {
		next <- answers[i]
		if _, err := Fetch("owner/model", theModel, io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
		if left, _ := filepath.Glob(filepath.Join(os.Getenv("HF_HOME"), "hub/*/snapshots/*/onnx/*")); left != nil {
			t.Errorf("%s left %v", want, left)
		}
	}
}

func TestRefusals(t *testing.T) {
	serve(t, http.NotFound)
	if _, err := Fetch("owner/other", theModel, io.Discard); err == nil || !strings.Contains(err.Error(), "no such model") {
		t.Errorf("an unknown model: %v", err)
	}
	t.Setenv("HF_HUB_OFFLINE", "1")
	if _, err := Fetch("owner/model", theModel, io.Discard); err == nil || !strings.Contains(err.Error(), "HF_HUB_OFFLINE") {
		t.Errorf("offline: %v", err)
	}
}

func TestMistypedPathsAreNoNames(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Mkdir("models", 0o700); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]bool{
		"facebook/wav2vec2-base-960h": true, "owner/model@v1.0": true,
		"models/englsh": false, "englsh": false, "./a/b": false, "../a": false, "/a/b": false, "a/b/c": false, "a/b/": false,
		"work/slovak.weights": false, "a/model.onnx": false, "~/model": false,
	} {
		if IsName(name) != want {
			t.Errorf("%s: want %v", name, want)
		}
	}
}

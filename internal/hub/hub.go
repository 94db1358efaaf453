// Package hub fetches a model's files from the Hugging Face hub into the cache
// that the hub's own tools use. It honours HF_ENDPOINT, HF_TOKEN, HF_HUB_CACHE,
// HF_HOME and HF_HUB_OFFLINE.
package hub

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"povel/internal/atomicfile"
)

const (
	maxListing = 8 << 20
	maxFile    = 16 << 30
	patience   = 5 * time.Minute // for a server that sends nothing; a mirror may first fetch the file itself
)

// IsName reports whether name is owner/model or owner/model@revision, and no
// mistyped path: no folder here is named like the owner, and the model is not named like a file.
func IsName(name string) bool {
	owner, _, _ := strings.Cut(name, "/")
	_, err := os.Lstat(owner)
	return errors.Is(err, fs.ErrNotExist) && !slices.Contains([]string{".weights", ".onnx", ".json"}, filepath.Ext(name)) &&
		regexp.MustCompile(`^\w[\w.-]*/\w[\w.-]*(@\w[\w.-]*)?$`).MatchString(name)
}

// A Choice picks the files that are needed among those that a model has, or says why it cannot.
type Choice func(files []string) ([]string, error)

// Fetch returns the folder that holds the chosen files of a model. If the cache
// has them it uses no network; otherwise it first says so to notices.
func Fetch(name string, choose Choice, notices io.Writer) (string, error) {
	model, revision, _ := strings.Cut(name, "@")
	revision = cmp.Or(revision, "main")
	cache, err := cacheOf(model)
	if err != nil {
		return "", err
	}
	ref := filepath.Join(cache, "refs", revision)
	if commit, err := os.ReadFile(ref); err == nil {
		dir := filepath.Join(cache, "snapshots", strings.TrimSpace(string(commit)))
		if _, err := choose(Files(dir)); err == nil {
			return dir, nil
		}
	}
	if slices.Contains([]string{"1", "true", "yes", "on"}, strings.ToLower(os.Getenv("HF_HUB_OFFLINE"))) {
		return "", fmt.Errorf("there is no such file or folder, %s does not hold it, and HF_HUB_OFFLINE is set", filepath.Dir(cache))
	}
	endpoint := strings.TrimSuffix(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/")
	fmt.Fprintf(notices, "%s is no file or folder here; asking %s for it\n", name, endpoint)
	commit, sums, err := list(endpoint + "/api/models/" + model + "/revision/" + revision + "?blobs=true")
	if err != nil {
		return "", err
	}
	files, err := choose(slices.Sorted(maps.Keys(sums)))
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, "snapshots", commit)
	for _, file := range files {
		if _, err := os.Stat(filepath.Join(dir, file)); err == nil {
			continue
		}
		fmt.Fprintf(notices, "downloading %s into %s\n", file, dir)
		address := endpoint + "/" + model + "/resolve/" + commit + "/" + (&url.URL{Path: file}).EscapedPath()
		if err := download(address, filepath.Join(dir, file), sums[file]); err != nil {
			return "", err
		}
	}
	return dir, save(ref, func(w io.Writer) error { _, err := io.WriteString(w, commit); return err })
}

// Files lists a model's folder and the folders in it, as the hub names its files.
func Files(dir string) []string {
	top, _ := fs.Glob(os.DirFS(dir), "*") // the patterns are well formed
	below, _ := fs.Glob(os.DirFS(dir), "*/*")
	return append(top, below...)
}

func cacheOf(model string) (string, error) {
	cache, home := os.Getenv("HF_HUB_CACHE"), os.Getenv("HF_HOME")
	if cache == "" && home == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("set HF_HOME to a folder for downloaded models: %w", err)
		}
		home = filepath.Join(user, "huggingface")
	}
	return filepath.Join(cmp.Or(cache, filepath.Join(home, "hub")), "models--"+strings.ReplaceAll(model, "/", "--")), nil
}

// list returns a revision's commit and its files, the large ones with their SHA-256.
func list(address string) (commit string, sums map[string]string, err error) {
	var info struct {
		SHA      string
		Siblings []struct {
			Rfilename string
			LFS       struct{ SHA256 string }
		}
	}
	err = get(address, func(body io.Reader) error { return json.NewDecoder(io.LimitReader(body, maxListing)).Decode(&info) })
	if err != nil {
		return "", nil, err
	}
	if _, err := hex.DecodeString(info.SHA); err != nil || info.SHA == "" {
		return "", nil, fmt.Errorf("%s names no commit", address)
	}
	sums = map[string]string{}
	for _, file := range info.Siblings {
		if filepath.IsLocal(file.Rfilename) {
			sums[file.Rfilename] = file.LFS.SHA256
		}
	}
	return info.SHA, sums, nil
}

func download(address, path, sum string) error {
	return get(address, func(body io.Reader) error {
		return save(path, func(w io.Writer) error {
			hash := sha256.New()
			switch n, err := io.Copy(io.MultiWriter(w, hash), io.LimitReader(body, maxFile+1)); {
			case err != nil:
				return err
			case n > maxFile:
				return fmt.Errorf("a model's file may be %d GiB at most", maxFile>>30)
			case sum != "" && sum != hex.EncodeToString(hash.Sum(nil)):
				return errors.New("the file came damaged; try again")
			}
			return nil
		})
	})
}

func save(path string, write func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return atomicfile.Write(path, write)
}

func get(address string, read func(io.Reader) error) error {
	ctx, cancel := context.WithCancelCause(context.Background())
	defer cancel(nil)
	timer := time.AfterFunc(patience, func() { cancel(errors.New("the server has stalled")) })
	defer timer.Stop()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	if token := os.Getenv("HF_TOKEN"); token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	switch response.StatusCode {
	case http.StatusOK:
		err = read(watched{response.Body, timer})
	case http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound:
		err = fmt.Errorf("%s: the hub has no such model, or it needs HF_TOKEN", response.Status)
	default:
		err = errors.New(response.Status)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", address, err)
	}
	return nil
}

// watched puts its timer off whenever data comes.
type watched struct {
	io.Reader
	timer *time.Timer
}

func (w watched) Read(p []byte) (int, error) {
	w.timer.Reset(patience)
	return w.Reader.Read(p)
}

package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/spf13/viper"
	"go.yaml.in/yaml/v3"

	"povel/internal/textfile"
)

// A settingsError is a fault in the settings file or the environment.
type settingsError struct{ error }

// The flags that describe an installation rather than one call, and so may also
// come from the environment or the settings file. Those of the head unit reach no other command.
var (
	generalSettings  = []string{"dict", "lists", "without", "engine", "julius", "am", "min-confidence", "microphone"}
	headUnitSettings = []string{"speaker", "reference", "synthesiser", "merge", "watch", "mqtt", "websocket", "page", "token", "profile", "camera"}
)

const maxSettingsSize = 64 << 10

// applySettings fills each setting that the command line left out from
// POVEL_NAME or else from the settings file.
func applySettings(cmd *cobra.Command) error {
	v := viper.New()
	v.SetEnvPrefix("povel")
	v.SetEnvKeyReplacer(strings.NewReplacer("-", "_"))
	v.AutomaticEnv()
	if err := v.BindPFlag("config", cmd.Root().PersistentFlags().Lookup("config")); err != nil {
		return err
	}
	written, err := readSettings(v.GetString("config"))
	if err != nil {
		return settingsError{err}
	}
	names := generalSettings
	if cmd.Name() == "listen" {
		names = slices.Concat(generalSettings, headUnitSettings)
	}
	for _, name := range names {
		flag := cmd.Flags().Lookup(name)
		if flag == nil || flag.Changed {
			continue
		}
		s, found := written[name]
		if v.IsSet(name) {
			s, found = setting{place: "POVEL_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_")), text: v.GetString(name)}, true
		}
		if found {
			if err := s.apply(flag); err != nil {
				return settingsError{fmt.Errorf("%s: %w", s.place, err)}
			}
		}
	}
	return nil
}

// A setting is a value as it was typed, so that the token 0123 does not become 83.
type setting struct {
	place string
	text  string
	list  []string // if it was written as one
}

func (s setting) apply(flag *pflag.Flag) error {
	if list, ok := flag.Value.(pflag.SliceValue); ok {
		return list.Replace(append(s.list, filepath.SplitList(s.text)...))
	}
	if s.list != nil {
		return fmt.Errorf("%s takes one value, not a list", flag.Name)
	}
	if err := flag.Value.Set(s.text); err != nil {
		expected := map[string]string{"bool": "true or false", "float64": "a number such as 0.5"}[flag.Value.Type()]
		if expected == "" {
			return err
		}
		return fmt.Errorf("%s is %q, but must be %s", flag.Name, s.text, expected)
	}
	return nil
}

// readSettings reads the file at path or, without one, the user's own if there is one.
func readSettings(path string) (map[string]setting, error) {
	if path != "" {
		return readSettingsFile(path)
	}
	dir, err := os.UserConfigDir()
	for _, name := range []string{"config.yaml", "config.yml"} {
		if err == nil {
			if settings, err := readSettingsFile(filepath.Join(dir, "povel", name)); !errors.Is(err, fs.ErrNotExist) {
				return settings, err
			}
		}
	}
	return nil, nil
}

func readSettingsFile(path string) (map[string]setting, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return parseSettings(f, path)
}

func parseSettings(r io.Reader, path string) (map[string]setting, error) {
	var text []byte
	err := textfile.Scan(r, path, func(_ int, line []byte) error {
		line = bytes.ReplaceAll(line, []byte(":\u00a0"), []byte(": ")) // as pasted from a web page
		if text = append(append(text, line...), '\n'); len(text) > maxSettingsSize {
			return fmt.Errorf("a settings file may have %d KiB at most", maxSettingsSize>>10)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	var document, second yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	if err := decoder.Decode(&document); err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if err := decoder.Decode(&second); !errors.Is(err, io.EOF) && (err != nil || second.Content[0].Tag != "!!null") {
		return nil, fmt.Errorf("%s: a line of --- or a change of indentation ends the settings before the file does", path)
	}
	if len(document.Content) == 0 || document.Content[0].Tag == "!!null" {
		return nil, nil
	}
	top := document.Content[0]
	if top.Kind != yaml.MappingNode {
		return nil, textfile.Errorf(path, top.Line, `settings are written as "name: value", with a space after the colon`)
	}
	settings := map[string]setting{}
	for pair := range slices.Chunk(top.Content, 2) {
		if err := addSetting(settings, path, pair[0], pair[1]); err != nil {
			return nil, &textfile.Error{File: path, Line: pair[0].Line, Err: err}
		}
	}
	return settings, nil
}

func addSetting(settings map[string]setting, path string, key, value *yaml.Node) error {
	name := strings.ReplaceAll(strings.ToLower(key.Value), "_", "-")
	if names := slices.Concat(generalSettings, headUnitSettings); !slices.Contains(names, name) {
		return fmt.Errorf("there is no setting %q; the settings are %s", key.Value, strings.Join(names, ", "))
	}
	if _, twice := settings[name]; twice {
		return fmt.Errorf("%s is set twice", name)
	}
	s := setting{place: fmt.Sprintf("%s:%d", path, key.Line)}
	if value.Alias != nil {
		value = value.Alias
	}
	switch {
	case value.Tag == "!!null":
		return nil
	case value.Kind == yaml.ScalarNode:
		s.text = value.Value
	case value.Decode(&s.list) != nil:
		return fmt.Errorf("%s must be a value or a list of values", name)
	}
	settings[name] = s
	return nil
}

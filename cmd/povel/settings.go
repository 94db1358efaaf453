package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/spf13/viper"
)

// A settingsError is a fault in the settings file or the environment.
type settingsError struct{ error }

// settingNames lists the flags that describe an installation rather than one
// call, and so may also come from the environment or the settings file.
var settingNames = []string{"dict", "lists", "without", "engine", "julius", "am", "min-confidence",
	"microphone", "speaker", "reference", "synthesiser", "merge", "watch", "mqtt", "websocket", "page", "token"}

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
	v.SetConfigType("yaml")
	if path := v.GetString("config"); path != "" {
		v.SetConfigFile(path)
	} else if dir, err := os.UserConfigDir(); err == nil {
		v.AddConfigPath(filepath.Join(dir, "povel"))
	}
	if err := v.ReadInConfig(); err != nil && !errors.As(err, new(viper.ConfigFileNotFoundError)) {
		return settingsError{fmt.Errorf("%s: %w", v.ConfigFileUsed(), err)}
	}
	for _, name := range v.AllKeys() {
		if name != "config" && !slices.Contains(settingNames, name) {
			return settingsError{fmt.Errorf("%s: there is no setting %q; the settings are %s", v.ConfigFileUsed(), name, strings.Join(settingNames, ", "))}
		}
	}
	for _, name := range settingNames {
		if flag := cmd.Flags().Lookup(name); flag != nil && !flag.Changed && v.IsSet(name) {
			if err := setFlag(flag, v); err != nil {
				return settingsError{fmt.Errorf("setting %s: %w", name, err)}
			}
		}
	}
	return nil
}

func setFlag(flag *pflag.Flag, v *viper.Viper) error {
	list, isList := flag.Value.(pflag.SliceValue)
	if !isList {
		return flag.Value.Set(v.GetString(flag.Name))
	}
	if text, isText := v.Get(flag.Name).(string); isText {
		return list.Replace(filepath.SplitList(text))
	}
	return list.Replace(v.GetStringSlice(flag.Name))
}

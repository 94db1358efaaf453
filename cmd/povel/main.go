// Command povel turns spoken Slovak into commands for a car, and builds and
// measures the models that this takes.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"
)

// subcommands holds a constructor for each subcommand; each file adds its own.
var subcommands []func() *cobra.Command

// errReported ends a command with status 1 when it has already printed why.
var errReported = errors.New("failed")

// A usageError ends a command with status 2.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func main() {
	os.Exit(run(context.Background(), commandLine(os.Args), os.Stdin, os.Stdout, os.Stderr))
}

// run carries out one command line and returns the exit status.
func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := newRootCommand()
	started := false
	markStart(root, &started)
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)

	cmd, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errReported):
		return 1
	case errors.As(err, new(settingsError)), started && !errors.As(err, new(usageError)):
		report(cmd, err)
		return 1
	default:
		report(cmd, fmt.Errorf("%w\nSee '%s --help'", err, cmd.CommandPath()))
		return 2
	}
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "povel",
		Short: "An offline Slovak voice front end for cars",
		Long: `Povel is an offline Slovak voice front end for cars. To try it:

  povel chat                   type to a simulated car
  povel recognize FILE.wav     turn a recording into commands
  povel listen --verbose       run the head unit on the microphone`,
		Version:           version(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error { return applySettings(cmd) },
	}
	root.PersistentFlags().String("config", "", "settings `file` (default: povel/config.yaml in the user's configuration folder)")
	for _, newCommand := range subcommands {
		root.AddCommand(newCommand())
	}
	group(root, "In the car:", "listen", "devices", "profile", "replay")
	group(root, "Sentences and dictionaries:", "recognize", "parse", "chat", "dict", "pronounce")
	group(root, "Measuring and training:", "record", "eval", "wer", "experiment", "lm", "detect")
	group(root, "For users of Julius:", "julius", "mkdfa", "am", "export")
	return root
}

// group lists subcommands together in the help.
func group(root *cobra.Command, title string, names ...string) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, cmd := range root.Commands() {
		if slices.Contains(names, cmd.Name()) {
			cmd.GroupID = title
		}
	}
}

// version is the tag or commit that the program was built from.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// markStart lets run tell cobra's complaints about the command line, which come
// before a command starts, from the command's own failures.
func markStart(cmd *cobra.Command, started *bool) {
	if work := cmd.RunE; work != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			*started = true
			return work(cmd, args)
		}
	} else if cmd.HasParent() {
		// Left alone, cobra answers a mistyped subcommand of a group with help and status 0.
		cmd.Args = cobra.NoArgs
		cmd.RunE = func(*cobra.Command, []string) error { return usagef("name a subcommand") }
	}
	for _, sub := range cmd.Commands() {
		markStart(sub, started)
	}
}

// report prints an error or a warning on standard error.
func report(cmd *cobra.Command, err error) { cmd.PrintErrln("povel:", err) }

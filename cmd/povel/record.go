package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"povel/internal/audio"
	"povel/internal/record"
)

func init() { subcommands = append(subcommands, newRecordCommand) }

type recordFlags struct {
	engine                                engineFlags
	session                               record.Session
	speaker, condition, microphone, audio string
	devices                               []string
	show                                  bool
}

func newRecordCommand() *cobra.Command {
	var f recordFlags
	cmd := &cobra.Command{
		Use:   "record FOLDER --speaker NAME",
		Short: "Prompt a speaker through sentences, and store them for eval and training",
		Long: `Show sentences from the dictionaries one by one, and record a speaker saying them.

FOLDER receives a WAV file for each, and manifest.tsv with their texts and commands.
Run it again to go on where it stopped, or with another speaker.`,
		Example: `  povel record drivers --speaker eva --lists lists
  arecord -q -f S16_LE -r 16000 | povel record drivers --speaker eva --audio -
  povel eval drivers/manifest.tsv --lists lists`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0]) },
	}
	f.engine.addDictionaryFlags(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.speaker, "speaker", "", "the `name` of who speaks; each gets sentences of their own")
	flags.StringVar(&f.condition, "condition", "", "a `label` such as parked or motorway; each starts the sentences anew")
	flags.IntVar(&f.session.Count, "count", 100, "stop when the folder holds this `number` of the speaker's sentences")
	flags.StringSliceVar(&f.devices, "only", nil, "take sentences of these `devices` alone")
	flags.BoolVar(&f.show, "show", false, "print the sentences that would come, and record nothing")
	flags.StringVar(&f.microphone, "microphone", "", "the `device` to record from: a number or part of a name from 'povel devices'")
	flags.StringVar(&f.audio, "audio", "", "take the sound from this WAV or FLAC `file`, or from standard input if it is -")
	flags.DurationVar(&f.session.Pause, "pause", time.Second, "the silence that ends a sentence")
	return cmd
}

func (f *recordFlags) run(cmd *cobra.Command, dir string) (err error) {
	s := &f.session
	switch {
	case f.speaker == "":
		return usagef("say who speaks, with --speaker NAME")
	case s.Count < 1:
		return usagef("--count must be at least 1")
	case s.Pause < 300*time.Millisecond || s.Pause > 5*time.Second:
		return usagef("--pause must be from 300ms to 5s")
	}
	if s.Folder, err = record.NewFolder(dir, f.speaker, f.condition); err != nil {
		return usageError{err}
	}
	engine, err := f.engine.open(cmd)
	if err != nil {
		return err
	}
	if s.Prompts, err = record.Prompts(engine.Grammar(), f.speaker, f.devices); err != nil {
		return err
	}
	if f.show {
		return f.print(cmd)
	}
	return f.record(cmd)
}

func (f *recordFlags) print(cmd *cobra.Command) error {
	rest, recorded, err := f.session.Folder.Remaining(f.session.Prompts)
	if err != nil {
		return err
	}
	var text strings.Builder
	for _, p := range rest[:min(len(rest), max(f.session.Count-recorded, 0))] {
		fmt.Fprintln(&text, p.Text)
	}
	_, err = io.WriteString(cmd.OutOrStdout(), text.String())
	return err
}

func (f *recordFlags) record(cmd *cobra.Command) (err error) {
	s := &f.session
	s.Screen = cmd.ErrOrStderr()
	switch f.audio {
	case "":
		s.Source, err = record.OpenMicrophone(f.microphone)
		s.Keys, s.Live = cmd.InOrStdin(), true
	case audio.Stdin:
		if terminal, err := os.Open("/dev/tty"); err == nil {
			defer terminal.Close()
			s.Keys, s.Live = terminal, isPipe(cmd.InOrStdin())
		}
		fallthrough
	default:
		s.Source, err = audio.Open(f.audio, cmd.InOrStdin())
	}
	if err != nil {
		return err
	}
	recorded, wanted, err := s.Run()
	if recorded > 0 {
		fmt.Fprintf(cmd.OutOrStdout(), "%s has %d of %d sentences by %s.\n", s.Folder.Manifest(), recorded, wanted, f.speaker)
	} else if err == nil && !s.Live {
		err = errors.New("the sound holds no speech")
	}
	return errors.Join(err, s.Source.Close())
}

func isPipe(r io.Reader) bool {
	file, ok := r.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeNamedPipe != 0
}

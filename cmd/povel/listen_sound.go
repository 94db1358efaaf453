package main

import (
	"errors"
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"povel/internal/audio"
	"povel/internal/drive"
	"povel/internal/headunit"
	"povel/internal/mic"
	"povel/internal/voice"
)

func init() {
	listenParts = append(listenParts, newSoundPart)
	subcommands = append(subcommands, newDevicesCommand)
}

// soundFlags say where the head unit's sound comes from and goes to.
type soundFlags struct {
	microphone, speaker, synthesiser string
	audio, script, orScript          string
	reference, fast                  bool

	attach func(*listening) error // set for a scripted drive
}

func newSoundPart(cmd *cobra.Command) listenPart {
	var f soundFlags
	flags := cmd.Flags()
	flags.StringVar(&f.microphone, "microphone", "", "the `device` to record from: a number or part of a name from 'povel devices'")
	flags.StringVar(&f.speaker, "speaker", "", "the `device` to play replies on")
	flags.BoolVar(&f.reference, "reference", false, "the input's second channel is what the car's loudspeakers play; cancel its echo")
	flags.StringVar(&f.synthesiser, "synthesiser", string(voice.Espeak), "a `command` that turns text on its input into WAV on its output, or none")
	flags.StringVar(&f.audio, "audio", "", "listen to this WAV or FLAC `file`, or to standard input if it is -")
	flags.StringVar(&f.script, "script", "", "listen to a synthetic driver who follows this `file`")
	flags.StringVar(&f.orScript, "or-script", "", "follow this `file` as --script does, but only if there is no microphone, and keep running afterwards")
	flags.BoolVar(&f.fast, "fast", false, "take a file or a script faster than real time")
	cmd.MarkFlagsMutuallyExclusive("audio", "script", "or-script")
	return listenPart{configure: f.configure, attach: func(l *listening) error {
		if f.attach == nil {
			return nil
		}
		return f.attach(l)
	}}
}

func (f *soundFlags) configure(l *listening) error {
	if f.synthesiser != "none" {
		l.config.Voice = voice.Synthesiser(f.synthesiser)
	}
	switch {
	case f.audio != "":
		return f.openRecording(l)
	case f.script != "":
		return f.openScript(l, f.script)
	case f.fast:
		return usagef("--fast needs --audio or --script")
	}
	card, err := headunit.OpenCard(f.microphone, f.speaker, f.reference)
	if err != nil && f.orScript != "" {
		report(l.cmd, err)
		card.Close()
		return f.openScript(l, f.orScript)
	}
	l.config.Sound = card // which reports its own error, and tries again
	l.onExit(func() error { card.Close(); return nil })
	return nil
}

func (f *soundFlags) openRecording(l *listening) error {
	reader, err := audio.Open(f.audio, l.cmd.InOrStdin())
	if err != nil {
		return err
	}
	l.onExit(reader.Close)
	sound, err := headunit.NewRecording(reader, f.reference)
	f.use(l, sound)
	return err
}

// use takes a sound that waits for the unit. A pipe sets its own pace.
func (f *soundFlags) use(l *listening, sound headunit.Sound) {
	if f.audio == audio.Stdin {
		sound = headunit.Piped(sound)
	} else if !f.fast {
		sound = headunit.Paced(sound)
	}
	l.config.Sound, l.config.InStep = sound, true
}

func (f *soundFlags) openScript(l *listening, path string) error {
	script, err := drive.ReadScript(path)
	if err != nil {
		return err
	}
	cabin := drive.NewCabin()
	f.use(l, cabin)
	l.config.Engine.Entries, l.verbose = script.Entries, true
	f.attach = func(l *listening) error {
		var err error
		stop := cabin.Direct(l.unit, func() {
			l.cmd.PrintErrf("Playing %s. The driver is synthetic: espeak-ng in a simulated cabin.\n", path)
			err = script.Play(l.ctx, cabin, voice.Espeak+" -v sk+m3 -s 160", func(text string) { l.cmd.PrintErrln("\ndriver:", text) })
			if err == nil && f.orScript != "" && l.ctx.Err() == nil {
				l.cmd.PrintErrln("\nThe drive is over. You can still type on the page; Ctrl-C stops Povel.")
				cabin.Until(func() bool { return false })
			}
		})
		l.onExit(func() error { stop(); return err })
		return nil
	}
	return nil
}

func newDevicesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "devices",
		Short: "List the microphones and loudspeakers that povel listen can use",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			devices, err := mic.Devices()
			if err != nil {
				return err
			}
			rows := "number\tinputs\toutputs\tname\n"
			for _, d := range devices {
				rows += fmt.Sprintf("%d\t%d\t%d\t%s\n", d.Number, d.Inputs, d.Outputs, d.Name)
			}
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			_, err = fmt.Fprint(table, rows)
			return errors.Join(err, table.Flush())
		},
	}
}

package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"povel/internal/headunit"
	"povel/internal/profile"
	"povel/internal/spool"
)

func init() { subcommands = append(subcommands, newListenCommand) }

// listenParts holds what plugs into the head unit. Each adds its flags to the command.
var listenParts []func(*cobra.Command) listenPart

// A listenPart has two steps, either of which may be nil.
type listenPart struct {
	configure func(*listening) error // before the unit exists
	attach    func(*listening) error // before it runs
}

// listening is one run of povel listen.
type listening struct {
	ctx     context.Context // done when the unit has stopped
	cmd     *cobra.Command
	config  headunit.Config
	unit    *headunit.Unit
	profile *profile.Profile // nil without --profile; ready for attach
	verbose bool             // the conversation is printed
	closers []func() error
}

// onExit adds work for after the unit has stopped. The last added is done first.
func (l *listening) onExit(work func() error) { l.closers = append(l.closers, work) }

func newListenCommand() *cobra.Command {
	var engine engineFlags
	var parts []listenPart
	cmd := &cobra.Command{
		Use:   "listen",
		Short: "Run the head unit: listen, carry out commands and answer",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			context.AfterFunc(ctx, stop) // a second signal ends the program at once
			debug.SetGCPercent(25)       // compiling makes much garbage and listening little, so this costs next to nothing
			stderr := cmd.ErrOrStderr()
			spooled := spool.New(stderr, func(error) {}) // there is nowhere to report it
			cmd.SetErr(spooled)
			defer func() {
				_ = spooled.Close()
				cmd.SetErr(stderr)
			}()
			l := &listening{ctx: ctx, cmd: cmd, config: headunit.Config{Engine: engine.Options}}
			l.config.Dialog.Simulated = true
			err := l.run(parts)
			stop()
			for _, work := range slices.Backward(l.closers) {
				err = errors.Join(err, work())
			}
			return err
		},
	}
	engine.addListeningFlags(cmd)
	cmd.Flags().BoolVar(&engine.Merge, "merge", false, "learn the driver's habits by merge, not by interpolation")
	for _, newPart := range listenParts {
		parts = append(parts, newPart(cmd))
	}
	return cmd
}

func (l *listening) run(parts []listenPart) (err error) {
	for _, part := range parts {
		if part.configure != nil {
			if err := part.configure(l); err != nil {
				return err
			}
		}
	}
	if l.unit, err = headunit.New(l.config); err != nil {
		return err
	}
	l.config.Compiled = nil // a reload frees it
	l.onExit(l.unit.Close)
	l.unit.Observe(func(n headunit.Notice) {
		if n.Fault != nil {
			report(l.cmd, n.Fault)
		}
	})
	for _, part := range parts {
		if part.attach != nil {
			if err := part.attach(l); err != nil {
				return err
			}
		}
	}
	return l.unit.Run(l.ctx)
}

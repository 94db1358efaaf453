// Package dropin is the program julius on Povel's decoder: it takes Julius'
// options and models, prints its result lines and serves its protocols.
//
// One goroutine, the session, owns all state. It takes events from the input
// and, in module mode, commands from the client.
package dropin

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"strconv"

	"povel/internal/julius/jconf"
)

// The version of Julius whose behaviour this is, as its module protocol tells it.
const (
	engineType    = "JuliusLib"
	engineVersion = "4.6"
	engineSetup   = "fast"
)

// ErrSkipped ends a run in which some input was reported as unreadable.
var ErrSkipped = errors.New("some input could not be read")

// Run does what "julius args..." does, until the input ends or ctx is done.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) error {
	cfg, err := jconf.Parse(args)
	switch {
	case err != nil:
		return err
	case cfg.Help:
		return printHelp(stdout)
	case cfg.Version:
		_, err := fmt.Fprintf(stdout, "Povel, standing in for %s rev.%s (%s)\n", engineType, engineVersion, engineSetup)
		return err
	}
	var log io.Writer
	if cfg.LogFile != "" && !cfg.NoLog {
		file, err := os.Create(cfg.LogFile)
		if err != nil {
			return err
		}
		defer file.Close()
		log = file
	}
	s, err := newSession(cfg, newConsole(cfg, stdout, stderr, log))
	if err != nil {
		return err
	}
	return s.run(ctx, &input{cfg: cfg, rate: s.fronts[0].SampleRate, stdin: stdin, prompts: stderr})
}

func (s *session) run(ctx context.Context, in *input) (err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if s.cfg.Input == jconf.Adinnet {
		if in.listener, err = s.listen(ctx, "adinnet", s.cfg.AudioPort); err != nil {
			return err
		}
		defer in.listener.Close()
	}
	if s.cfg.Module {
		s.fail(s.serve(ctx, in))
	} else {
		in.emit = func(ev event) bool { return ctx.Err() == nil && s.handle(ev) }
		in.run(ctx)
	}
	if s.cfg.Input <= jconf.AudioFiles {
		s.notef("%d files processed\n", s.files)
	}
	if s.fail(s.flush()); s.err == nil && s.skipped {
		return ErrSkipped
	}
	return s.err
}

// listen opens a port until ctx is done.
func (s *session) listen(ctx context.Context, what string, port int) (net.Listener, error) {
	l, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(s.cfg.Bind, strconv.Itoa(port)))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", what, err)
	}
	context.AfterFunc(ctx, func() { _ = l.Close() })
	s.logf("STAT: %s listens at %s\n", what, l.Addr())
	return l, s.flush()
}

func printHelp(to io.Writer) error {
	headings := map[jconf.Support]string{
		jconf.Followed: "Options", jconf.Accepted: "Accepted, and without effect", jconf.Refused: "Refused",
	}
	text := "Usage: julius [-C FILE.jconf] [OPTION...]\n"
	for _, o := range jconf.Options() {
		if heading, first := headings[o.Support]; first {
			text += "\n" + heading + ":\n"
			delete(headings, o.Support)
		}
		text += fmt.Sprintf("  %s %s\n      %s\n", o.Names, o.Args, o.Meaning)
	}
	_, err := io.WriteString(to, text)
	return err
}

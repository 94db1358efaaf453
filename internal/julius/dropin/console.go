package dropin

import (
	"bufio"
	"fmt"
	"io"

	"golang.org/x/text/encoding"

	"povel/internal/julius/jconf"
)

// A console holds the places where text goes. Like Julius, it logs to standard output.
type console struct {
	cfg         *jconf.Config
	stdout      *bufio.Writer
	stderr, log io.Writer
}

func newConsole(cfg *jconf.Config, stdout, stderr, logFile io.Writer) *console {
	c := &console{cfg, bufio.NewWriter(stdout), stderr, logFile}
	if cfg.NoLog {
		c.log = io.Discard
	} else if logFile == nil {
		c.log = c.stdout
	}
	return c
}

// print writes result lines, unless a module client gets the results. flush reports a failure.
func (c *console) print(text string) {
	if !c.cfg.Module {
		_, _ = c.stdout.WriteString(c.convert(text))
	}
}

func (c *console) flush() error { return c.stdout.Flush() }

func (c *console) logf(format string, args ...any) { _, _ = fmt.Fprintf(c.log, format, args...) }

// verbose logs a line that -quiet leaves out.
func (c *console) verbose(line string) {
	if !c.cfg.Quiet {
		c.logf("%s\n", line)
	}
}

func (c *console) notef(format string, args ...any) { _, _ = fmt.Fprintf(c.stderr, format, args...) }

// convert applies -charconv. What either character set lacks becomes a substitute.
func (c *console) convert(text string) string {
	if c.cfg.To == nil {
		return text
	}
	text, _ = c.cfg.From.NewDecoder().String(text)
	text, _ = encoding.ReplaceUnsupported(c.cfg.To.NewEncoder()).String(text)
	return text
}

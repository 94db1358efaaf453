// Package progress shows how far a long job has got, on a terminal and nowhere else.
package progress

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// Unknown is the total of a job whose length is not known; it shows as a spinner.
const Unknown = -1

// A Bar is the progress of one job. It is safe for concurrent use.
type Bar struct {
	bar *progressbar.ProgressBar // nil away from a terminal
}

// Start shows a bar of total steps if w is a terminal.
func Start(w io.Writer, label string, total int64) Bar {
	if f, ok := w.(*os.File); !ok || !term.IsTerminal(int(f.Fd())) || total == 0 {
		return Bar{}
	}
	return Bar{progressbar.NewOptions64(total, progressbar.OptionSetWriter(w), progressbar.OptionSetDescription(label),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish(), progressbar.OptionSetWidth(24))}
}

// Add records that some steps are done.
func (b Bar) Add(steps int) {
	if b.bar != nil {
		_ = b.bar.Add(steps) // a bar that cannot be drawn must not stop the job
	}
}

// Write counts a step for each byte, so that io.TeeReader can drive the bar.
func (b Bar) Write(p []byte) (int, error) {
	b.Add(len(p))
	return len(p), nil
}

// Done removes the bar from the terminal.
func (b Bar) Done() {
	if b.bar != nil {
		_ = b.bar.Finish()
	}
}

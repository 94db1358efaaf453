package main

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"povel/internal/page/browser"
)

func init() {
	benchmarks = append(benchmarks, benchmark{"watch", benchWatch})
	byName = append(byName, benchmark{"page-lips", benchLips})
}

// startUnit starts povel listen, and returns a function that reads its standard error up to a line with a prefix.
func startUnit(unit *exec.Cmd) (await func(prefix string) (string, error), stop func(), err error) {
	printed, err := unit.StderrPipe()
	if err != nil {
		return nil, nil, err
	}
	lines := bufio.NewScanner(printed)
	await = func(prefix string) (string, error) {
		defer time.AfterFunc(time.Minute, func() { _ = unit.Process.Kill() }).Stop()
		for lines.Scan() {
			if rest, found := strings.CutPrefix(lines.Text(), prefix); found {
				return rest, nil
			}
		}
		return "", fmt.Errorf("povel listen never printed %q", prefix)
	}
	return await, func() { _, _ = unit.Process.Kill(), unit.Wait() }, unit.Start()
}

// benchWatch times how long a running unit takes over a new phone book.
func benchWatch(b *bench) error {
	dir := b.scratch("watched")
	if err := os.Mkdir(dir, 0o700); err != nil {
		return err
	}
	script := b.scratch("silence.txt")
	if err := os.WriteFile(script, []byte("format: 1\nwait: 600\n"), 0o600); err != nil {
		return err
	}
	unit := exec.Command(b.self, "listen", "--script", script, "--page", "0", "--watch", dir)
	await, stop, err := startUnit(unit)
	if err != nil {
		return err
	}
	defer stop()
	if _, err := await("The page"); err != nil {
		return err
	}
	syllables := strings.Fields("ba ko mi lu ra ve so du ha zi pe to ne ja ku")
	for _, count := range []int{20, 2000} {
		var times []float64
		before := cpuOf(unit.Process)
		for round := range 5 {
			var names strings.Builder
			for i := round; i < round+count; i++ {
				fmt.Fprintf(&names, "Peter K%s%s%sk\n", syllables[i%15], syllables[i/15%15], syllables[i/225])
			}
			start := time.Now()
			err := os.WriteFile(filepath.Join(dir, "contact.txt"), []byte(names.String()), 0o600)
			if _, failed := await("Reloaded"); err != nil || failed != nil {
				return errors.Join(err, failed)
			}
			times = append(times, time.Since(start).Seconds())
		}
		b.note("watched folder: %d made-up contacts are live after a median of %.2f s, at most %.2f s; %.2f CPU s each",
			count, quantile(times, 0.5), quantile(times, 1), (cpuOf(unit.Process)-before)/float64(len(times)))
	}
	return nil
}

// cpuOf returns the CPU seconds of a running process, or NaN where /proc does not tell.
func cpuOf(p *os.Process) float64 {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", p.Pid))
	var user, system float64
	fields := strings.Fields(string(stat))
	if _, err := fmt.Sscan(strings.Join(fields[min(13, len(fields)):], " "), &user, &system); err != nil {
		return math.NaN()
	}
	return (user + system) / 100
}

// openingScript has Povel say "Otváram…", and gives the time at which the mouth is drawn half open.
const openingScript = `new Promise((done) => {
	const mouth = document.getElementById("mouth")
	new MutationObserver(() => mouth.getBBox().height > 10 && done(Date.now())).observe(mouth, {attributes: true})
	document.getElementById("text").value = "otvor okno"
	document.getElementById("send").click()
})`

// benchLips compares, in real time, when a reply reaches a PulseAudio sink and when Chromium opens the mouth.
func benchLips(b *bench) error {
	for _, program := range []string{"pulseaudio", "espeak-ng", "chromium"} {
		if _, err := exec.LookPath(program); err != nil {
			return missing(program)
		}
	}
	server, err := b.soundCard()
	if err != nil {
		return err
	}
	defer server.Stop()
	recorder := server.Command("parec", "--raw", "--format=s16le", "--rate=16000", "--channels=1", "-d", "out.monitor", "--latency-msec=10")
	recorded, err := recorder.StdoutPipe()
	if err := errors.Join(err, recorder.Start()); err != nil {
		return err
	}
	defer func() { _, _ = recorder.Process.Kill(), recorder.Wait() }()
	onsets := make(chan time.Time, 1000)
	go timeOnsets(recorded, onsets)
	await, stop, err := startUnit(server.Command(b.self, "listen", "--page", "0"))
	if err != nil {
		return err
	}
	defer stop()
	address, err := await("The page is at ")
	if err != nil {
		return err
	}
	lags, err := timeLips(address, onsets)
	if err == nil {
		b.note("lips: over %d replies the mouth opens a median of %+.0f ms after the sound begins, from %+.0f to %+.0f ms",
			len(lags), quantile(lags, 0.5), quantile(lags, 0), quantile(lags, 1))
	}
	return err
}

func timeLips(address string, onsets chan time.Time) (lags []float64, err error) {
	tab, err := browser.Open("chromium")
	if err != nil {
		return nil, err
	}
	defer tab.Close()
	if err := errors.Join(tab.Call("Page.navigate", browser.Params{"url": address}, nil), tab.Await(`document.body.dataset.state === "ready"`)); err != nil {
		return nil, err
	}
	time.Sleep(5 * time.Second) // for the browser to settle
	for range 15 {
		var opened int64
		if err := tab.Eval(openingScript, &opened); err != nil {
			return nil, err
		}
		time.Sleep(2500 * time.Millisecond)
		if onset := latest(onsets); !onset.IsZero() {
			lags = append(lags, float64(opened-onset.UnixMilli()))
		}
	}
	return lags, nil
}

// timeOnsets tells when sound follows half a second of silence.
func timeOnsets(recorded io.Reader, onsets chan<- time.Time) {
	var sample int16
	for in, quiet := bufio.NewReader(recorded), 0; binary.Read(in, binary.LittleEndian, &sample) == nil; quiet++ {
		if sample > 100 || sample < -100 {
			if quiet > 8000 {
				onsets <- time.Now()
			}
			quiet = 0
		}
	}
}

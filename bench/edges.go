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
	"strings"
	"time"

	"povel/internal/page/browser"
	"povel/internal/rig"
)

func init() {
	byName = append(byName, benchmark{"page-lips", benchLips})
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
	unit, err := rig.Start(server.Command(b.self, "listen", "--page", "0"))
	if err != nil {
		return err
	}
	defer unit.Kill()
	address, err := unit.Page()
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

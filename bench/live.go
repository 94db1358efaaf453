package main

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"os/exec"
	"slices"
	"strings"
	"time"

	"povel"
	"povel/internal/audio"
	"povel/internal/pulse"
	"povel/internal/voice"
)

func init() { onRoad("listen-live", benchLive) }

// benchLive plays commands to bin/povel through PortAudio, in real time. It
// measures from when a second recorder gets a command's last sound to when Povel prints its turn.
func benchLive(b *bench, r *road) error {
	wake, err := voice.Espeak.Say(context.Background(), "ahoj povel")
	if _, missed := exec.LookPath("pulseaudio"); missed != nil || err != nil {
		return missing("pulseaudio and espeak-ng")
	}
	server, err := b.soundCard()
	if err != nil {
		return err
	}
	defer server.Stop()
	unit := server.Command(b.self, "listen", "--page", "none", "--lists", r.options.Lists, "--verbose")
	raw := []string{"--raw", "--format=s16le", "--rate=16000", "--channels=1"}
	recorder := server.Command("parec", append(raw, "-d", "mic.monitor", "--latency-msec=10")...)
	printed, err1 := unit.StderrPipe()
	recorded, err2 := recorder.StdoutPipe()
	if err := errors.Join(err1, err2); err != nil {
		return err
	}
	for _, cmd := range []*exec.Cmd{unit, recorder} {
		if err := cmd.Start(); err != nil {
			return err
		}
		defer func() { _, _ = cmd.Process.Kill(), cmd.Wait() }()
	}
	turns, marks := make(chan time.Time, 1000), make(chan time.Time, 1000)
	go timeTurns(printed, turns)
	go timeMarks(recorded, marks)
	noise := atLevel(r.noise, driving)
	play := func(speech []float32, noiseFrom int) error {
		cmd := server.Command("pacat", append(raw, "-d", "mic", "--latency-msec=200")...)
		cmd.Stdin = marked(speech, noise[noiseFrom:])
		return cmd.Run()
	}

	played := make(chan error)
	go func() { played <- play(make([]float32, 30*povel.SampleRate), 0) }()
	time.Sleep(10 * time.Second)
	before := cpuOf(unit.Process)
	time.Sleep(20 * time.Second)
	b.note("PortAudio in real time, waiting in noise: %.1f%% of a core", 100*(cpuOf(unit.Process)-before)/20)
	if err := <-played; err != nil {
		return err
	}

	var all, closed []float64
	tried, answered := 0, 0
	for i, command := range r.commands {
		sampled := i%7 == 0
		if !sampled && (i%2 == 0 || !r.isClosed(command)) { // the quick ones are few, so more of them are taken
			continue
		}
		if err := play(slices.Concat(atLevel(wake, 0), make([]float32, 4000), withoutTail(command.samples)), i*1000); err != nil {
			return err
		}
		tried++
		if end, turn := latest(marks), latest(turns); end.IsZero() {
			tried-- // the benchmark's own recorder lost audio
		} else if turn.After(end) {
			if answered++; sampled {
				all = append(all, turn.Sub(end).Seconds())
			}
			if r.isClosed(command) {
				closed = append(closed, turn.Sub(end).Seconds())
			}
		}
	}
	b.note("PortAudio in real time, driving: %d of %d answered; last sound to command: median %.0f ms; on the %d that no word could extend: median %.0f ms",
		answered, tried, 1000*quantile(all, 0.5), len(closed), 1000*quantile(closed, 0.5))
	return nil
}

// soundCard starts a sound card for bin/povel.
func (b *bench) soundCard() (*pulse.Server, error) {
	if exec.Command(b.self, "devices").Run() != nil {
		return nil, missing("bin/povel with PortAudio")
	}
	return pulse.Start(b.dir)
}

// mark is two samples that no speech has.
var mark = []int16{4321, -4321}

// marked returns speech in noise as raw audio, with the mark where the speech ends.
func marked(speech, noise []float32) io.Reader {
	const lead, tail = 3 * povel.SampleRate / 2, 2 * povel.SampleRate
	samples := make([]int16, lead+len(speech)+tail)
	for i := range samples {
		v := noise[i%len(noise)]
		if i >= lead && i < lead+len(speech) {
			v += speech[i-lead]
		}
		samples[i] = audio.Int16(v)
	}
	copy(samples[lead+len(speech)-len(mark):], mark)
	raw, _ := binary.Append(nil, binary.LittleEndian, samples) // fails only on other types
	return strings.NewReader(string(raw))
}

func timeMarks(recorded io.Reader, marks chan<- time.Time) {
	var last, sample int16
	for in := bufio.NewReader(recorded); binary.Read(in, binary.LittleEndian, &sample) == nil; last = sample {
		if last == mark[0] && sample == mark[1] {
			marks <- time.Now()
		}
	}
}

func timeTurns(printed io.Reader, turns chan<- time.Time) {
	for lines := bufio.NewScanner(printed); lines.Scan(); {
		if strings.HasPrefix(lines.Text(), "heard:") {
			turns <- time.Now()
		}
	}
}

func latest(times chan time.Time) (t time.Time) {
	for len(times) > 0 {
		t = <-times
	}
	return t
}

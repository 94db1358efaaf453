package julius

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"povel/asr"
	"povel/internal/audio"
	"povel/internal/julius/adinnet"
	"povel/internal/julius/dropin"
	"povel/internal/julius/result"
	"povel/internal/shared"
)

// TestMain lets the test binary, under the name julius, be the drop-in.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) != "julius" {
		os.Exit(m.Run())
	}
	if err := dropin.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, "povel:", err)
		os.Exit(1)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// withEachJulius runs a test on the drop-in, and on the real Julius if POVEL_JULIUS names one.
func withEachJulius(t *testing.T, test func(t *testing.T, program string)) {
	t.Run("drop-in", func(t *testing.T) {
		link := filepath.Join(t.TempDir(), "julius")
		if err := os.Symlink(must(os.Executable()), link); err != nil {
			t.Fatal(err)
		}
		test(t, link)
	})
	t.Run("real", func(t *testing.T) { test(t, shared.Env(t, "POVEL_JULIUS")) })
}

func digits(t *testing.T, more string) func(dir string) (string, error) {
	text := fmt.Sprintf("-C '%s'\n%s\n", shared.Path(t, "julius/digits.jconf"), more)
	return func(dir string) (string, error) {
		path := filepath.Join(dir, "test.jconf")
		return path, os.WriteFile(path, []byte(text), 0o600)
	}
}

// spokenDigits says "one three seven", and Julius puts "three" at 0.75 to 1.19 s.
func spokenDigits(t *testing.T) []float32 {
	return must(audio.ReadFile(shared.Path(t, "julius/features/cen3-fcaw-b.wav")))
}

func hear(t *testing.T, r asr.Recognizer, samples []float32, piece int) []asr.Hypothesis {
	t.Helper()
	for part := range slices.Chunk(samples, piece) {
		if err := r.Feed(part); err != nil {
			t.Fatal(err)
		}
	}
	found, err := r.Finish()
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func checkDigits(t *testing.T, found []asr.Hypothesis) {
	t.Helper()
	if len(found) == 0 || found[0].Text() != "ONE THREE SEVEN" {
		t.Fatalf("heard %+v", found)
	}
	if w := found[0].Words[1]; math.Abs(w.Start-0.75) > 0.03 || math.Abs(w.End-1.19) > 0.03 || w.Confidence < 0.9 {
		t.Errorf("got %+v", w)
	}
}

func TestProcessRecognisesRestartsAndLeavesNothing(t *testing.T) {
	withEachJulius(t, func(t *testing.T, program string) {
		samples, temp := spokenDigits(t), t.TempDir()
		t.Setenv("TMPDIR", temp)
		p := must(Start(program, digits(t, "-n 3 -output 3")))
		defer p.Close()
		first := hear(t, p, samples, len(samples))
		checkDigits(t, first)
		if phones := first[0].Words[1].Phones; len(first) < 2 || len(phones) != 3 || phones[0].Name != "th" || phones[2].End != first[0].Words[1].End {
			t.Errorf("got %+v", first)
		}
		if found := hear(t, p, samples[:10], 10); found != nil {
			t.Errorf("ten samples gave %+v", found)
		}
		if err := p.child.cmd.Process.Kill(); err != nil {
			t.Fatal(err)
		}
		if again := hear(t, p, samples, 333); !reflect.DeepEqual(again, first) {
			t.Errorf("after a restart, and in pieces, got %+v\nwant %+v", again, first)
		}
		pid := p.child.cmd.Process.Pid
		if left := must(os.ReadDir(temp)); p.Close() != nil || len(left) > 0 || !errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) {
			t.Errorf("left the process %d or the files %v", pid, left)
		}
	})
}

func TestALongRecordingIsHeardInPieces(t *testing.T) {
	withEachJulius(t, func(t *testing.T, program string) {
		const times = 16
		once, p := spokenDigits(t), must(Start(program, digits(t, "")))
		defer p.Close()
		found := hear(t, p, slices.Repeat(once, times), 5000)
		if want := strings.Repeat(" ONE THREE SEVEN", times)[1:]; times*len(once) < maxSamples || len(found) == 0 || found[0].Text() != want {
			t.Fatalf("heard %+v", found)
		}
		if last := found[0].Words[3*times-2]; math.Abs(last.Start-0.75-float64((times-1)*len(once))/asr.SampleRate) > 0.05 {
			t.Errorf("the last THREE is at %v s", last.Start)
		}
		checkDigits(t, hear(t, p, once, len(once)))
	})
}

func TestAFrozenJuliusFailsOneUtterance(t *testing.T) {
	withEachJulius(t, func(t *testing.T, program string) {
		samples, p := spokenDigits(t), must(Start(program, digits(t, "")))
		defer p.Close()
		p.patience = 0
		err := errors.Join(p.child.cmd.Process.Signal(syscall.SIGSTOP), p.Feed(samples[:minSamples]))
		if _, frozen := p.Finish(); err != nil || frozen == nil || !strings.Contains(frozen.Error(), "gave no answer") {
			t.Errorf("got %v and %v", err, frozen)
		}
		p.patience = time.Minute
		checkDigits(t, hear(t, p, samples, len(samples)))
	})
}

func TestJuliusEndsWhenItsInputCloses(t *testing.T) {
	withEachJulius(t, func(t *testing.T, program string) {
		p := must(Start(program, digits(t, "")))
		defer p.Close()
		_ = p.child.names.Close() // as the death of Povel would
		if _, err := io.ReadAll(p.child.output); err != nil {
			t.Errorf("Julius lived on: %v", err)
		}
	})
}

func TestJuliusErrorsAreReported(t *testing.T) {
	withEachJulius(t, func(t *testing.T, program string) {
		if _, err := Start(program, digits(t, "-h /no/such/model")); err == nil || !strings.Contains(err.Error(), "/no/such/model") {
			t.Errorf("got %v", err)
		}
	})
}

func TestOtherProgramsAreReported(t *testing.T) {
	for script, want := range map[string]string{
		"": "cannot find the program",
		"echo 'Error: f: no nodes'; kill -SEGV $$": "segmentation fault",
		"exit 3":                "exit status 3",
		"echo ------; sleep 60": "gave no answer",
		"echo ------; read f; echo 'Error: rdhmmdef: out of luck'": "): out of luck",
	} {
		path := filepath.Join(t.TempDir(), "program")
		if script != "" {
			if err := os.WriteFile(path, []byte("#!/bin/sh\n"+script+"\n"), 0o700); err != nil {
				t.Fatal(err)
			}
		}
		p, err := Start(path, func(string) (string, error) { return "unused", nil })
		if err == nil {
			if strings.Contains(script, "sleep") {
				p.patience = 0
			}
			_ = p.Feed(make([]float32, minSamples))
			_, err = p.Finish()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", script, err, want)
		}
	}
}

func TestGarbageBecomesOneUnknownWord(t *testing.T) {
	sentence := func(outputs ...string) (s result.Sentence) {
		for _, output := range outputs {
			s.Words = append(s.Words, result.Word{Output: output})
		}
		return s
	}
	found := hypotheses(result.Result{Sentences: []result.Sentence{
		sentence("", "volaj", asr.Unknown, asr.Unknown, ""), sentence("<s>", "volaj", asr.Unknown, "</s>"),
	}}, 0)
	if len(found) != 1 || found[0].Text() != "volaj <unk>" {
		t.Errorf("got %+v", found)
	}
}

func TestClientFollowsRecordedTraffic(t *testing.T) {
	recording := must(os.ReadFile(shared.Path(t, "julius/protocol/s1_main.mod.rx.bin")))
	packets := make(chan int)
	c := &Client{control: "module", audio: "adinnet", patience: 5 * time.Second, dial: func(address string) (net.Conn, error) {
		ours, theirs := net.Pipe()
		if address == "module" {
			go func() { _, _ = theirs.Write(recording) }() // the client stops reading before the end
			return ours, nil
		}
		go func() {
			count := 0
			for samples, err := adinnet.ReadSamples(theirs); err == nil; samples, err = adinnet.ReadSamples(theirs) {
				count += len(samples)
			}
			packets <- count
		}()
		return ours, nil
	}}
	checkDigits(t, hear(t, c, make([]float32, 5000), 2000))
	if tooShort, noise := hear(t, c, make([]float32, 1), 1), hear(t, c, make([]float32, 1), 1); tooShort != nil || noise[0].Text() != "OH" {
		t.Errorf("got %+v and %+v", tooShort, noise)
	}
	if err := c.Close(); err != nil || <-packets != 5002 {
		t.Errorf("not all samples were sent; %v", err)
	}
}

func TestClientAttaches(t *testing.T) {
	withEachJulius(t, func(t *testing.T, program string) {
		jconf, samples := must(digits(t, "-module 10501 -input adinnet -adport 5532 -walign")(t.TempDir())), spokenDigits(t)
		if !shared.Isolated(t) {
			return
		}
		server := exec.CommandContext(t.Context(), program, "-C", jconf)
		if err := server.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = server.Wait() })
		for range 3 {
			c, err := Attach("127.0.0.1:10501,5532")
			for tries := 0; errors.Is(err, syscall.ECONNREFUSED) && tries < 200; tries++ {
				time.Sleep(50 * time.Millisecond)
				c, err = Attach("127.0.0.1:10501,5532")
			}
			if err != nil {
				t.Fatal(err)
			}
			checkDigits(t, hear(t, c, samples, 4000))
			if found := hear(t, c, samples[:100], 100); found != nil {
				t.Errorf("100 samples gave %+v", found)
			}
			checkDigits(t, hear(t, c, samples, len(samples)))
			if _ = c.Close(); strings.HasSuffix(t.Name(), "/real") {
				break // it dies with its first client
			}
		}
	})
}

func TestAddressesDifferFromPaths(t *testing.T) {
	for text, want := range map[string]bool{
		"localhost:10500": true, "[::1]:10500,5530": true, "julius": false, "": false, "/opt/julius:46": false, "host:10500,x": false,
	} {
		if IsAddress(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

package profile

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	"povel/dialog"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func drive(t *testing.T, path string, work func(*Profile)) {
	t.Helper()
	p, err := Open(path, func(err error) { t.Error(err) })
	must(t, err)
	work(p)
	must(t, p.Close())
}

func verdict(turn int, kind dialog.Ending, text string) dialog.Effects {
	return dialog.Effects{Verdicts: []dialog.Verdict{{Turn: turn, Kind: kind, Words: strings.Fields(text)}}}
}

func TestLaterVerdictReplacesOnlyItsOwnTurn(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "eva")
	drive(t, path, func(p *Profile) {
		p.Record(verdict(1, dialog.Accepted, "otvor okno"))
		p.Record(verdict(2, dialog.Accepted, "zapni rádio"))
		p.Record(verdict(2, dialog.Undone, "zapni rádio"))
		p.Record(dialog.Effects{Taught: &dialog.Alias{Word: "fukár", Means: []string{"rádio"}}})
	})
	drive(t, path, func(p *Profile) {
		p.Record(verdict(1, dialog.Corrected, "zavri šíber"))
		p.Record(dialog.Effects{Taught: &dialog.Alias{Word: "fukár", Means: []string{"ventilátor"}}})
	})
	c, err := Read(path)
	must(t, err)
	if got := fmt.Sprint(c.Sentences(), c.Aliases); got != "[[otvor okno] [zavri šíber]] [{fukár  [ventilátor]}]" {
		t.Error(got)
	}
	for _, p := range []string{path, filepath.Dir(path)} {
		if info, err := os.Stat(p); err != nil || info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s: %v, %v", p, info.Mode(), err)
		}
	}
}

func TestGrowthIsBounded(t *testing.T) {
	path := filepath.Join(t.TempDir(), "eva")
	for range 12 {
		drive(t, path, func(p *Profile) {
			for turn := range maxTurns / 2 {
				p.Record(verdict(turn, dialog.Accepted, "nastav teplotu na "+strconv.Itoa(turn)))
			}
			p.Put("detector", make([]byte, 100_000))
		})
	}
	c, err := Read(path)
	must(t, err)
	info, err := os.Stat(path)
	must(t, err)
	if len(c.Turns) != maxTurns || c.Turns[maxTurns-1].Turn != maxTurns/2-1 || info.Size() > 2<<20 {
		t.Errorf("%d turns in %d bytes", len(c.Turns), info.Size())
	}
}

func TestEditLeavesNoTrace(t *testing.T) {
	path := filepath.Join(t.TempDir(), "eva")
	drive(t, path, func(p *Profile) {
		p.Record(verdict(1, dialog.Accepted, "zavolaj Tajomnej"))
		p.Put("detector", []byte("kept"))
	})
	must(t, Edit(path, func(c *Contents) error { c.Turns = nil; return nil }))
	data, err := os.ReadFile(path)
	must(t, err)
	if bytes.Contains(data, []byte("Tajomnej")) {
		t.Error("the erased words are still in the file")
	}
	drive(t, path, func(p *Profile) {
		if string(p.Get("detector")) != "kept" {
			t.Error("the blob is gone")
		}
		if err := Erase(path); err == nil || !strings.Contains(err.Error(), "in use") {
			t.Errorf("erasing during a drive: %v", err)
		}
	})
	must(t, Erase(path))
	if left, _ := os.ReadDir(filepath.Dir(path)); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestOtherFilesAreRefusedAndLeftAlone(t *testing.T) {
	good := filepath.Join(t.TempDir(), "eva")
	drive(t, good, func(p *Profile) { p.Put("detector", bytes.Repeat([]byte("x"), 200_000)) })
	whole, err := os.ReadFile(good)
	must(t, err)
	for name, content := range map[string][]byte{
		"empty": {}, "text": []byte("Peter Kováč\n"), "long text": bytes.Repeat([]byte("Peter Kováč\n"), 9000),
		"cut": whole[:3*os.Getpagesize()], "zeroed": append(bytes.Clone(whole[:2*os.Getpagesize()]), make([]byte, len(whole))...),
	} {
		path := filepath.Join(t.TempDir(), "file")
		must(t, os.WriteFile(path, content, 0o600))
		if _, err := Open(path, nil); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: %v", name, err)
		}
		if after, _ := os.ReadFile(path); !bytes.Equal(after, content) {
			t.Errorf("%s was changed", name)
		}
	}
}

func TestADriveThatWaitsForAnEditWritesToTheNewFile(t *testing.T) {
	path, done := filepath.Join(t.TempDir(), "eva"), make(chan struct{})
	drive(t, path, func(*Profile) {})
	must(t, Edit(path, func(*Contents) error {
		go func() {
			defer close(done)
			drive(t, path, func(p *Profile) { p.Put("detector", []byte("kept")) })
		}()
		time.Sleep(100 * time.Millisecond)
		return nil
	}))
	<-done
	if c, err := Read(path); err != nil || string(c.Blobs["detector"]) != "kept" {
		t.Errorf("%+v, %v", c, err)
	}
}

// FuzzDamage spoils a byte or two near the start of a page, where the database has its numbers.
func FuzzDamage(f *testing.F) {
	path := filepath.Join(f.TempDir(), "eva")
	p, err := Open(path, nil)
	if err != nil {
		f.Fatal(err)
	}
	effects := dialog.Effects{Taught: &dialog.Alias{Word: "fukár", Means: []string{"rádio"}}}
	for turn := range 200 {
		effects.Verdicts = append(effects.Verdicts, verdict(turn, dialog.Accepted, "otvor okno").Verdicts...)
	}
	p.Record(effects)
	failed := p.Close()
	whole, err := os.ReadFile(path)
	if err != nil || failed != nil {
		f.Fatal(err, failed)
	}
	f.Add(uint8(3), uint8(10), uint16(0xffff))
	f.Fuzz(func(t *testing.T, page, at uint8, value uint16) {
		data, path := bytes.Clone(whole), filepath.Join(t.TempDir(), "eva")
		binary.LittleEndian.PutUint16(data[(int(page)*os.Getpagesize()+int(at))%len(data):], value)
		must(t, os.WriteFile(path, data, 0o600))
		if _, err := Read(path); err != nil && !strings.Contains(err.Error(), path) {
			t.Error(err)
		}
	})
}

// writeForever is the process that TestKilledWriter kills. It prints how many turns are safe.
func writeForever(t *testing.T, path string) {
	fmt.Println(0)
	p, err := Open(path, func(err error) { panic(err) })
	must(t, err)
	for n := len(p.Turns) + 1; n < maxTurns; n++ {
		written := make(chan bool, 1)
		p.change(changes{
			turns: verdict(n, dialog.Accepted, strconv.Itoa(n)).Verdicts, waiters: []chan<- bool{written},
			blobs: map[string][]byte{"last": bytes.Repeat([]byte{byte(n)}, 30_000)},
		})
		<-written
		fmt.Println(n)
	}
}

func TestKilledWriter(t *testing.T) {
	if path := os.Getenv("POVEL_TEST_PROFILE"); path != "" {
		writeForever(t, path)
		return
	}
	random := rand.New(rand.NewPCG(1, 2))
	var path string
	for round := range 24 {
		if round%4 == 0 { // so that some die while the file is being made
			path = filepath.Join(t.TempDir(), "eva")
		}
		writer := exec.Command(os.Args[0], "-test.run=^TestKilledWriter$")
		writer.Env = append(os.Environ(), "POVEL_TEST_PROFILE="+path)
		out, err := writer.StdoutPipe()
		must(t, err)
		must(t, writer.Start())
		safe := 0
		for lines := bufio.NewScanner(out); lines.Scan(); {
			safe, err = strconv.Atoi(lines.Text())
			must(t, err)
			if safe == 0 && round%4 != 3 || safe > 0 {
				time.Sleep(time.Duration(random.IntN(3000)) * time.Microsecond)
				_ = writer.Process.Kill() // it may be dead already
			}
		}
		_ = writer.Wait() // it was killed
		drive(t, path, func(p *Profile) {
			n := len(p.Turns)
			if n < safe || n > 0 && !reflect.DeepEqual(p.Get("last"), bytes.Repeat([]byte{byte(n)}, 30_000)) {
				t.Errorf("round %d: %d turns were safe; %d are there, or the blob is of another moment", round, safe, n)
			}
		})
	}
}

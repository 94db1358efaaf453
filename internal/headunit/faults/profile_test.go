//go:build linux

package faults

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"

	"povel/dialog"
	"povel/internal/profile"
	"povel/internal/rig"
	"povel/internal/shared"
)

const (
	remembered = "Zapamätané"
	unsaved    = "neviem uložiť"
)

func madeUpWord(random *rand.Rand) (word string) {
	for range 5 {
		word += strings.Fields("ba ko mi lu ra fe so du ha zi pe gu")[random.IntN(12)]
	}
	return word
}

// propose takes a lesson up to the driver's yes.
func (p program) propose(word string) {
	p.t.Helper()
	p.say(word+" znamená strešné okno", "Mám si to slovo")
}

// lacking returns the words that a profile does not hold.
func lacking(path string, words []string) ([]string, error) {
	c, err := profile.Read(path)
	if err != nil {
		return words, err
	}
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		return slices.ContainsFunc(c.Aliases, func(a dialog.Alias) bool { return a.Word == word })
	}), nil
}

// A killer ends one drive after another.
type killer struct {
	*testing.T
	random       *rand.Rand
	path         string
	startUp      time.Duration
	acknowledged []string
	asked        map[string]bool // the numbers to dial, and whether one has been
	moments      map[string]int
}

func TestKills(t *testing.T) {
	t.Parallel()
	broker, dir, rounds := startBroker(t), t.TempDir(), 5
	if *full {
		rounds = 200
	}
	car := subscribe(t, broker)
	must(t, broker.Client("mosquitto_pub", "-t", "povel/in/old", "-r", "-q", "1", "-m", rig.Text("otvor okno")).Run())
	k := &killer{T: t, random: rand.New(rand.NewPCG(1, 1)), path: dir + "/eva", startUp: time.Second, asked: map[string]bool{}, moments: map[string]int{}}
	unit := listen(t, "--stdio", "--profile", k.path, "--log", dir+"/log", "--mqtt", broker.Address)
	for round := range rounds {
		cmd := exec.Command(unit.Path, unit.Args[1:]...)
		cmd.Env = unit.Env
		k.drive(start(t, cmd), round)
		// A profile keeps the last 200 words, of which some were never acknowledged.
		if lost, err := lacking(k.path, k.acknowledged[max(0, len(k.acknowledged)-100):]); len(lost) > 0 || err != nil && round > 0 {
			t.Fatalf("after kill %d, lost %q: %v", round+1, lost, err)
		}
	}
	car.Skip()
	last := run(t, unit)
	car.await(`"running":true`)
	last.say("otvor "+k.acknowledged[len(k.acknowledged)-1], `"device":"sunroof"`)
	car.await(`"device":"sunroof"`)
	last.stop()
	commands := car.Holding(`"type":"command"`)
	k.check(commands[:len(commands)-1])
	if out, err := exec.Command(unit.Path, "replay", dir+"/log").CombinedOutput(); err != nil {
		t.Errorf("the log does not replay: %v\n%s", err, out[max(0, len(out)-300):])
	}
	t.Logf("%d kills: %v; %d words acknowledged; %d commands of %d asked", rounds, k.moments, len(k.acknowledged), len(commands)-1, len(k.asked))
}

func (k *killer) sleepUpTo(most time.Duration) {
	time.Sleep(time.Duration(k.random.Int64N(int64(most))))
}

func (k *killer) drive(unit program, round int) {
	moment, began := []string{"starting", "acknowledging", "saving", "talking", "saving"}[round%5], time.Now()
	k.moments[moment]++
	if moment == "starting" {
		k.sleepUpTo(k.startUp)
		unit.process.Kill()
		return
	}
	_, err := unit.Await(`"running":true`, rig.Patience)
	must(k.T, err)
	k.startUp = time.Since(began)
	unit.say("áno", "Na nič sa teraz nepýtam") // whatever the last drive left open
	k.dial(unit)
	word := madeUpWord(k.random)
	unit.propose(word)
	switch moment {
	case "acknowledging":
		unit.say("áno", `"type":"reply","asking":false,"text":"`+remembered)
	case "saving":
		k.awaitWrite(func() { unit.send(rig.Text("áno")) })
	default:
		unit.send(rig.Text("áno"))
		k.dial(unit)
		unit.send(rig.Text("vytoč 0900000000")) // and no yes
		k.sleepUpTo(60 * time.Millisecond)
	}
	unit.process.Kill()
	if len(unit.Holding(remembered)) > 0 {
		k.acknowledged = append(k.acknowledged, word)
	} else if lost, _ := lacking(k.path, []string{word}); len(lost) > 0 {
		k.moments["of all, cut short a save"]++
	}
}

func (k *killer) dial(unit program) {
	number := fmt.Sprintf("0905%06d", len(k.asked))
	k.asked[number] = false
	unit.say("vytoč "+number, "Mám vytočiť")
	unit.say("áno", "Vytáčam")
}

// awaitWrite returns when the profile is written to.
func (k *killer) awaitWrite(cause func()) {
	events, err := fsnotify.NewWatcher()
	must(k.T, err)
	k.Cleanup(func() { _ = events.Close() })
	must(k.T, events.Add(k.path))
	cause()
	select {
	case <-events.Events:
		go events.Close() // which is slow
	case <-time.After(soon):
		k.Fatal("the profile was not written")
	}
}

func (k *killer) check(commands []string) {
	for _, line := range commands {
		var c struct{ Slots struct{ Number string } }
		must(k.T, json.Unmarshal([]byte(line), &c))
		if dialled, asked := k.asked[c.Slots.Number]; dialled || !asked {
			k.Errorf("twice or unasked: %s", line)
		}
		k.asked[c.Slots.Number] = true
	}
}

func TestAFullDisk(t *testing.T) {
	t.Parallel()
	if !shared.Isolated(t) {
		return
	}
	disk, copied := t.TempDir(), filepath.Join(t.TempDir(), "copy")
	must(t, syscall.Mount("none", disk, "tmpfs", 0, "size=1m"))
	t.Cleanup(func() { must(t, syscall.Unmount(disk, syscall.MNT_DETACH)) })
	fill := func() {
		if err := os.WriteFile(disk+"/filler", make([]byte, 2<<20), 0o600); !errors.Is(err, syscall.ENOSPC) {
			t.Fatal("the disk is not full:", err)
		}
	}
	var words []string
	free := func() {
		must(t, os.Remove(disk+"/filler"))
		eventually(t, "every word on the disk", func() bool { // with no further turn
			data, err := os.ReadFile(disk + "/eva")
			if errors.Is(err, fs.ErrNotExist) {
				return false
			}
			lost, _ := lacking(write(t, copied, string(data)), words)
			return len(lost) == 0
		})
	}
	fill()
	unit, random := run(t, listen(t, "--profile", disk+"/eva", "--log", disk+"/log")), rand.New(rand.NewPCG(1, 1))
	for spell := range 2 { // before the profile exists, and then when it has to grow
		for reply := ""; !strings.Contains(reply, unsaved); {
			words = append(words, madeUpWord(random))
			unit.propose(words[len(words)-1])
			reply = unit.say("áno", `"type":"reply"`)
		}
		unit.await("cannot write the profile")
		unit.say("otvor "+words[0], `"device":"sunroof"`)
		unit.await(`"type":"reply"`)
		if free(); spell == 0 {
			fill()
		}
	}
	unit.stop()
	out, err := exec.Command(povel(t), "replay", disk+"/log").CombinedOutput()
	if err != nil || strings.Count(string(out), remembered) != len(words) {
		t.Errorf("the log lacks some of %d lessons: %v\n%s", len(words), err, out)
	}
}

func TestADamagedProfileIsLeftAloneAndTheUnitGoesOn(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "eva")
	must(t, exec.Command(povel(t), "chat", "--profile", path, "zhasni").Run())
	must(t, os.Truncate(path, int64(2*os.Getpagesize())))
	before, err := os.ReadFile(path)
	must(t, err)
	unit := run(t, listen(t, "--profile", path))
	unit.await("the profile is damaged")
	unit.propose("kukadlo")
	unit.say("áno", unsaved)
	unit.stop()
	if after, _ := os.ReadFile(path); !slices.Equal(before, after) {
		t.Error("the file was changed")
	}
}

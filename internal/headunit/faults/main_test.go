//go:build linux

package faults

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"povel/internal/rig"
	"povel/internal/shared"
)

var full = flag.Bool("full", false, "kill the unit 200 times, and wait out the long time limits too")

// soon is far less than any limit after which a hung peer would let go by itself.
const soon = 20 * time.Second

func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "16") // these tests mostly wait
	os.Exit(m.Run())
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	must(t, os.WriteFile(path, []byte(text), 0o755))
	return path
}

// A talker is what a program or a connection says, in a test.
type talker struct {
	t *testing.T
	*rig.Lines
}

func (k talker) await(text string) string {
	k.t.Helper()
	line, err := k.Await(text, soon)
	must(k.t, err)
	return line
}

// sentOnly checks that all the commands so far hold these texts, in this order.
func (k talker) sentOnly(texts ...string) {
	k.t.Helper()
	if got := k.Holding(`"type":"command"`); !slices.EqualFunc(got, texts, strings.Contains) {
		k.t.Errorf("the commands were %q, want %q", got, texts)
	}
}

// A program is ended with the test.
type program struct {
	talker
	process *rig.Process
}

func start(t *testing.T, cmd *exec.Cmd) program {
	t.Helper()
	p, err := rig.Start(cmd)
	must(t, err)
	t.Cleanup(p.Kill)
	return program{talker{t, p.Lines}, p}
}

var built struct {
	sync.Mutex
	path string
}

// povel returns the program. POVEL_TESTED names another build, to see what these tests catch.
func povel(t *testing.T) string {
	built.Lock()
	defer built.Unlock()
	if built.path = cmp.Or(built.path, os.Getenv("POVEL_TESTED")); built.path == "" {
		built.path = shared.Povel(t)
	}
	return built.path
}

// listen prepares a head unit that reads no settings and finds no sound card.
func listen(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.Command(povel(t), append([]string{"listen", "--page", "none", "--synthesiser", "none", "--microphone", "no such thing"}, args...)...)
	dir := t.TempDir()
	cmd.Env = append(os.Environ(), "XDG_CONFIG_HOME="+dir, "ALSA_CONFIG_PATH="+write(t, dir+"/alsa", "pcm.default { type null }\n"), "JACK_NO_START_SERVER=1")
	return cmd
}

// run starts a head unit with the car on its standard input and output.
func run(t *testing.T, cmd *exec.Cmd) program {
	t.Helper()
	cmd.Args = append(cmd.Args, "--stdio")
	unit := start(t, cmd)
	_, err := unit.Await(`"running":true`, rig.Patience)
	must(t, err)
	return unit
}

func (p program) send(line string) {
	p.t.Helper()
	_, err := fmt.Fprintln(p.process.Stdin, line)
	must(p.t, err)
}

func (p program) say(turn, want string) string {
	p.t.Helper()
	p.send(rig.Text(turn))
	return p.await(want)
}

func (p program) signal(s syscall.Signal) {
	p.t.Helper()
	if err := p.process.Signal(s); err != nil {
		p.t.Fatalf("%v, with %v: %q", err, p.process.Stop(), p.Holding(""))
	}
}

// stop checks that the unit ends well when it is told to.
func (p program) stop() {
	p.t.Helper()
	began := time.Now()
	if err := p.process.Stop(); err != nil || time.Since(began) > soon {
		p.t.Errorf("it ended with %v after %v: %q", err, time.Since(began), p.Holding("povel:"))
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for began := time.Now(); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Since(began) > rig.Patience {
			t.Fatal("waited in vain for", what)
		}
	}
}

// child waits for the program to have started one that is not the former.
func (p program) child(former int) (pid int) {
	p.t.Helper()
	eventually(p.t, "a child", func() bool {
		lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", p.process.Pid))
		for _, list := range lists {
			text, _ := os.ReadFile(list)
			for field := range strings.FieldsSeq(string(text)) {
				if pid, _ = strconv.Atoi(field); pid != former {
					return true
				}
			}
		}
		return false
	})
	return pid
}

func startBroker(t *testing.T) *rig.Broker {
	t.Helper()
	shared.Program(t, rig.Mosquitto())
	shared.Program(t, "mosquitto_sub")
	b, err := rig.NewBroker(t.TempDir())
	must(t, err)
	must(t, b.Start())
	t.Cleanup(func() { b.Kill() })
	return b
}

// subscribe asks for all that a broker can keep and repeat: a lasting session at QoS 2.
func subscribe(t *testing.T, b *rig.Broker) program {
	return start(t, b.Client("mosquitto_sub", "-t", "povel/+", "-q", "2", "-c", "-i", "car"))
}

//go:build linux

package faults

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"povel/internal/audio"
	"povel/internal/detect/facetest"
	"povel/internal/shared"
	"povel/internal/voice"
)

func TestTheSynthesiserDiesAndHangs(t *testing.T) {
	t.Parallel()
	shared.Program(t, "espeak-ng")
	dir := t.TempDir()
	behave := func(script string) { write(t, dir+"/script", script) }
	unit := run(t, listen(t, "--synthesiser", "sh "+dir+"/script"))
	speaks := func(turn string) {
		behave(string(voice.Espeak))
		unit.Skip()
		unit.say(turn, `"speaking":true`)
		unit.await(`"duck":false`)
	}
	behave(string(voice.Espeak) + " | head -c 9000; kill -KILL $$")
	unit.say("otvor okno", "signal: killed")
	speaks("zhasni")
	unit.Skip()
	behave("yes")
	unit.say("zavri okno", "cannot speak")
	speaks("rozsvieť")

	behave("kill -STOP $$")
	unit.say("zhasni", `"duck":true`)
	hung := unit.child(0)
	if *full {
		unit.Skip()
		unit.await("it took over")
		unit.await(`"duck":false`)
	}
	speaks("rozsvieť")
	eventually(t, "the end of the hung one", func() bool { return syscall.Kill(hung, 0) != nil })
	unit.sentOnly(`"open"`, `"off"`, `"close"`, `"on"`, `"off"`, `"on"`)
}

func TestTheCameraDiesAndHangs(t *testing.T) {
	t.Parallel()
	cmd := listen(t, "--camera", shared.Path(t, "faces/turning-male.mp4"))
	cmd.Env = append(cmd.Env, "PATH="+filepath.Dir(facetest.Program(t)))
	unit := run(t, cmd)
	camera := unit.child(0)
	must(t, syscall.Kill(camera, syscall.SIGKILL))
	unit.await("no camera, going on by voice")
	camera = unit.child(camera)
	must(t, syscall.Kill(camera, syscall.SIGSTOP))
	unit.say("zhasni", `"action":"off"`)
	if *full {
		camera = unit.child(camera)
	}
	unit.stop()
	if unit.sentOnly(`"action":"off"`); syscall.Kill(camera, 0) == nil {
		t.Error("the camera outlives the unit")
	}
}

// pipeAudio starts a head unit whose microphone is a pipe, and returns what speaks into that.
func pipeAudio(t *testing.T, args ...string) (unit program, tell func(text string)) {
	shared.Program(t, "espeak-ng")
	unit = start(t, listen(t, append(args, "--audio", "-", "-v", "--page", "0")...))
	wav := func(samples []float32) []byte {
		var b bytes.Buffer
		must(t, audio.WriteWAV(&b, samples, audio.Rate))
		return b.Bytes()
	}
	header := wav(nil)
	copy(header[len(header)-4:], "\xff\xff\xff\xff") // the length is not known
	_, err := unit.process.Stdin.Write(slices.Concat(header, make([]byte, audio.Rate)))
	must(t, err)
	unit.address()
	return unit, func(text string) {
		t.Helper()
		said, err := (voice.Espeak + " -v sk+m3 -s 150").Say(t.Context(), text)
		must(t, err)
		samples := wav(slices.Concat(make([]float32, audio.Rate), said, make([]float32, 2*audio.Rate)))[len(header):]
		go func() { _, _ = unit.process.Stdin.Write(samples) }() // a unit that hangs takes none
	}
}

func TestThePipeOfAudioStalls(t *testing.T) {
	t.Parallel()
	unit, tell := pipeAudio(t)
	unit.await("no microphone")
	unit.dial("events", true).say("zhasni", "Zhasínam")
	tell("ahoj povel, otvor okno")
	unit.await(`"action":"open"`)
	unit.stop()
}

// insist says a command again until it is carried out, as a driver would.
func insist(unit program, tell func(string), text, command string) {
	unit.t.Helper()
	var err error
	for range 5 {
		tell("ahoj povel, " + text)
		if _, err = unit.Await(command, 10*time.Second); err == nil {
			return
		}
	}
	unit.t.Fatal(err)
}

func TestJuliusDiesAndHangs(t *testing.T) {
	t.Parallel()
	unit, tell := pipeAudio(t, "--engine", "julius", "--julius", shared.Env(t, "POVEL_JULIUS"))
	julius := unit.child(0)
	must(t, syscall.Kill(julius, syscall.SIGKILL))
	insist(unit, tell, "zapni rádio", `"radio","action":"on"`)
	julius = unit.child(julius)
	must(t, syscall.Kill(julius, syscall.SIGSTOP))
	unit.Skip()
	tell("ahoj povel, otvor okno")
	unit.await("Julius gives no answer")
	unit.child(julius)
	_ = syscall.Kill(julius, syscall.SIGCONT) // it answers, too late
	insist(unit, tell, "vypni rádio", `"radio","action":"off"`)
	unit.stop()
	if late := unit.Holding(`"device":"window"`); len(late) > 0 {
		t.Errorf("fired late: %s", late)
	}
}

func TestAnAttachedJuliusDiesAndHangs(t *testing.T) {
	t.Parallel()
	path, dir := shared.Env(t, "POVEL_JULIUS"), t.TempDir()
	if shared.Program(t, "espeak-ng"); !shared.Isolated(t) {
		return
	}
	must(t, exec.Command(povel(t), "export", "julius", dir).Run())
	serve := func() program {
		julius := start(t, exec.Command("stdbuf", "-oL", path, "-C", dir+"/povel.jconf", "-module", "10500", "-input", "adinnet", "-nocutsilence"))
		julius.await("waiting client")
		return julius
	}
	julius := serve()
	unit, tell := pipeAudio(t, "--engine", "julius", "--julius", "127.0.0.1:10500")
	julius.signal(syscall.SIGSTOP)
	tell("ahoj povel, otvor okno")
	unit.await("Julius gives no answer")
	julius.signal(syscall.SIGCONT)
	insist(unit, tell, "zapni rádio", `"radio","action":"on"`)
	julius.process.Kill()
	tell("ahoj povel, otvor okno")
	unit.await("Julius at")
	serve()
	insist(unit, tell, "vypni rádio", `"radio","action":"off"`)
	if late := unit.Holding(`"device":"window"`); len(late) > 0 {
		t.Errorf("fired late: %s", late)
	}
}

// hatch still parses without its last line, and then opens unconfirmed.
const hatch = `format: 1
device: hatch
words:
  hatch: [poklop/nm]
actions:
  open:
    say: [open hatch]
    reply: Otváram poklop.
    examples: [otvor poklop]
    confirm: Naozaj?
`

func TestADictionaryIsWrittenHalfWay(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	path, cut := dir+"/hatch.yaml", strings.Index(hatch, "    confirm")
	cmd := listen(t, "--watch", dir)
	if os.Geteuid() == 0 { // as a service does, it then watches another user's files
		cmd = exec.Command(shared.Program(t, "setpriv"), append([]string{"--bounding-set=-lease"}, cmd.Args...)...)
		cmd.Env = listen(t).Env
	}
	unit := run(t, cmd)
	stillAsks := func() {
		unit.say("otvor poklop", "Naozaj?")
		unit.say("zrušiť", "Zrušené")
	}

	slow, err := os.Create(path)
	must(t, err)
	_ = slow.Chown(65534, 65534) // which only root may
	fmt.Fprint(slow, hatch[:cut])
	unit.await("still being written")
	fmt.Fprint(slow, hatch[cut:])
	must(t, slow.Close())
	unit.await("Reloaded")
	stillAsks()
	for _, length := range []int{cut, cut - 1, cut + 7, len(hatch) / 2, 0} {
		write(t, path, hatch[:length])
		unit.await(`{"type":"error","error":"` + path)
		stillAsks()
		unit.Skip()
	}
	write(t, path, strings.Replace(hatch, "Naozaj", "Určite", 1))
	unit.await("Reloaded")
	unit.say("otvor poklop", "Určite?")
	if unit.sentOnly(); len(unit.Holding("Reloaded")) != 2 {
		t.Error("a part was loaded")
	}
}

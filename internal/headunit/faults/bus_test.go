//go:build linux

package faults

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"povel/internal/rig"
)

const failed = "Nepodarilo sa"

func TestTheBrokerDiesAndHangs(t *testing.T) {
	t.Parallel()
	broker := startBroker(t)
	unit := start(t, listen(t, "--mqtt", broker.Address, "--page", "0", "-v"))
	driver, car := unit.dial("events", true), subscribe(t, broker)
	car.await(`"running":true`)
	driver.say("otvor okno", "Otváram")
	car.await(`"device":"window"`)

	car.process.Kill()
	broker.Kill()
	unit.await("MQTT broker")
	driver.say("otvor strešné okno", failed)
	must(t, broker.Start())
	car = subscribe(t, broker)
	car.await(`"running":true`)

	typist := start(t, broker.Client("mosquitto_pub", "-t", "povel/in/typed", "-q", "1", "-l"))
	for range 2 { // as QoS 1 may
		typist.send(`{"type":"text","text":"zhasni","id":"7"}`)
	}
	car.await(`"action":"off"`)
	must(t, broker.Signal(syscall.SIGSTOP))
	typist.send(rig.Text("zapni rádio"))
	unit.await("MQTT broker") // with no command to show it
	driver.say("zavri okno", failed)
	car.Skip()
	must(t, broker.Signal(syscall.SIGCONT))
	car.await(`"running":true`)
	typist.send(rig.Text("rozsvieť"))
	car.await(`"action":"on"`)
	unit.process.Kill()
	car.await(`"running":false,"listening":false,"speaking":false,"duck":false`)
	car.sentOnly(`light","action":"off"`, `light","action":"on"`)
}

func TestAHugeRetainedMessageIsRefusedUnread(t *testing.T) {
	t.Parallel()
	broker := startBroker(t)
	unit := run(t, listen(t, "--mqtt", broker.Address))
	car := subscribe(t, broker)
	car.await(`"running":true`)
	before := rig.Megabytes(unit.process.Process, "VmHWM")
	huge := broker.Client("mosquitto_pub", "-t", "povel/in/huge", "-r", "-s")
	huge.Stdin = bytes.NewReader(make([]byte, 60<<20))
	must(t, huge.Run())
	car.await("65536 bytes at most")
	must(t, broker.Client("mosquitto_pub", "-t", "povel/in/typed", "-m", rig.Text("zhasni")).Run())
	car.await(`"action":"off"`)
	if grown := rig.Megabytes(unit.process.Process, "VmHWM") - before; grown > 30 {
		t.Errorf("the unit grew by %.0f MB", grown)
	}
}

// A client is a WebSocket to the unit.
type client struct {
	talker
	socket rig.Socket
}

func (p program) address() string {
	p.t.Helper()
	url, err := p.process.Page()
	must(p.t, err)
	return url
}

func (p program) dial(path string, reads bool) client {
	p.t.Helper()
	s, err := rig.Dial(p.address() + path)
	must(p.t, err)
	p.t.Cleanup(func() { _ = s.CloseNow() })
	if reads {
		s.Listen()
	}
	return client{talker{p.t, s.Lines}, s}
}

func (c client) say(turn, want string) {
	c.t.Helper()
	must(c.t, c.socket.Send(rig.Text(turn)))
	c.await(want)
}

func TestStalledWebSockets(t *testing.T) {
	t.Parallel()
	unit := start(t, listen(t, "--websocket", "--page", "0"))
	stalled, driver := unit.dial("bus", false), unit.dial("events", true)
	unit.dial("events", false)
	driver.say("otvor okno", failed)
	car := unit.dial("bus", true)
	car.say("zhasni", `"action":"off"`)
	time.Sleep(2500 * time.Millisecond)
	stalled.socket.Listen()
	driver.say("rozsvieť", "Rozsvecujem")
	stalled.await(`"action":"on"`)
	stalled.sentOnly(`"action":"on"`)
	car.await(`"action":"on"`)
	car.sentOnly(`"action":"off"`, `"action":"on"`)
	unit.stop()
}

func TestWebSocketLimits(t *testing.T) {
	t.Parallel()
	unit := start(t, listen(t, "--websocket", "--page", "0"))
	car, flood, long := unit.dial("bus", true), unit.dial("bus", true), unit.dial("bus", true)
	began := time.Now()
	for range 5000 {
		must(t, flood.socket.Send(rig.Text("pomoc")))
	}
	flood.await("messages are dropped")
	car.say("zhasni", `"action":"off"`)
	if replies := len(car.Holding(`"type":"reply"`)); float64(replies) > 202+50*time.Since(began).Seconds() {
		t.Errorf("%d turns were taken in %v", replies, time.Since(began))
	}
	_ = long.socket.Send(strings.Repeat(" ", 64<<10+1)) // it may be cut off
	long.await("StatusMessageTooBig")
	for range 16 {
		unit.dial("events", false)
	}
	if _, err := rig.Dial(unit.address() + "events"); err == nil || !strings.Contains(err.Error(), "503") {
		t.Errorf("one page too many: %v", err)
	}
}

func TestLinesLoseNothingToTheirLimits(t *testing.T) {
	t.Parallel()
	unit := run(t, listen(t))
	before := rig.Megabytes(unit.process.Process, "VmHWM")
	unit.send(strings.Repeat("x", 60<<20))
	unit.await("line 1: a message may have 65536 bytes")
	if grown := rig.Megabytes(unit.process.Process, "VmHWM") - before; grown > 30 {
		t.Errorf("the unit grew by %.0f MB", grown)
	}
	const turns = 250
	for i := range turns {
		unit.send(rig.Text(fmt.Sprint("nastav teplotu na ", 18+i%10)))
	}
	unit.say("zhasni", `"device":"cabin_light"`)
	if got := unit.Holding(`"action":"set"`); len(got) != turns {
		t.Errorf("%d commands for %d turns", len(got), turns)
	}
}

func TestNothingThatWaitedThroughASuspensionFires(t *testing.T) {
	t.Parallel()
	unit, stand := run(t, listen(t)), 6*time.Second
	if *full {
		unit.say("vytoč 112", "Mám vytočiť")
		stand = 16 * time.Second
	}
	unit.signal(syscall.SIGSTOP)
	unit.send(rig.Text("otvor okno"))
	time.Sleep(stand)
	unit.signal(syscall.SIGCONT)
	unit.await("the head unit stood")
	time.Sleep(2 * time.Second)
	unit.say("áno", "Na nič sa teraz nepýtam")
	unit.say("zhasni", `"action":"off"`)
	unit.sentOnly(`"action":"off"`)
}

func TestAStalledStandardErrorStallsNothing(t *testing.T) {
	t.Parallel()
	unread, stderr, err := os.Pipe()
	must(t, err)
	defer unread.Close()
	defer stderr.Close()
	cmd := listen(t, "-v")
	cmd.Stderr = stderr
	unit := run(t, cmd)
	go func() {
		_, _ = fmt.Fprint(unit.process.Stdin, strings.Repeat(rig.Text(strings.Repeat("x", 900))+"\n", 100), rig.Text("zrušiť"), "\n", rig.Text("zhasni"), "\n")
	}()
	unit.await(`"action":"off"`)
}

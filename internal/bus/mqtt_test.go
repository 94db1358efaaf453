//go:build unix

package bus

import (
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"povel/internal/rig"
	"povel/internal/shared"
)

// A mosquitto is a real broker on loopback. The car is played by its own clients.
type mosquitto struct {
	*rig.Broker
	t *testing.T
}

func newMosquitto(t *testing.T) mosquitto {
	shared.Program(t, rig.Mosquitto())
	b, err := rig.NewBroker(t.TempDir())
	must(t, err)
	return mosquitto{b, t}
}

func (m mosquitto) start() {
	must(m.t, m.Start())
	m.t.Cleanup(m.Kill)
}

func (m mosquitto) client(program string, args ...string) *exec.Cmd {
	return m.Client(shared.Program(m.t, program), args...)
}

func (m mosquitto) publish(message string, args ...string) {
	must(m.t, m.client("mosquitto_pub", append([]string{"-t", "car/in/test", "-q", "1", "-m", message}, args...)...).Run())
}

// subscribe asks for all that a broker can keep: a lasting session at QoS 2.
func (m mosquitto) subscribe() (lines <-chan string, stop func()) {
	sub := m.client("mosquitto_sub", "-t", "car/+", "-q", "2", "-c", "-i", "device")
	out, err := sub.StdoutPipe()
	must(m.t, err)
	must(m.t, sub.Start())
	stop = func() { _, _ = sub.Process.Kill(), sub.Wait() }
	m.t.Cleanup(stop)
	return linesOf(out), stop
}

func (m mosquitto) connect(b *Bus) {
	broker, err := ParseBroker(m.Address + "/car")
	must(m.t, err)
	b.MQTT(broker)
}

// skipTo passes over status messages, and returns the first of another kind or with the text.
func skipTo(t *testing.T, lines <-chan string, text string) {
	t.Helper()
	for {
		line := expect(t, lines, "")
		if strings.Contains(line, text) {
			return
		}
		if !strings.Contains(line, `"status"`) {
			t.Fatalf("got %s, want %s", line, text)
		}
	}
}

func TestMQTTAcrossARestart(t *testing.T) {
	m := newMosquitto(t)
	b, unit := newBus(t)
	m.connect(b) // before the broker is up
	expect(t, unit, "trying again")
	m.start()
	out, stop := m.subscribe()
	converse(t, b, unit, out, func(message string) { m.publish(message) })

	stop()
	m.Kill()
	if two := expect(t, unit, "") + expect(t, unit, ""); !strings.Contains(two, "release") || !strings.Contains(two, "trying again") {
		t.Fatal(two)
	}
	order(b, 2)
	expect(t, unit, "nothing on the bus took", "outcome {2 false}")

	m.start()
	out, _ = m.subscribe()
	skipTo(t, out, `"running":true`)
	order(b, 3)
	expect(t, out, `"level":2}`) // and neither the first again, nor the second late
	must(t, b.Close())
	expect(t, out, `"running":false`)
}

func TestMQTTKeepsNoCommandForLater(t *testing.T) {
	m := newMosquitto(t)
	m.start()
	m.publish(`{"type":"text","text":"otvor okno"}`, "-r")
	must(t, m.client("mosquitto_pub", "-t", "car/in/speed", "-r", "-q", "1", "-m", `{"type":"state","values":{"vehicle.speed":50}}`).Run())
	b, unit := newBus(t)
	m.connect(b)
	expect(t, unit, "state map[vehicle.speed:50]") // and not the retained text
	out, stop := m.subscribe()
	for !strings.Contains(expect(t, out, ""), `"running":true`) {
	}
	m.publish("", "-r")

	// A device that is away.
	stop()
	witness := m.client("mosquitto_sub", "-t", "car/status", "-t", "car/command", "-C", "2")
	pipe, err := witness.StdoutPipe()
	must(t, err)
	must(t, witness.Start())
	seen := linesOf(pipe)
	expect(t, seen, `"status"`)
	order(b, 2)
	expect(t, seen, `"level":1}`)
	must(t, witness.Wait())
	out, _ = m.subscribe()
	skipTo(t, out, `"running":true`)

	// A broker that hangs.
	must(t, m.Signal(syscall.SIGSTOP))
	order(b, 3)
	for heard := ""; !strings.Contains(heard, "outcome {3 false}") || !strings.Contains(heard, "trying again"); {
		heard += expect(t, unit, "")
	}
	must(t, m.Signal(syscall.SIGCONT))
	skipTo(t, out, `"running":true`)
	order(b, 4)
	skipTo(t, out, `"level":3}`)
}

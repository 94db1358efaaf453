package bus

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"povel/dialog"
	"povel/dictionaries"
	"povel/grammars"
	"povel/internal/headunit"
)

const patience = 30 * time.Second

// A recorder is a Unit that words what is done to it.
type recorder chan string

func (r recorder) Type(text string) { r <- "type " + text }
func (r recorder) Press()           { r <- "press" }
func (r recorder) Release()         { r <- "release" }
func (r recorder) Report(err error) {
	if err != nil {
		r <- "fault " + err.Error()
	}
}
func (r recorder) Send(e dialog.Event) {
	if e.Outcome != nil {
		r <- fmt.Sprint("outcome ", *e.Outcome)
	} else {
		r <- fmt.Sprint("state ", e.State)
	}
}

// expect checks that the next lines hold these texts, and returns the last line.
func expect(t *testing.T, lines <-chan string, texts ...string) (line string) {
	t.Helper()
	for _, text := range texts {
		select {
		case line = <-lines:
			if !strings.Contains(line, text) {
				t.Fatalf("got %s, want %s", line, text)
			}
		case <-time.After(patience):
			t.Fatalf("nothing came, want %s", text)
		}
	}
	return line
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newBus(t testing.TB) (*Bus, recorder) {
	t.Helper()
	set, err := dictionaries.Load()
	must(t, err)
	unit := make(recorder, 10_000)
	b := New(unit, false)
	t.Cleanup(func() { must(t, b.Close()) })
	b.Observe(headunit.Notice{Car: &headunit.Car{Attributes: set.Attributes()}})
	b.Observe(headunit.Notice{Status: &headunit.Status{Duck: true}})
	return b, unit
}

// order has the fan set to the level id-1.
func order(b *Bus, id int) {
	c := grammars.Command{Device: "fan", Action: "set", Slots: map[string]any{"level": float64(id - 1)}}
	b.Observe(headunit.Notice{Turn: &headunit.Turn{Effects: dialog.Effects{Orders: []dialog.Order{{ID: id, Command: c}}}}})
}

func linesOf(r io.Reader) <-chan string {
	lines := make(chan string, 1000)
	go func() {
		for s := bufio.NewScanner(r); s.Scan(); {
			lines <- s.Text()
		}
	}()
	return lines
}

// converse is what every transport must do.
func converse(t *testing.T, b *Bus, unit recorder, out <-chan string, send func(string)) {
	t.Helper()
	expect(t, out, `{"type":"status","running":true,"listening":false,"speaking":false,"duck":true`)
	order(b, 1)
	var c command
	must(t, json.Unmarshal([]byte(expect(t, out, `"device":"fan","action":"set","slots":{"level":0}`)), &c))
	if time.Until(time.UnixMilli(c.Expires)) > lifetime || time.Since(time.UnixMilli(c.Expires)) > patience {
		t.Errorf("expires at %d", c.Expires)
	}
	for _, step := range [][3]string{
		{`{"type":"outcome","id":"` + c.ID + `","ok":false,"why":"jammed"}`, "outcome {1 false}", ""},
		{`{"type":"outcome","id":"` + c.ID + `"}`, "", `needs \"ok\"`},
		{`{"type":"outcome","id":"lastrun-1","ok":false}`, "", "no command since"},
		{`{"type":"outcome","id":1,"ok":false}`, "", `\"id\" cannot be`},
		{`{"type":"state","values":{"Vehicle.Speed":0,"window.open.rear":null}}`, "state map[Vehicle.Speed:0 window.open.rear:<nil>]", ""},
		{`{"type":"state","values":{"fan.level":2,"fan.levle":3}}`, "state map[fan.level:2]", "fan.levle"},
		{`{"type":"state","values":{"vehicle.speed":"50"}}`, "", "is a number, not a string"},
		{`{"type":"text","text":"je mi zima"}`, "type je mi zima", ""},
		{`{"type":"text","text":"raz","id":"a","expires":9e12}`, "type raz", ""},
		{`{"type":"text","text":"raz","id":"a"}`, "", ""},
		{`{"type":"text","text":"neskoro","expires":1}`, "", "has expired"},
		{"{\"type\":\"text\",\"text\":\"e\x9ate\"}", "", "UTF-8"},
		{`{"type":"command"}`, "", "Povel takes"},
		{`{"type":`, "", "one JSON object"},
		{`{"type":"button","down":true}`, "press", ""},
	} {
		if send(step[0]); step[1] != "" {
			expect(t, unit, step[1])
		}
		if step[2] != "" {
			expect(t, out, step[2])
		}
	}
}

func TestLines(t *testing.T) {
	b, unit := newBus(t)
	in, send := io.Pipe()
	read, out := io.Pipe()
	b.Lines(in, out)
	lines := linesOf(read)
	converse(t, b, unit, lines, func(line string) { fmt.Fprint(send, line, "\r\n") })
	fmt.Fprint(send, strings.Repeat("x", 3*maxMessage), "\n\n", `{"type":"text","text":"ešte"}`)
	must(t, send.Close())
	expect(t, lines, "line 16: a message may have")
	expect(t, unit, "type ešte", "release")
	must(t, b.Close())
	expect(t, lines, `"running":false,"listening":false,"speaking":false,"duck":false`)
}

func TestWebSocket(t *testing.T) {
	b, unit := newBus(t)
	server := httptest.NewServer(b)
	defer server.Close()
	order(b, 7) // no one is there, and it must not wait for the first who comes
	expect(t, unit, "nothing on the bus took", "outcome {7 false}")
	conn, _, err := websocket.Dial(t.Context(), server.URL, nil)
	must(t, err)
	out := make(chan string, 100)
	go func() {
		for {
			_, data, err := conn.Read(t.Context())
			if err != nil {
				return
			}
			out <- string(data)
		}
	}()
	converse(t, b, unit, out, func(text string) { must(t, conn.Write(t.Context(), websocket.MessageText, []byte(text))) })
	must(t, conn.CloseNow())
	expect(t, unit, "release")
}

func TestStalledReaderStallsNothingAndGetsNoOldCommand(t *testing.T) {
	t.Parallel()
	b, unit := newBus(t)
	read, out := io.Pipe()
	b.Lines(strings.NewReader(""), out)
	const orders = 3 * backlog
	for id := range orders {
		order(b, 100+id)
	}
	for failed := 0; failed < orders; {
		if strings.HasPrefix(expect(t, unit, ""), "outcome") {
			failed++
		}
	}
	lines := linesOf(read)
	expect(t, lines, "") // it was already being written
	order(b, 1)
	expect(t, lines, `"level":0}`)
}

func TestParseBroker(t *testing.T) {
	for address, want := range map[string]string{
		"localhost": "mqtt://localhost:1883 povel", "mqtts://eva:x@[::1]/car/7/": "mqtts://eva:x@[::1]:8883 car/7",
		"http://localhost": "", "mqtt://": "", "mqtt://localhost/a/#": "", "mqtt://eva:secret@localhost:port": "",
	} {
		b, err := ParseBroker(address)
		if got := b.server.String() + " " + b.prefix; want != "" && got != want || want == "" && (err == nil || strings.Contains(err.Error(), "secret")) {
			t.Errorf("%s: %s, %v", address, got, err)
		}
	}
}

func FuzzShortPackets(f *testing.F) {
	f.Add([]byte("\x30\x05\x00\x01tab\xd0\x00"), uint32(3))
	f.Add([]byte("\x30\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01"), uint32(3*maxPacket))
	f.Fuzz(func(t *testing.T, rest []byte, length uint32) {
		length %= 4 * maxPacket
		packet := func(length uint32) []byte {
			return append(binary.AppendUvarint([]byte{0x30}, uint64(length)), make([]byte, length)...)
		}
		const ping = "\xd0\x00"
		got, _ := io.ReadAll(&shortPackets{in: bufio.NewReader(bytes.NewReader(slices.Concat(packet(length), []byte(ping), rest)))})
		if !bytes.HasPrefix(got, append(packet(min(length, maxPacket)), ping...)) {
			t.Errorf("a packet of %d bytes spoils the next", length)
		}
	})
}

func FuzzParseBroker(f *testing.F) {
	f.Add("mqtts://eva:x@[::1]/car/7/")
	f.Fuzz(func(t *testing.T, address string) {
		b, err := ParseBroker(address)
		if _, unreadable := url.Parse(b.server.String()); err == nil && (unreadable != nil || b.prefix == "" || strings.ContainsAny(b.prefix, "+#\x00")) {
			t.Errorf("%q gives %+v", address, b)
		}
	})
}

func FuzzReceive(f *testing.F) {
	f.Add(`{"type":"state","values":{"fan.level":[1],"radio.tuned":"Vlna"}}`)
	f.Add(`{"type":"outcome","id":"-","ok":true}`)
	b, unit := newBus(f)
	f.Fuzz(func(t *testing.T, data string) {
		answers := make(queue, 1)
		newConnection(unit, answers).receive([]byte(data), "", b.take)
		if len(answers) > 0 && !json.Valid((<-answers).Data) {
			t.Errorf("the answer to %q is not JSON", data)
		}
		for len(unit) > 0 {
			<-unit
		}
	})
}

package main

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"povel/internal/rig"
)

func init() { benchmarks = append(benchmarks, benchmark{"interfaces", benchInterfaces}) }

// A session is a running head unit with every interface attached.
type session struct {
	*rig.Process
	b       *bench
	size    string
	watched string
}

// benchInterfaces times a head unit without sound, whose lists and devices are in the watched folder.
func benchInterfaces(b *bench) error {
	if _, err := exec.LookPath(rig.Mosquitto()); err != nil {
		return missing("mosquitto")
	}
	broker, err := rig.NewBroker(b.dir)
	if err != nil {
		return err
	}
	if err := broker.Start(); err != nil {
		return err
	}
	defer broker.Kill()
	for _, size := range [][3]input{
		{contacts(20), devices(1), driven(1)}, {contacts(2000), devices(15), driven(365)}, {contacts(20000), devices(150), driven(3650)},
	} {
		if err := timeSession(b, broker, size); err != nil {
			return err
		}
	}
	return nil
}

func timeSession(b *bench, broker *rig.Broker, size [3]input) (err error) {
	s := session{b: b, size: size[0].label + ", " + size[1].label + ", " + size[2].label}
	lists, err1 := b.path(size[0])
	dictionaries, err2 := b.path(size[1])
	profile, err3 := b.path(size[2])
	if s.watched, err = os.MkdirTemp(b.dir, "watched"); cmp.Or(err, err1, err2, err3) != nil {
		return cmp.Or(err, err1, err2, err3)
	}
	if err := errors.Join(os.CopyFS(s.watched, os.DirFS(lists)), os.CopyFS(s.watched, os.DirFS(dictionaries))); err != nil {
		return err
	}
	began := time.Now()
	s.Process, err = rig.Start(exec.Command(b.self, "listen", "--microphone", "no such thing", "--synthesiser", "none", "--page", "0",
		"--stdio", "--websocket", "--mqtt", broker.Address, "--watch", s.watched, "--profile", profile))
	if err != nil {
		return err
	}
	defer s.Kill()
	if _, err := s.Await(`"running":true`, rig.Patience); err != nil {
		return err
	}
	b.cell("listen: start", s.size, "%.2f s, %.0f MB", time.Since(began).Seconds(), rig.Megabytes(s.Process.Process, "VmHWM"))
	s.size = size[0].label // the rest of the label stands in the first row
	for _, measure := range []func() error{func() error { return s.timeTurns(broker) }, s.timeLessons, s.timeReloads} {
		if err := measure(); err != nil {
			return err
		}
	}
	b.cell("listen: memory after all that", s.size, "%.0f MB, peak %.0f MB", rig.Megabytes(s.Process.Process, "VmRSS"), rig.Megabytes(s.Process.Process, "VmHWM"))
	return s.Stop()
}

func (s session) send(message string) error {
	_, err := fmt.Fprintln(s.Stdin, message)
	return err
}

// exchange returns the milliseconds from sending a message to a line that holds a text.
func exchange(send func(string) error, message string, answers *rig.Lines, want string) (float64, error) {
	answers.Skip()
	began := time.Now()
	if err := send(message); err != nil {
		return 0, err
	}
	_, err := answers.Await(want, rig.Patience)
	return time.Since(began).Seconds() * 1000, err
}

// settle waits until the unit has no work left, and returns its CPU seconds so far.
func (s session) settle() float64 {
	for before := -1.0; ; time.Sleep(300 * time.Millisecond) {
		now := cpuOf(s.Process.Process)
		if !(now-before > 0.025) {
			return now
		}
		before = now
	}
}

func (s session) timeTurns(broker *rig.Broker) error {
	address, err := s.Page()
	if err != nil {
		return err
	}
	socket, err1 := rig.Dial(address + "bus")
	page, err2 := rig.Dial(address + "events")
	publisher, err3 := rig.Start(broker.Client("mosquitto_pub", "-t", "povel/in/bench", "-l", "--nodelay"))
	subscriber, err4 := rig.Start(broker.Client("mosquitto_sub", "-t", "povel/+"))
	if err := cmp.Or(err1, err2, err3, err4); err != nil {
		return err
	}
	defer func() { _, _ = socket.CloseNow(), page.CloseNow(); publisher.Kill(); subscriber.Kill() }()
	socket.Listen()
	page.Listen()
	if _, err := subscriber.Await(`"running":true`, rig.Patience); err != nil {
		return err
	}
	publish := func(message string) error { _, err := fmt.Fprintln(publisher.Stdin, message); return err }
	for _, way := range []struct {
		name    string
		send    func(string) error
		answers *rig.Lines
	}{{"JSON lines", s.send, s.Lines}, {"WebSocket", socket.Send, socket.Lines}, {"MQTT", publish, subscriber.Lines}, {"the page", page.Send, page.Lines}} {
		var times []float64
		for i := range 20 {
			time.Sleep(30*time.Millisecond + rand.N(20*time.Millisecond)) // to any place in a block of audio
			took, err := exchange(way.send, rig.Text([]string{"otvor okno vzadu", "zhasni"}[i%2]), way.answers, []string{"window", "cabin_light"}[i%2])
			if times = append(times, took); err != nil {
				return err
			}
		}
		s.b.cell("listen: text to command, "+way.name, s.size, "median %.0f ms, at most %.0f ms", quantile(times, 0.5), quantile(times, 1))
	}
	return s.timeState()
}

func (s session) timeState() error {
	const messages = 2000
	before, began := s.settle(), time.Now()
	for i := range messages {
		time.Sleep(time.Until(began.Add(time.Duration(i) * time.Millisecond)))
		if err := s.send(fmt.Sprintf(`{"type":"state","values":{"Vehicle.Speed":%d}}`, i%130)); err != nil {
			return err
		}
	}
	s.b.cell("listen: 1,000 states a second, with the page open", s.size, "%.0f%% of a core", 100*(cpuOf(s.Process.Process)-before)/time.Since(began).Seconds())
	return nil
}

// timeLessons teaches words, each of which is saved and then makes the unit adapt.
func (s session) timeLessons() error {
	var times []float64
	before := s.settle()
	for _, word := range []string{"kukadlo", "vetrák", "svetlík"} {
		_, err1 := exchange(s.send, rig.Text(word+"ulo znamená strešné okno"), s.Lines, "zapamätať")
		took, err2 := exchange(s.send, rig.Text("áno"), s.Lines, "Zapamätané")
		if times = append(times, took); cmp.Or(err1, err2) != nil {
			return cmp.Or(err1, err2)
		}
		s.settle()
	}
	s.b.cell("listen: save a taught word; adapt", s.size, "%.0f ms; %.2f CPU s", quantile(times, 0.5), (s.settle()-before)/float64(len(times)))
	return nil
}

func (s session) timeReloads() error {
	add := func(name string) error {
		book, err := os.OpenFile(filepath.Join(s.watched, "contact.txt"), os.O_APPEND|os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		_, err = fmt.Fprintln(book, name)
		return errors.Join(err, book.Close())
	}
	var times []float64
	for _, name := range []string{"Kvído Prvý", "Kvído Druhý", "Kvído Tretí"} {
		took, err := exchange(add, name, s.Lines, "Reloaded")
		if times = append(times, took); err != nil {
			return err
		}
	}
	s.settle()
	s.b.cell("listen: from a changed file to live", s.size, "median %.2f s", quantile(times, 0.5)/1000)
	return nil
}

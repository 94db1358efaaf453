package rig

import (
	"cmp"
	"errors"
	"net"
	"os"
	"os/exec"
	"path/filepath"
)

// A Broker is a mosquitto of one's own, on loopback.
type Broker struct {
	*Process
	Address      string
	config, port string
}

// NewBroker picks a port for a broker whose files are in dir, and does not start it.
func NewBroker(dir string) (*Broker, error) {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	b := &Broker{Address: free.Addr().String(), config: filepath.Join(dir, "mosquitto.conf")}
	_, b.port, _ = net.SplitHostPort(b.Address)
	return b, errors.Join(free.Close(), os.WriteFile(b.config, []byte("listener "+b.port+" 127.0.0.1\nallow_anonymous true\n"), 0o600))
}

// Mosquitto returns the broker's program, which Debian keeps off a user's PATH.
func Mosquitto() string {
	path, _ := exec.LookPath("mosquitto")
	return cmp.Or(path, "/usr/sbin/mosquitto")
}

// Start starts the broker, or starts it again. The caller kills it.
func (b *Broker) Start() (err error) {
	if b.Process, err = Start(exec.Command(Mosquitto(), "-c", b.config)); err != nil {
		return err
	}
	if _, err = b.Await(" running", Patience); err != nil {
		b.Kill()
	}
	return err
}

// Client prepares a call of mosquitto_pub or mosquitto_sub.
func (b *Broker) Client(program string, args ...string) *exec.Cmd {
	return exec.Command(program, append([]string{"-h", "127.0.0.1", "-p", b.port}, args...)...)
}

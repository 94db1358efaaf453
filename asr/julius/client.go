package julius

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"povel/asr"
	"povel/internal/julius/adinnet"
	"povel/internal/julius/module"
)

// maxLive is the longest utterance, in samples, that Julius takes from a socket without cutting it in two.
const maxLive = 319_000

// A Client is attached to a Julius that runs with -module and -input adinnet,
// and without -cutsilence. That Julius' own models decide what is recognised.
// After a failure the Client connects again for the next utterance.
type Client struct {
	control, audio string // addresses
	dial           func(address string) (net.Conn, error)
	patience       time.Duration

	conns    []net.Conn // module, then adinnet; none while not connected
	messages *module.Reader
	sent     int   // samples of this utterance
	failure  error // of this utterance
	quantizer
}

// IsAddress reports whether text is HOST:PORT or HOST:PORT,AUDIOPORT, and so not a program's path.
func IsAddress(text string) bool {
	_, _, ok := addresses(text)
	return ok
}

func addresses(text string) (control, audio string, ok bool) {
	control, audioPort, _ := strings.Cut(text, ",")
	audioPort = cmp.Or(audioPort, strconv.Itoa(adinnet.DefaultPort))
	host, port, err := net.SplitHostPort(control)
	_, badPort := strconv.ParseUint(port, 10, 16)
	_, badAudioPort := strconv.ParseUint(audioPort, 10, 16)
	return control, net.JoinHostPort(host, audioPort), cmp.Or(err, badPort, badAudioPort) == nil && !strings.Contains(host, "/")
}

// Attach connects to HOST:PORT for the module protocol, and to port 5530 of the
// same host for audio, or to the port that follows a comma.
func Attach(address string) (*Client, error) {
	c := &Client{patience: 30 * time.Second, dial: func(address string) (net.Conn, error) {
		return net.DialTimeout("tcp", address, 5*time.Second)
	}}
	var ok bool
	if c.control, c.audio, ok = addresses(address); !ok {
		return nil, fmt.Errorf("%q is not HOST:PORT or HOST:PORT,AUDIOPORT", address)
	}
	if err := c.connect(); err != nil {
		return nil, c.failed(err)
	}
	return c, nil
}

func (c *Client) connect() error {
	control, err := c.dial(c.control)
	if err != nil {
		return err
	}
	c.conns, c.messages = []net.Conn{control}, module.NewReader(control)
	// A new Julius opens its audio port only once it has a module client.
	audio, err := c.dial(c.audio)
	for tries := 0; err != nil && tries < 20 && !isTimeout(err); tries++ {
		time.Sleep(50 * time.Millisecond)
		audio, err = c.dial(c.audio)
	}
	if err != nil {
		return fmt.Errorf("%w; it must run with -input adinnet", err)
	}
	c.conns = append(c.conns, audio)
	return c.await(func(m module.Message) (bool, error) {
		name, attributes := m.Head()
		return name == "INPUT" && attributes["STATUS"] == "LISTEN", nil
	})
}

// await reads messages until done is satisfied.
func (c *Client) await(done func(module.Message) (bool, error)) error {
	if err := c.conns[0].SetDeadline(time.Now().Add(c.patience)); err != nil {
		return err
	}
	for {
		m, err := c.messages.Message()
		if err != nil {
			return err
		}
		if ok, err := done(m); ok || err != nil {
			return err
		}
	}
}

func isTimeout(err error) bool {
	netErr, ok := errors.AsType[net.Error](err)
	return ok && netErr.Timeout()
}

// failed drops the connections and words the error.
func (c *Client) failed(err error) error {
	attached := len(c.conns) == 2
	_ = c.Close()
	switch {
	case errors.Is(err, io.EOF):
		err = errors.New("it closed the connection")
	case isTimeout(err) && attached:
		err = fmt.Errorf("no answer for %v; it serves one client at a time, and needs a grammar or an n-gram", c.patience)
	}
	return fmt.Errorf("Julius at %s: %w", c.control, err) //nolint:staticcheck // a proper name
}

// Feed sends samples as they come.
func (c *Client) Feed(samples []float32) error {
	if c.failure == nil && len(samples) > 0 {
		if err := c.send(samples); err != nil {
			c.failure = c.failed(err)
		}
	}
	return c.failure
}

func (c *Client) send(samples []float32) error {
	if c.sent += len(samples); c.sent > maxLive {
		return errors.New("an utterance must be shorter than 20 seconds")
	}
	if c.conns == nil {
		if err := c.connect(); err != nil {
			return err
		}
	}
	pcm := make([]int16, len(samples))
	for i, x := range samples {
		pcm[i] = c.sample(x)
	}
	if err := c.conns[1].SetDeadline(time.Now().Add(c.patience)); err != nil {
		return err
	}
	return adinnet.WriteSamples(c.conns[1], pcm)
}

// Finish ends the utterance and waits for its result. Words have times if Julius runs with -walign.
func (c *Client) Finish() (found []asr.Hypothesis, err error) {
	sent, failure := c.sent, c.failure
	c.sent, c.failure, c.quantizer = 0, nil, quantizer{}
	if failure != nil || sent == 0 {
		return nil, failure
	}
	if err := cmp.Or(c.conns[1].SetDeadline(time.Now().Add(c.patience)), adinnet.WriteEnd(c.conns[1])); err != nil {
		return nil, c.failed(err)
	}
	// Each recognition process sends a result, and the first one's counts. A result
	// before STARTREC answers the leaving of the client before us.
	started, answered := false, false
	err = c.await(func(m module.Message) (bool, error) {
		r, isResult, err := m.Result()
		if isResult && started && !answered {
			found, answered = hypotheses(r, 0), true
		}
		name, attributes := m.Head()
		started = started || attributes["STATUS"] == "STARTREC"
		return answered && (name == "INPUT" || name == "STOPPROC"), err
	})
	if err != nil {
		return nil, c.failed(err)
	}
	if len(found) > 0 && !utf8.ValidString(found[0].Text()) {
		return nil, fmt.Errorf("the words of Julius at %s are not UTF-8; start it with -charconv", c.control)
	}
	return found, nil
}

// Close disconnects. Julius 4.6 does not outlive that: it dies when it next writes to the closed sockets.
func (c *Client) Close() (err error) {
	for _, conn := range c.conns {
		err = errors.Join(err, conn.Close())
	}
	c.conns = nil
	return err
}

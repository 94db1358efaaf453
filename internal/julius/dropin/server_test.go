package dropin

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"povel/internal/audio"
	"povel/internal/julius/adinnet"
	"povel/internal/julius/module"
	"povel/internal/shared"
)

// A server is the drop-in in module mode, on ports that the system picks.
type server struct {
	t             *testing.T
	addresses     map[string]string
	module, audio net.Conn
	messages      *module.Reader
}

func startServer(t *testing.T, args string) *server {
	t.Chdir(shared.Path(t, "julius"))
	ctx, cancel := context.WithCancel(t.Context())
	log, stdout := io.Pipe()
	done := make(chan error, 1)
	go func() {
		done <- Run(ctx, strings.Fields(args+" -input adinnet -module 0 -adport 0"), nil, stdout, io.Discard)
		_ = stdout.Close()
	}()
	t.Cleanup(func() {
		if cancel(); !t.Failed() {
			must(0, <-done)
		}
	})
	s := &server{t: t, addresses: map[string]string{}}
	for lines := bufio.NewScanner(log); len(s.addresses) < 2; {
		if !lines.Scan() {
			t.Fatal(<-done)
		}
		if what, address, ok := strings.Cut(strings.TrimPrefix(lines.Text(), "STAT: "), " listens at "); ok {
			if s.addresses[what] = address; !strings.HasPrefix(address, "127.0.0.1:") {
				t.Fatalf("%s listens at %s", what, address)
			}
		}
	}
	go func() { _, _ = io.Copy(io.Discard, log) }()
	return s
}

func (s *server) dial(what string) net.Conn {
	conn := must(new(net.Dialer).DialContext(s.t.Context(), "tcp", s.addresses[what]))
	s.t.Cleanup(func() { _ = conn.Close() })
	must(0, conn.SetDeadline(time.Now().Add(30*time.Second)))
	return conn
}

func (s *server) connectModule() {
	s.module = s.dial("module")
	s.messages = module.NewReader(s.module)
}

func (s *server) speak() {
	var pcm []int16
	for _, x := range must(audio.ReadFile(spoken)) {
		pcm = append(pcm, audio.Int16(x))
	}
	must(0, errors.Join(adinnet.WriteSamples(s.audio, pcm), adinnet.WriteEnd(s.audio)))
}

// expect sends a command and reads on until a message holds want.
func (s *server) expect(command, want string) {
	s.t.Helper()
	must(io.WriteString(s.module, command))
	for seen := ""; !strings.Contains(seen, want); {
		m, err := s.messages.Message()
		if seen += string(m); err != nil {
			s.t.Fatalf("after %q got\n%s\nwithout %q: %v", command, seen, want, err)
		}
	}
}

// essence drops the clock, the numbers of a result, and all but its best sentence.
func essence(m module.Message) string {
	text := regexp.MustCompile(`(?s) (TIME|CM|BEGINFRAME|ENDFRAME)="[^"]*"|  <SHYPO RANK="2".*</SHYPO>\n|SCORE="[^"]*"( FRAME="\d+")?`).
		ReplaceAllString(string(m), "$2")
	if strings.Contains(text, `PASS="1"`) {
		return regexp.MustCompile(` *<WHYPO.*\n`).ReplaceAllString(text, "")
	}
	return text
}

func bestScore(m module.Message) float64 {
	if r, _, _ := m.Result(); len(r.Sentences) > 0 {
		return r.Sentences[0].Score
	}
	return 0
}

// unquote reads a Python bytes literal.
func unquote(literal string) string {
	body := strings.NewReplacer(`\'`, "'", `"`, `\"`).Replace(literal[2 : len(literal)-1])
	return must(strconv.Unquote(`"` + body + `"`))
}

// replay takes the client's part in one line of a recorded conversation.
func (s *server) replay(line string, recordedAudio io.Reader) {
	switch who, what, _ := strings.Cut(line, " b'"); {
	case line == "# connected mod":
		s.connectModule()
	case line == "# connected adin":
		s.audio = s.dial("adinnet")
	case line == "# close module socket":
		_ = s.module.Close()
	case line == "# close audio socket":
		_ = s.audio.Close()
	case who == "mod >":
		must(io.WriteString(s.module, unquote("b'"+what)))
	case strings.HasPrefix(line, "adin > "):
		size := must(strconv.Atoi(strings.Fields(line)[2]))
		if size += (size + 3199) / 3200 * 4; strings.HasSuffix(line, "True") {
			size += 4
		}
		must(io.CopyN(s.audio, recordedAudio, int64(size)))
	case who == "adin <":
		got := make([]byte, 5)
		if must(io.ReadFull(s.audio, got)); string(got) != unquote("b'"+what) {
			s.t.Errorf("got %q for %s", got, line)
		}
	case who == "mod <":
		s.compare(unquote("b'" + what))
	case who == "mod EOF <":
		if m, err := s.messages.Message(); !errors.Is(err, io.EOF) {
			s.t.Errorf("got %q, %v; want the end", m, err)
		}
	}
}

func (s *server) compare(recorded string) {
	var got, want []string
	for r := module.NewReader(strings.NewReader(recorded)); ; {
		m, err := r.Message()
		if err != nil {
			break
		}
		ours, err := s.messages.Message()
		// Julius' second pass can miss the best alignment by a little.
		if a, b := bestScore(ours), bestScore(m); a < b-0.1 || a > b+1 {
			s.t.Errorf("the score is %f, and Julius' %f", a, b)
		}
		if got, want = append(got, essence(ours)), append(want, essence(m)); err != nil {
			s.t.Fatalf("%v after\n%s\nwant\n%s", err, got, recorded)
		}
	}
	if strings.Contains(recorded, "<STARTPROC/>\n.\n<ENGINEINFO") { // Povel answers before the audio client has come
		slices.Sort(got)
		slices.Sort(want)
	}
	if !slices.Equal(got, want) {
		s.t.Errorf("got\n%s\nwant\n%s", strings.Join(got, ""), strings.Join(want, ""))
	}
}

func TestRecordedConversationsGoTheSameWay(t *testing.T) {
	for _, name := range []string{"s1_main", "s2_reconnect", "s3_partial"} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(shared.Path(t, "julius/protocol"), name)
			script := strings.Split(string(must(os.ReadFile(path+".txt"))), "\n")
			recordedAudio := bytes.NewReader(must(os.ReadFile(path + ".adin.tx.bin")))
			s := startServer(t, strings.TrimPrefix(script[0], "# julius"))
			for _, line := range script[1:] {
				s.replay(line, recordedAudio)
			}
			if recordedAudio.Len() > 0 {
				t.Errorf("%d bytes of audio were not sent", recordedAudio.Len())
			}
		})
	}
}

func TestAClientSuppliesTheFirstGrammarAndChangesIt(t *testing.T) {
	s := startServer(t, "-C digits.jconf -nogram")
	s.connectModule()
	s.audio = s.dial("adinnet")
	must(io.ReadFull(s.audio, make([]byte, 5))) // the pause for want of a grammar
	s.expect("STATUS\n", "SLEEP")
	s.expect("CHANGEGRAM few\n"+string(must(os.ReadFile("an4/digits.dfa")))+"DFAEND\n0 [] sil\n1 [] sil\n2 [ONE] w ah n\n2 [THREE] th r iy\nDICEND\n", "RECEIVED")
	s.expect("RESUME\n", "LISTEN")
	s.expect("ADDWORD\n0\n2 [sedem] s eh v ax n\nDICEND\n", `NUM="1"`)
	s.speak()
	s.expect("", `WORD="sedem"`)
	s.expect("DEACTIVATEGRAM\nfew\nSYNCGRAM\n", "READY")
	s.speak()
	s.expect("", "RECOGFAIL")
	s.expect("DELGRAM\n0\n", "STOPPROC")
}

func TestProcessesComeAndGo(t *testing.T) {
	s := startServer(t, "-C digits.jconf")
	jconf := filepath.Join(t.TempDir(), "lm.jconf")
	must(0, os.WriteFile(jconf, fmt.Appendf(nil, "-nlr %s -v %s", must(filepath.Abs("an4/an4.2gram.arpa")), must(filepath.Abs("an4/an4.vf.dict"))), 0o600))
	s.connectModule()
	s.audio = s.dial("adinnet")
	s.expect("", "LISTEN")
	s.expect("ADDPROCESS\n"+jconf+"\n", `LMVAR="NGRAM"`)
	s.expect("DEACTIVATEPROCESS\n_default\n", "DEACTIVATED")
	s.speak()
	s.expect("", "ENDRECOG/>\n<INPUTPARAM FRAMES=\"188\" MSEC=\"1880\"/>\n<RECOGOUT ID=\"SR01\"")
	s.expect("SHIFTPROCESS\nGRAMINFO\n", "NOT A GRAMMAR-BASED LM")
	s.expect("DELPROCESS\n"+jconf+"\n", `INFO="CURRENT"`)
	s.expect("ACTIVATEPROCESS\nnone\n", "ACTIVATION FAILED")
}

// tryClient runs someone else's module client until it has printed want, and speaks once it is in.
func tryClient(t *testing.T, input, want string, command func(port string) []string) {
	s := startServer(t, "-C digits.jconf")
	_, port, _ := net.SplitHostPort(s.addresses["module"])
	args := command(port)
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	stdin, stdout := must(cmd.StdinPipe()), must(cmd.StdoutPipe())
	must(0, cmd.Start())
	defer func() { _ = cmd.Wait() }()
	defer cancel()
	must(io.WriteString(stdin, input))
	s.audio = s.dial("adinnet")
	s.speak()
	seen := ""
	for lines := bufio.NewScanner(stdout); !regexp.MustCompile(want).MatchString(seen); seen += lines.Text() + "\n" {
		if !lines.Scan() {
			t.Fatalf("%s printed\n%s", args[0], seen)
		}
	}
}

func TestJcontrolIsServed(t *testing.T) {
	jcontrol := shared.Program(t, filepath.Join(filepath.Dir(shared.Env(t, "POVEL_JULIUS")), "jcontrol"))
	tryClient(t, "version\n", `(?s)ENGINEINFO.*WORD="SEVEN"|WORD="SEVEN".*ENGINEINFO`, func(port string) []string {
		return []string{shared.Program(t, "stdbuf"), "-oL", jcontrol, "127.0.0.1", port}
	})
}

func TestPyjuliusIsServed(t *testing.T) {
	python := shared.Program(t, "python3")
	if exec.CommandContext(t.Context(), python, "-c", "import pyjulius3").Run() != nil {
		t.Skip("needs the Python package pyjulius3")
	}
	const script = `
import pyjulius3, sys
client = pyjulius3.Client("127.0.0.1", int(sys.argv[1]))
client.connect()
client.start()
while True:
    print(client.results.get(), flush=True)
`
	tryClient(t, "", "ONE.*THREE.*SEVEN", func(port string) []string { return []string{python, "-c", script, port} })
}

package docs_test

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"povel/internal/shared"
)

const (
	commandLimit = 3 * time.Minute  // for one command, on a busy machine
	settleLimit  = 30 * time.Second // for what runs in the background to come up and answer
	brokenPipe   = 128 + int(syscall.SIGPIPE)
)

// driver runs each command that comes on descriptor 3, and answers with its status on 4.
const driver = `set -o pipefail
trap 'kill $(jobs -p) 2>/dev/null; wait' EXIT
while IFS= read -r -d '' -u 3 _command; do eval "$_command" 3<&- 4>&-; echo $? >&4; done`

// A shell is one bash, in which a page's commands follow each other.
type shell struct {
	commands   io.Writer
	statuses   *os.File
	output     *os.File // what the shell printed and no command has yet claimed
	background bool
}

// startShell starts a shell in dir, with a home and, where that is allowed, a network of its own.
func startShell(t *testing.T, dir, program string) *shell {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	home, root := t.TempDir(), shared.Root(t)
	bin := filepath.Join(home, "bin")
	must(os.Mkdir(bin, 0o755))
	must(os.Symlink(program, filepath.Join(bin, "povel")))
	log, err := os.Create(filepath.Join(t.TempDir(), "output"))
	must(err)
	defer log.Close()
	output, err := os.Open(log.Name())
	must(err)
	theirCommands, commands, err := os.Pipe()
	must(err)
	defer theirCommands.Close()
	statuses, theirStatuses, err := os.Pipe()
	must(err)
	defer theirStatuses.Close()

	args := []string{"bash", "-c", driver}
	if canIsolate() {
		args = append(isolate[:len(isolate):len(isolate)], args...)
	}
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, log, log
	cmd.ExtraFiles = []*os.File{theirCommands, theirStatuses}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	goPlaces, err := exec.Command("go", "env", "GOCACHE", "GOPATH", "GOENV").Output()
	must(err)
	place := strings.Split(string(goPlaces), "\n")
	cmd.Env = append(os.Environ(), "HOME="+home, "PATH="+bin+":"+os.Getenv("PATH"), "LC_ALL=C.UTF-8",
		"XDG_CONFIG_HOME=", "XDG_DATA_HOME=", "XDG_STATE_HOME=", "XDG_CACHE_HOME=",
		"GOCACHE="+place[0], "GOPATH="+place[1], "GOENV="+place[2],
		"ROOT="+root, "SHARED="+filepath.Join(root, "..", "shared", "data"))
	must(cmd.Start())
	t.Cleanup(func() {
		killAll := func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) } // fails when all have ended
		commands.Close()
		timer := time.AfterFunc(5*time.Second, killAll)
		_ = cmd.Wait() // its commands have been judged one by one
		timer.Stop()
		killAll()
		statuses.Close()
		output.Close()
	})
	return &shell{commands: commands, statuses: statuses, output: output}
}

// source runs a file of commands, each of which has to succeed.
func (s *shell) source(t *testing.T, path string) {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	steps, err := parseScript(string(text), 1)
	if err != nil {
		t.Fatalf("%s:%v", path, err)
	}
	for _, step := range steps {
		if err := s.try(step, false); err != nil {
			t.Fatalf("docs/%s:%d: %v", path, step.line, err)
		}
	}
}

// try runs a step and compares it with the page. Once something runs in the
// background, a step may have come too early and is repeated; and as both
// print, what the page shows need only be part of the output.
func (s *shell) try(step step, fails bool) error {
	want := `\A` + pattern(step.shown) + `\z`
	if s.background || len(step.shown) == 0 {
		want = `(?m)^` + pattern(step.shown)
	}
	shown := regexp.MustCompile(want)
	var printed string
	for deadline := time.Now().Add(settleLimit); ; {
		status, err := s.run(step.text)
		printed += s.printed()
		for wait := 0; s.background && wait < 20 && !shown.MatchString(squeeze(printed)); wait++ {
			time.Sleep(100 * time.Millisecond)
			printed += s.printed()
		}
		switch {
		case err != nil:
			return fmt.Errorf("%s\ndid not end (%w) and printed:\n%s", step.text, err, printed)
		case fails && status == 0:
			err = fmt.Errorf("%s\nshould fail, but printed:\n%s", step.text, printed)
		case !fails && status != 0 && status != brokenPipe:
			err = fmt.Errorf("%s\nended with status %d:\n%s", step.text, status, printed)
		case !shown.MatchString(squeeze(printed)):
			err = fmt.Errorf("%s\nthe page shows:\n%s\nit printed:\n%s", step.text, strings.Join(step.shown, "\n"), printed)
		}
		if err == nil || !s.background || time.Now().After(deadline) {
			s.background = s.background || step.statement.Background
			return err
		}
		time.Sleep(200 * time.Millisecond)
	}
}

func (s *shell) run(command string) (status int, err error) {
	if _, err := io.WriteString(s.commands, command+"\x00"); err != nil {
		return 0, err
	}
	if err := s.statuses.SetReadDeadline(time.Now().Add(commandLimit)); err != nil {
		return 0, err
	}
	_, err = fmt.Fscanln(bufio.NewReader(s.statuses), &status)
	return status, err
}

func (s *shell) printed() string {
	text, _ := io.ReadAll(s.output) // a plain file of our own
	return string(text)
}

// Package pulse gives tests and benchmarks a sound card: a private PulseAudio
// server, on a socket of its own, which PortAudio reaches through ALSA.
package pulse

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// A Server has a microphone, which hears what is played to the sink "mic", and a loudspeaker, the sink "out".
type Server struct {
	dir    string
	daemon *exec.Cmd
}

// Start starts a server whose files are in dir.
func Start(dir string) (*Server, error) {
	s := &Server{dir: dir}
	const alsa = "pcm.default { type asym capture.pcm { type pulse device mic.monitor } playback.pcm { type pulse device out } }\n"
	if err := os.WriteFile(filepath.Join(dir, "asound.conf"), []byte(alsa), 0o600); err != nil {
		return nil, err
	}
	return s, s.Restart()
}

func (s *Server) socket() string { return filepath.Join(s.dir, "socket") }

// Env returns the variables that lead a program to this server and no other.
func (s *Server) Env() []string {
	return []string{"HOME=" + s.dir, "XDG_RUNTIME_DIR=" + s.dir, "PULSE_SERVER=unix:" + s.socket(),
		"ALSA_CONFIG_PATH=" + filepath.Join(s.dir, "asound.conf"), "JACK_NO_START_SERVER=1"}
}

// Command prepares a program that uses the server.
func (s *Server) Command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Env = append(os.Environ(), s.Env()...)
	return cmd
}

// Restart starts a server that was stopped.
func (s *Server) Restart() error {
	const sink = "module-null-sink rate=16000 channels=1 format=s16le norewinds=1 sink_name="
	s.daemon = s.Command("pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm", "--realtime=no", "--high-priority=no",
		"-L", sink+"mic", "-L", sink+"out", "-L", "module-native-protocol-unix auth-anonymous=1 socket="+s.socket())
	if err := s.daemon.Start(); err != nil {
		return err
	}
	for range 300 {
		if _, err := os.Stat(s.socket()); err == nil {
			return nil
		}
		time.Sleep(50 * time.Millisecond)
	}
	s.Stop()
	return errors.New("PulseAudio did not start")
}

// Signal signals the server.
func (s *Server) Signal(signal os.Signal) error { return s.daemon.Process.Signal(signal) }

// Stop pulls the plug.
func (s *Server) Stop() {
	// Each fails only if it has been done.
	_ = s.daemon.Process.Kill()
	_ = s.daemon.Wait()
	_ = os.Remove(s.socket())
}

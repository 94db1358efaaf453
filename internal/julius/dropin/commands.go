package dropin

import (
	"fmt"
	"slices"
	"strings"

	"povel/internal/julius/adinnet"
	"povel/internal/julius/jconf"
	"povel/internal/julius/module"
)

// obey carries out one command. Like Julius, it does not answer one that it does not know.
func (s *session) obey(c module.Command) {
	if s.client == nil {
		return
	}
	switch c.Name {
	case "STATUS":
		s.send(module.Empty("SYSINFO", "PROCESS", map[bool]string{true: "ACTIVE", false: "SLEEP"}[s.active]))
	case "VERSION":
		s.send(module.Empty("ENGINEINFO", "TYPE", engineType, "VERSION", engineVersion, "CONF", engineSetup))
	case "DIE":
		_ = s.client.Close()
	case "PAUSE":
		s.pause()
	case "TERMINATE":
		s.stop(adinnet.Terminate)
		s.abandon()
		s.ready()
	case "RESUME":
		s.resume()
	case "INPUTONCHANGE":
		s.onChange = c.Arg
	case "GRAMINFO", "CHANGEGRAM", "ADDGRAM", "DELGRAM", "ACTIVATEGRAM", "DEACTIVATEGRAM", "SYNCGRAM", "ADDWORD":
		s.obeyGrammar(c)
	default:
		s.obeyProcess(c)
	}
}

// changed lets a change take effect, as soon as INPUTONCHANGE allows.
func (s *session) changed() {
	if s.onChange == "TERMINATE" {
		s.abandon()
	}
	if s.active && !s.speaking && s.onChange != "WAIT" {
		s.ready()
	}
}

func (s *session) obeyProcess(c module.Command) {
	at := slices.IndexFunc(s.processes, func(p *process) bool { return p.Name == c.Arg })
	switch c.Name {
	case "LISTPROCESS":
		s.sendProcesses("STATUS", s.processes...)
	case "SHIFTPROCESS":
		s.current = s.processes[(slices.Index(s.processes, s.current)+1)%len(s.processes)]
		s.send(s.current.status())
	case "CURRENTPROCESS":
		if at >= 0 {
			s.current = s.processes[at]
		} else if c.Arg != "" {
			s.refuseProcess("NO SUCH PROCESS")
			return
		}
		s.sendProcesses("CURRENT", s.current)
	case "ACTIVATEPROCESS", "DEACTIVATEPROCESS":
		verb := strings.TrimSuffix(c.Name, "EPROCESS")
		if at < 0 {
			s.refuseProcess(verb + "ION FAILED")
			return
		}
		s.processes[at].wanted = verb == "ACTIVAT"
		s.send(module.Empty("RECOGPROCESS", "INFO", verb+"ED", "NAME", c.Arg))
		s.changed()
	case "ADDPROCESS":
		s.loadProcess(c.Arg)
	case "DELPROCESS":
		s.deleteProcess(at)
	}
}

func (s *session) refuseProcess(reason string) {
	s.send(module.Empty("RECOGPROCESS", "STATUS", "ERROR", "REASON", reason))
}

func (s *session) sendProcesses(info string, processes ...*process) {
	text := fmt.Sprintf("<RECOGPROCESS INFO=%q>\n", info)
	for _, p := range processes {
		text += p.status().String()
	}
	s.send(module.Message(text + "</RECOGPROCESS>\n"))
}

func (p *process) status() module.Message {
	kind, variant := "DFA", "GRAMMAR"
	if p.Language.IsNGram() {
		kind, variant = "PROB", "NGRAM"
	} else if p.isWordList() {
		variant = "WORD"
	}
	live := map[bool]string{true: "ACTIVE", false: "INACTIVE"}[p.live]
	return module.Empty("SR", "ID", p.ID, "NAME", p.Name, "LMTYPE", kind, "LMVAR", variant, "LIVE", live)
}

// loadProcess adds the language model of a jconf file, on the first acoustic model.
func (s *session) loadProcess(path string) {
	var p *process
	cfg, err := jconf.Parse([]string{"-h", s.fronts[0].HMMs, "-C", path})
	if err == nil && len(cfg.Searches) == 0 {
		err = fmt.Errorf("%s asks for -help or -version, not for a process", path)
	}
	if err == nil {
		search := cfg.Searches[0]
		search.ID, search.Name, search.Acoustic = s.processes[len(s.processes)-1].ID+1, path, s.fronts[0].Acoustic
		p, err = s.addProcess(search)
	}
	if err != nil {
		s.notef("povel: ADDPROCESS: %v\n", err)
		s.refuseProcess("FAILED TO REGISTER")
		return
	}
	p.live = false // until the next utterance
	s.sendProcesses("ADDED", p)
	s.changed()
}

func (s *session) deleteProcess(at int) {
	switch {
	case at < 0:
		s.refuseProcess("NO RECOGPROCESS OF THE NAME")
	case len(s.processes) == 1:
		s.refuseProcess("THE LAST PROCESS CANNOT BE DELETED")
	default:
		gone := s.processes[at]
		s.sendProcesses("DELETE", gone)
		if s.processes = slices.Delete(s.processes, at, at+1); s.current == gone {
			s.current = s.processes[0]
			s.sendProcesses("CURRENT", s.current)
		}
	}
}

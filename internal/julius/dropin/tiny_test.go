package dropin

import (
	"bytes"
	"io"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"povel/internal/julius/jconf"
	"povel/internal/julius/module"
)

// A whole set-up that is small enough to mutate.
const (
	tinyModel = `~o <VECSIZE> 2 <MFCC_E>
~t "t" <TRANSP> 3 0 1 0 0 0.6 0.4 0 0 0
~s "s" <NUMMIXES> 2 <MIXTURE> 1 0.5 <MEAN> 2 0 9 <VARIANCE> 2 50 90 <MIXTURE> 2 0.5 <MEAN> 2 1 20 <VARIANCE> 2 50 90
~h "a" <BEGINHMM> <NUMSTATES> 3 <STATE> 2 ~s "s" ~t "t" <ENDHMM>
~h "b" <BEGINHMM> <NUMSTATES> 3 <STATE> 2 <MEAN> 2 0 15 <VARIANCE> 2 80 80 ~t "t" <ENDHMM>
~h "sp" <BEGINHMM> <NUMSTATES> 3 <STATE> 2 ~s "s" <TRANSP> 3 0 0.5 0.5 0 0.6 0.4 0 0 0 <ENDHMM>
`
	tinyList    = "a\nb\nsp\na+b a\na-b b\na-b+a b\nb-a a\n"
	tinyDFA     = "0 1 1 0\n1 0 2 0\n2 2 1 0\n2 0 2 1\n"
	tinyDict    = "0 [x] a b\n0 [y] a b a\n1 [z] b\n2 [] sp\n"
	tinyWords   = "<s> [] a\n</s> [] b\nx a b\nx @-1 w {t} a b a\n"
	tinyARPA    = "\\data\\\nngram 1=3\nngram 2=1\n\\1-grams:\n-99 <s> -1\n-1 </s>\n-1 x -1\n\\2-grams:\n-1 <s> x\n\\end\\\n"
	tinyOptions = "-h model -hlist list -input stdin "
)

// inTinySetUp moves into a folder that holds the set-up with some files replaced.
func inTinySetUp(t *testing.T, replaced map[string]string) {
	t.Chdir(t.TempDir())
	for _, files := range []map[string]string{
		{"model": tinyModel, "list": tinyList, "g.dfa": tinyDFA, "g.dict": tinyDict, "words": tinyWords, "arpa": tinyARPA, "help": "-help", "more": "-gram g"},
		replaced,
	} {
		for name, text := range files {
			must(0, os.WriteFile(name, []byte(text), 0o600))
		}
	}
}

func noise(bytes int) []byte {
	data := make([]byte, bytes)
	must(rand.NewChaCha8([32]byte{}).Read(data))
	return data
}

// Whatever loads must also decode.
func FuzzSetUp(f *testing.F) {
	f.Add(tinyModel, tinyList, tinyDFA, tinyDict, "-gram g -iwsp -walign -palign -salign -n 3 -output 3")
	f.Add(tinyModel, tinyList, "", tinyWords, "-nlr arpa -v g.dict -progout -realtime -lmp2 3 1 -cutsilence -lv 10 -zc 1")
	f.Add(tinyModel, tinyList, "", tinyWords, "-nrl arpa -v g.dict -sscalc -zmean -cvn -fallback1pass -transp 1 -fsize 200")
	f.Add(tinyModel, tinyList, "", "x b\ny a\n", "-w g.dict -wsil a a NULL -multigramout -vtln 1.1 200 6000 -walign")
	f.Fuzz(func(t *testing.T, model, list, dfa, dict, options string) {
		if strings.ContainsAny(options, `/\$"'`) || strings.Contains(options, "..") {
			t.Skip("it could leave the folder")
		}
		inTinySetUp(t, map[string]string{"model": model, "list": list, "g.dfa": dfa, "g.dict": dict, "jconf": options})
		args := strings.Fields(tinyOptions + "-C jconf -input stdin")
		if cfg, err := jconf.Parse(args); err == nil && !cfg.Module {
			_ = Run(t.Context(), args, bytes.NewReader(noise(4000)), io.Discard, io.Discard)
		}
	})
}

type transcript struct{ strings.Builder }

func (*transcript) Close() error { return nil }

// converse gives a session commands, with sound for each line "sound" and an end mark for each "end", and returns what it sends.
func converse(t *testing.T, commands string) string {
	inTinySetUp(t, nil)
	cfg := must(jconf.Parse(strings.Fields(tinyOptions + "-gram g -walign -input adinnet -module")))
	s, client := must(newSession(cfg, newConsole(cfg, io.Discard, io.Discard, nil))), new(transcript)
	s.client = client
	s.handle(event{kind: opened})
	r := module.NewReader(strings.NewReader(commands))
	for c, err := r.Command(); err == nil; c, err = r.Command() {
		switch c.Name {
		case "sound":
			samples := make([]float32, 2000)
			for i, b := range noise(len(samples)) {
				samples[i] = float32(int8(b)) / 1000
			}
			s.handle(event{kind: sound, samples: samples})
		case "end":
			s.handle(event{kind: ended})
		default:
			s.obey(c)
		}
	}
	return client.String()
}

func TestAProcessThatAsksForHelpIsRefused(t *testing.T) {
	if got := converse(t, "ADDPROCESS\nhelp\nsound\nend\n"); !strings.Contains(got, "FAILED TO REGISTER") || !strings.Contains(got, "<RECOGOUT>") {
		t.Errorf("got\n%s", got)
	}
}

func FuzzCommands(f *testing.F) {
	f.Add("sound\nCHANGEGRAM new\n" + tinyDFA + "DFAEND\n" + tinyDict + "DICEND\nend\nsound\nADDWORD\n1\n0 [w] b\nDICEND\nend\nGRAMINFO\n")
	f.Add("ADDPROCESS\nmore\nsound\nSHIFTPROCESS\nDELPROCESS\n_default\nend\nDEACTIVATEPROCESS\nmore\nLISTPROCESS\nRESUME\nsound\nend\n")
	f.Add("INPUTONCHANGE\nTERMINATE\nsound\nDEACTIVATEGRAM\n0\nSYNCGRAM\nsound\nPAUSE\nend\nRESUME\nDELGRAM\n0\nsound\nTERMINATE\nSTATUS\n")
	f.Fuzz(func(t *testing.T, commands string) {
		if strings.ContainsAny(commands, `/\`) {
			t.Skip("it could leave the folder")
		}
		if got := converse(t, commands); !strings.HasSuffix(got, ".\n") {
			t.Errorf("a message is not closed:\n%s", got)
		}
	})
}

func TestAFileListFromWindows(t *testing.T) {
	const list = "\"my clips\\a.raw\"\r\nmy clips\\a.raw\r\n"
	inTinySetUp(t, map[string]string{
		"files": "\xff\xfe" + strings.Join(strings.Split(list, ""), "\x00") + "\x00",
		"jconf": "\ufeff-gram .\\g\r\n-input rawfile -filelist .\\files -outfile\r\n",
	})
	must(0, os.Mkdir("my clips", 0o700))
	must(0, os.WriteFile("my clips/a.raw", noise(4000), 0o600))
	got, saved := mustRun(t, tinyOptions+"-C jconf", ""), must(os.ReadFile("my clips/a.out"))
	if strings.Count(got, "sentence1:") != 2 || bytes.Count(saved, []byte("sentence1:")) != 1 {
		t.Errorf("got\n%s\nand saved\n%s", got, saved)
	}
}

func TestADictionaryInAnotherEncodingIsReported(t *testing.T) {
	inTinySetUp(t, map[string]string{"words": tinyWords + "\xe8aj a b\n", "arpa": strings.ReplaceAll(tinyARPA, " x", " <unk>")})
	if _, notes, err := run(t, tinyOptions+"-nlr arpa -v words -nolog", string(noise(4000))); err != nil || !strings.Contains(notes, `words:5: "\xe8aj" is not in the n-gram`) {
		t.Errorf("got %q, %v", notes, err)
	}
}

// Julius shares the unknown word's probability among all its entries, also those that name it.
func TestEntriesOfTheUnknownWordShareItsProbability(t *testing.T) {
	scores := map[string]float64{}
	for _, name := range []string{"<unk>", "stranger"} {
		inTinySetUp(t, map[string]string{"words": "<s> a\n</s> b\n" + strings.Repeat(name+" a b\n", 10), "arpa": strings.ReplaceAll(tinyARPA, " x", " <unk>")})
		best := sentences(mustRun(t, tinyOptions+"-nlr arpa -v words -lmp2 1 50", string(noise(4000))))[0]
		if scores[name] = best.Score; len(best.Words) < 3 {
			t.Fatalf("got %+v", best)
		}
	}
	if scores["<unk>"] != scores["stranger"] {
		t.Error(scores)
	}
}

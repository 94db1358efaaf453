package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ulikunitz/xz"

	"povel/internal/shared"
)

// oversized returns files that lie about their size, or that are past a limit.
func oversized(t *testing.T) map[string]string {
	var bomb, archive bytes.Buffer
	zip := gzip.NewWriter(&bomb)
	_, err := zip.Write(make([]byte, 1<<20))
	packer, _ := xz.NewWriter(&archive)
	if err := errors.Join(err, zip.Close(), tar.NewWriter(packer).WriteHeader(&tar.Header{Name: "a_targets.txt", Size: 1 << 32}), packer.Close()); err != nil {
		t.Fatal(err)
	}
	const model = `~o <VECSIZE> 2 <MFCC_E> ~h "a" <BEGINHMM> <NUMSTATES> 3 <STATE> 2 <MEAN> 2 0 0 <VARIANCE> 2 1 1 <TRANSP> 3 0 1 0 0 .5 .5 0 0 0 <ENDHMM>`
	wide := strings.Repeat(" 1", 8000)
	doubling := "S : T40\nT0 : A\n"
	for i := range 40 {
		doubling += fmt.Sprintf("T%d : T%d T%[2]d\n", i+1, i)
	}
	return map[string]string{
		"model": model, "g.dfa": "0 0 1 0\n1 -1 -1 1\n", "g.dict": "0 a\n", "words": "<s> a\n</s> a\n",
		"bomb":             strings.Repeat(bomb.String(), 8000),
		"macros":           `~u "u" <MEAN> 8000` + wide + ` ~v "v" <VARIANCE> 8000` + wide + ` ~s "s"` + strings.Repeat(` <MIXTURE> 1 1 ~u "u" ~v "v"`, 200_000),
		"binhmm":           "JBINHMM\n\x00\x00\x01" + strings.Repeat("\x00", 100) + "\x00\x02" + strings.Repeat("\x00", 11) + "\x7f\xff\xff\xff",
		"binlist":          "\x00\x00\x00\x00\x00\x00\x00\x00\xff\xff\xff\x7f",
		"bingram":          fmt.Sprintf("%-512s", "julius_bingram_v5\n\n") + "\x02\x00\x00\x00\x00\x00\x00\x00\x00\xff\xff\xff\x7f",
		"states.dfa":       strings.Repeat(" ", 60_000) + strings.Repeat("\n"+strings.Repeat(" ", 60_000), 400) + "\n20000000 -1 -1 1\n",
		"many.dict":        strings.Repeat("0 a\n", 4_000_000),
		"long.dict":        strings.Repeat("0"+strings.Repeat(" a", 30_000)+"\n", 900),
		"features":         "\x7f\xff\xff\xff\x00\x00\x00\x01\xff\xfc\x00\x46",
		"features.list":    "features\n",
		"tokens":           strings.Repeat("-quiet ", 5000) + strings.Repeat("\n-C more", 900),
		"more":             strings.Repeat(strings.Repeat("-n 1 ", 10_000)+"\n", 80),
		"dnnconf":          "feature_type MFCC\nfeature_len 1000\ncontext_len 1000\ninput_nodes 1000000\nhidden_nodes 1000000\noutput_nodes 1\nhidden_layers 1\nW1 npy\n",
		"npy":              "\x93NUMPY\x01\x00\x2a\x00{'descr':'<f4','shape':(1000000,1000000)}\n",
		"doubling.grammar": doubling, "doubling.voca": "% A\na a\n",
		"guessing.grammar": "S : L A" + strings.Repeat(" X", 40) + "\nL : X\nL : L X\nX : A\nX : B\n", "guessing.voca": "% A\na a\n% B\nb b\n",
		"set.tar.xz":   archive.String(),
		"emotions.tsv": "file\tspeaker\temotion\n" + strings.Repeat("a.wav\ta\tanger\n", 5001),
		"lines.tsv":    "speaker\tface\na\thuge.jsonl\n",
		"nested.json":  `{"examples":[` + strings.Repeat("[],", 2_700_000) + "[]]}",
	}
}

func TestJuliusAndDetectorLimits(t *testing.T) {
	program, prlimit, dir := shared.Povel(t), shared.Program(t, "prlimit"), t.TempDir()
	for name, content := range oversized(t) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"huge", "huge.voca", "huge.jsonl"} {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Truncate(path, 3<<30)); err != nil {
			t.Fatal(err)
		}
	}
	const julius = "julius -h model -gram g -input rawfile "
	for args, want := range map[string]string{
		julius + "-C huge":                                "larger than 4 MiB",
		julius + "-C /dev/zero":                           "larger than 4 MiB",
		julius + "-C tokens":                              "more than 200000 options",
		julius + "-h huge":                                "larger than 2048 MiB",
		julius + "-h /dev/zero":                           "larger than 128 MiB",
		julius + "-h bomb":                                "grows more than 50 times",
		julius + "-h macros":                              "the model grows",
		julius + "-h binhmm":                              "cut short",
		julius + "-hlist binlist":                         "cut short",
		julius + "-hlist huge":                            "larger than 128 MiB",
		julius + "-cmnload huge":                          "larger than 4 MiB",
		julius + "-filelist huge":                         "no list of file names",
		julius + "-dfa states.dfa -v g.dict":              "out of range",
		julius + "-adddict many.dict":                     "1000000 entries",
		julius + "-adddict long.dict":                     "24 MiB of phones",
		julius + "-dnnconf dnnconf":                       "the file ends after 0",
		julius + "-input mfcfile -filelist features.list": "not a whole HTK parameter file",
		"julius -h model -v words -d bingram":             "cut short",
		"mkdfa huge":                                      "larger than 16 MiB",
		"mkdfa doubling":                                  "too large",
		"mkdfa guessing":                                  "too large",
		"detect eval gestures set.tar.xz":                 "more than 128 MiB",
		"detect eval emotion emotions.tsv":                "more than 5000 utterances",
		"detect run huge":                                 "256 MiB",
		"detect run lines.tsv":                            "256 MiB",
		"detect voice --emotions huge a.wav":              "larger than 8 MiB",
		"detect voice --emotions nested.json a.wav":       "not a voice model",
	} {
		cmd := exec.CommandContext(t.Context(), prlimit, append([]string{"--data=512000000", program}, strings.Fields(args)...)...)
		cmd.Dir = dir
		out, _ := cmd.CombinedOutput()
		cpu := cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime() // logged only: a busy machine must not fail a test
		if t.Logf("%v: %s", cpu.Round(time.Millisecond), args); cmd.ProcessState.ExitCode() != 1 || !strings.Contains(string(out), want) {
			t.Errorf("%s: want status 1 and %q, got %v: %.300s", args, want, cmd.ProcessState, out)
		}
	}
}

package mfcc

import (
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"povel/internal/shared"
)

// probe writes a model whose state i scores a vector x as -(x[i]+probeShift)²/20000, so that Julius' scores reveal its features.
func probe(kind string, dim int) string {
	text := fmt.Sprintf("~o <VECSIZE> %d <%s> <DIAGC>\n", dim, kind)
	for i := range dim {
		text += fmt.Sprintf("~h \"p%d\" <BEGINHMM> <NUMSTATES> 3 <STATE> 2\n<MEAN> %d\n%s\n<VARIANCE> %[2]d\n%[4]s 1e4 %s\n<GCONST> 0\n",
			i, dim, strings.Repeat(fmt.Sprint(" ", -probeShift), dim), strings.Repeat(" 1e20", i), strings.Repeat(" 1e20", dim-1-i))
		text += "<TRANSP> 3 0 1 0 0 0.5 0.5 0 0 0 <ENDHMM>\n"
	}
	return text
}

const probeShift = 200

func writeFile(t *testing.T, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// juliusFeatures returns the vectors that the real Julius makes of the named recordings, one after another.
func juliusFeatures(t *testing.T, names []string, kind string, dim int, options string) (features []float32) {
	dir, list := t.TempDir(), ""
	for _, name := range names {
		list += shared.Path(t, "julius/features/"+name+".wav") + "\n"
	}
	cmd := exec.CommandContext(t.Context(), shared.Env(t, "POVEL_JULIUS"), append(strings.Fields(options),
		"-h", writeFile(t, dir, "hmmdefs", probe(kind, dim)), "-w", writeFile(t, dir, "words", "w p0\n"), "-wsil", "p0", "p0", "NULL",
		"-input", "rawfile", "-filelist", writeFile(t, dir, "list", list), "-outprobout", filepath.Join(dir, "scores"))...)
	if out, err := cmd.CombinedOutput(); !strings.Contains(string(out), "files processed") { // with -ssload it crashes as it exits
		t.Fatalf("%v: %s", err, out)
	}
	for word := range slices.Chunk(readFile(t, filepath.Join(dir, "scores"))[12:], 4) {
		score := float64(math.Float32frombits(binary.BigEndian.Uint32(word)))
		features = append(features, float32(math.Sqrt(-2e4*score*math.Ln10)-probeShift))
	}
	return features
}

func TestOptionsAgainstJulius(t *testing.T) {
	const name = "cen3-fcaw-b"
	for _, c := range []struct {
		kind    string
		dim     int
		options string
	}{
		{"MFCC_E_D_N_Z", 25, ""},
		{"MFCC_E_D_A", 39, "-rawe -enormal -escale 0.1 -silfloor 30 -zmeanframe -delwin 3 -accwin 1"},
		{"MFCC_0_E", 10, "-fsize 401 -fshift 200 -preemph 0.9 -ceplif 0 -usepower"},
		{"MFCC_0_D_A_Z", 39, "-fbank 26 -lofreq 100 -hifreq 7600 -vtln 1.1 200 6000 -cvn"},
		{"MFCC_0", 13, "-sscalc -ssalpha 1.5 -fsize 600"},
		{"FBANK_D_Z", 40, "-zmean"},
	} {
		t.Run(c.kind+c.options, func(t *testing.T) {
			got := extractor(t, c.kind, c.dim, c.options).Whole(nil, speech(t, name))
			wantClose(t, got, juliusFeatures(t, []string{name}, c.kind, c.dim, c.options), 0.01)
		})
	}
}

func TestLiveMeanAgainstJulius(t *testing.T) {
	names := []string{"cen3-fcaw-b", "cen6-marh-b", "cen7-fjlp-b", "cen3-fcaw-b", "cen6-marh-b"}
	for _, options := range []string{"", "-enormal -cmnmapweight 30"} {
		e := extractor(t, "MFCC_E_D_A_Z", 39, options)
		var got []float32
		for _, name := range names { // Julius keeps the scores of its last input only
			got = e.Finish(e.Feed(nil, speech(t, name)))
		}
		want := juliusFeatures(t, names, "MFCC_E_D_A_Z", 39, "-realtime "+options)
		const flushed = 4 * 39 // in its last frames Julius gives the deltas again in place of the accelerations
		wantClose(t, got[:len(got)-flushed], want[:len(want)-flushed], 0.01)
	}
}

func TestFilesAgainstJulius(t *testing.T) {
	const name, kind, dim = "cen6-marh-b", "MFCC_E_D_Z", 26
	dir, samples := t.TempDir(), speech(t, name)
	c := Default()
	config := writeFile(t, dir, "config", "# HCopy\r\nTARGETRATE = 100000.0\r\nWINDOWSIZE=250000.0\r\nNUMCHANS = 26\r\nZMEANSOURCE = T\r\n")
	if err := c.ReadHTKConfig(config); err != nil {
		t.Fatal(err)
	}
	c.NormalizeVariance = true
	e, err := New(c, MFCC|Energy|Delta|ZeroMean, dim)
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	e.Finish(e.Feed(nil, speech(t, "cen3-fcaw-b")))
	noise, _ := binary.Append([]byte{0, 0, 2, 0}, binary.BigEndian, slices.Repeat([]float32{50}, 512))
	if err := e.WritePrior(&text); err != nil {
		t.Fatal(err)
	}
	prior, spectrum := writeFile(t, dir, "prior", text.String()), writeFile(t, dir, "noise", string(noise))
	if e.LoadPrior(prior) != nil || e.LoadNoise(spectrum) != nil {
		t.Fatal("cannot load")
	}
	options := "-cvn -htkconf " + config + " -cmnload " + prior + " -ssload " + spectrum
	wantClose(t, e.Whole(nil, samples), juliusFeatures(t, []string{name}, kind, dim, options), 0.01)
}

func FuzzSettingsFiles(f *testing.F) {
	for _, seed := range []string{"<CEPSNORM> <>\n<MEAN> 2 1 2\n<VARIANCE> 2 1 1\n", "\x00\x00\x00\x02abcdefghabcdefgh", "WARPFREQ = 1.1\nWARPLCUTOFF=100\nWARPUCUTOFF=7000\nWINDOWSIZE = 200000\nNUMCHANS=3\nLOFREQ=9\n"} {
		f.Add(seed)
	}
	samples := slices.Repeat([]float32{0.1, -0.2, 0.4}, 2000)
	f.Fuzz(func(t *testing.T, content string) {
		path, c := writeFile(t, t.TempDir(), "input", content), Default()
		c.NormalizeVariance = true
		faults := []error{c.ReadHTKConfig(path)}
		if e, err := New(c, MFCC|C0|ZeroMean, 2); err == nil {
			faults = append(faults, e.LoadPrior(path), e.LoadNoise(path))
			e.Finish(e.Feed(e.Whole(nil, samples), samples))
		}
		for _, err := range faults {
			if err != nil && !strings.HasPrefix(err.Error(), path) {
				t.Errorf("the error does not name the file: %v", err)
			}
		}
	})
}

// Package packaging_test installs what "make package" builds. "make test-package" runs it.
package packaging_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"povel/internal/shared"
)

// run runs a program in a folder, and returns what it printed.
func run(t *testing.T, dir, name string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), shared.Program(t, name), args...)
	var complaints strings.Builder
	cmd.Dir, cmd.Stderr = dir, &complaints
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", cmd, err, out, &complaints)
	}
	return string(out)
}

func built(t *testing.T, pattern string) string {
	paths, err := filepath.Glob(filepath.Join(shared.Env(t, "POVEL_PACKAGES"), pattern))
	if len(paths) != 1 {
		t.Fatalf("%s matches %q (%v)", pattern, paths, err)
	}
	return paths[0]
}

func unpack(t *testing.T, arch string) (program string) {
	dir := t.TempDir()
	run(t, dir, "tar", "--strip-components=1", "-xf", built(t, "*-"+arch+".tar.gz"))
	return filepath.Join(dir, "bin/povel")
}

func speak(t *testing.T, text string) (file string) {
	file = filepath.Join(t.TempDir(), "said.wav")
	run(t, "/", "espeak-ng", "-v", "sk", "-s", "150", "-w", file, text)
	return file
}

// recognises checks a program from a folder that holds nothing of Povel's.
func recognises(t *testing.T, program string) {
	t.Helper()
	if _, err := os.Stat(program); err != nil {
		t.Fatal(err)
	}
	if got := run(t, t.TempDir(), program, "recognize", speak(t, "otvor strešné okno")); !strings.HasSuffix(got, "\tsunroof open\n") {
		t.Errorf("%s heard %q", program, got)
	}
}

func TestLintian(t *testing.T) {
	run(t, "/", "lintian", "--fail-on", "error,warning", built(t, "*_amd64.deb"), built(t, "*_arm64.deb"))
}

func TestInstallUpgradeRemovePurge(t *testing.T) {
	deb, root := built(t, "*_"+runtime.GOARCH+".deb"), t.TempDir()
	if os.Geteuid() != 0 {
		t.Skip("dpkg needs root, even for a scratch folder")
	}
	sh := func(script string) string { t.Helper(); return run(t, root, "bash", "-ec", script, "-", deb) }
	const dpkg = "dpkg --root=$PWD --log=/dev/null --force-script-chrootless --force-depends --force-confold "
	sh("mkdir -p var/lib/dpkg; " + dpkg + `--install "$1"`)
	recognises(t, filepath.Join(root, "usr/bin/povel"))
	sh(`grep -q '^povel:x:[1-9]' etc/passwd; test ! -e etc/systemd/system`)

	// Every setting in the example exists, the unit is sound, and the manual has the subcommands.
	sh(`sed 's/^#\([a-z]\)/\1/' etc/povel/config.yaml >all.yaml; usr/bin/povel parse --config all.yaml áno`)
	if got := sh(`sed "s|=/usr/bin|=$PWD/usr/bin|" lib/systemd/system/povel.service >povel.service
		systemd-analyze verify --man=no ./povel.service 2>&1
		systemd-analyze security --offline=true --threshold=25 ./povel.service >/dev/null`); got != "" {
		t.Error(got)
	}
	sh(`zgrep -q '^.SS povel lm train' usr/share/man/man1/povel.1.gz; source usr/share/bash-completion/completions/povel; complete -p povel`)

	const kept = "grep -q mine etc/povel/config.yaml; test -e var/lib/povel/profile -a -e etc/povel/devices/contact.txt"
	sh(`echo '# mine' >>etc/povel/config.yaml; mkdir var/lib/povel; touch var/lib/povel/profile etc/povel/devices/contact.txt
		dpkg-deb --raw-extract "$1" newer; sed -i 's/^Version: /&1:/' newer/DEBIAN/control; echo '# new' >>newer/etc/povel/config.yaml
		dpkg-deb -Znone --build newer newer.deb`)
	sh(dpkg + "--install newer.deb; " + kept)
	sh(dpkg + "--remove povel; test ! -e usr/bin/povel; " + kept)
	sh(dpkg + "--purge povel; test ! -e etc/povel/config.yaml -a ! -e var/lib/povel")
}

func TestCopyrightNamesEveryModule(t *testing.T) {
	dir := t.TempDir()
	run(t, dir, "dpkg-deb", "--extract", built(t, "*_arm64.deb"), ".")
	copyright, info := run(t, dir, "cat", "usr/share/doc/povel/copyright"), run(t, dir, "go", "version", "-m", "usr/bin/povel")
	if !strings.Contains(info, "gordonklaus/portaudio") || !strings.Contains(copyright, "whisper") {
		t.Errorf("the program lacks a microphone, or the copyright file the acoustic model:\n%s", info)
	}
	for line := range strings.Lines(info) {
		if words := strings.Fields(line); words[0] == "dep" && !strings.Contains(copyright, "\n"+words[1]+"\n") {
			t.Errorf("%s is not credited", words[1])
		}
	}
}

func TestArchive(t *testing.T) { recognises(t, unpack(t, runtime.GOARCH)) }

func TestGoInstallFromAClone(t *testing.T) {
	shared.Env(t, "POVEL_PACKAGES") // it compiles everything, which is quick only after those
	root, clone, bin := shared.Root(t), filepath.Join(t.TempDir(), "povel"), t.TempDir()
	if _, err := os.Stat(filepath.Join(root, ".git")); err != nil {
		t.Skip("needs a checkout")
	}
	run(t, "/", "git", "clone", "--depth=1", "file://"+root, clone)
	t.Setenv("GOBIN", bin)
	run(t, clone, "go", "install", "./cmd/povel")
	if err := os.RemoveAll(clone); err != nil {
		t.Fatal(err)
	}
	recognises(t, filepath.Join(bin, "povel"))
}

func TestArmGivesTheSameTranscripts(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("compares with amd64")
	}
	args := []string{"recognize", "--json"}
	for _, text := range []string{"zapni klimatizáciu", "nastav teplotu na dvadsaťdva stupňov", "neotváraj okno", "hlasitosť na stodvadsať"} {
		args = append(args, speak(t, text))
	}
	here := transcripts(t, run(t, "/", unpack(t, "amd64"), args...))
	arm := transcripts(t, run(t, "/", "qemu-aarch64", append([]string{unpack(t, "arm64")}, args...)...))
	if here != arm || !strings.Contains(here, `"climate"`) {
		t.Errorf("amd64:\n%s\narm64:\n%s", here, arm)
	}
}

// transcripts leaves out times and confidences, which may differ in their last digit.
func transcripts(t *testing.T, lines string) (text string) {
	for line := range strings.Lines(lines) {
		var result struct {
			Text, Reason string
			Commands     json.RawMessage
		}
		if err := json.Unmarshal([]byte(line), &result); err != nil {
			t.Fatal(err)
		}
		text += result.Text + " " + string(result.Commands) + " " + result.Reason + "\n"
	}
	return text
}

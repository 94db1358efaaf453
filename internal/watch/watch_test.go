package watch

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

func TestOneBadFileAmongManyCostsFewTries(t *testing.T) {
	dir, tries := t.TempDir(), 0
	for i := range 50 {
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprint(i, ".yaml")), []byte("x"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	bad := filepath.Join(dir, "7.yaml")
	f, err := Open(dir, func(files Files) error {
		if tries++; files[bad] != nil {
			return errors.New(bad + ":1: wrong")
		}
		return nil
	}, func(error) {})
	if err != nil || len(f.Files()) != 49 || tries > 3 {
		t.Errorf("%d tries: %v", tries, err)
	}
}

func TestACutPassesOnlyBetweenActionsOrEntries(t *testing.T) {
	for _, text := range []string{
		"# A door\nformat: 1\nactions:\n  open:\n    say: [open door]\n\n    # Ask first.\n    confirm: Naozaj?|\n|  close:\n    say: [close door]|\n|refuse:\n  - neotváraj|\n",
		"Peter Kováč|\r|\n|Jana Kováčová|\r|\n",
	} {
		whole := []byte(strings.ReplaceAll(text, "|", ""))
		head := max(0, strings.Index(text, "open:")+len("open:")) // the loader refuses a file that ends before
		for i := head; i < len(text); i++ {
			part := strings.ReplaceAll(text[:i], "|", "")
			if harmless := text[i] == '|' || text[i-1] == '|' || strings.Contains(part, "refuse:"); !harmless && !looksCut([]byte(part), whole) {
				t.Errorf("taken: %q", part)
			} else if text[i] == '|' && looksCut([]byte(part), whole) {
				t.Errorf("refused: %q", part)
			}
		}
	}
	if long := []byte(strings.Repeat("Peter Kováč\n", 400)); !looksCut(long[:4096], nil) || looksCut(long[:14*256], nil) {
		t.Error("a new file is cut if it ends with a block in mid-line, and only then")
	}
}

func TestFolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "drop")
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	write := func(name, text string) { must(os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600)) }
	events := make(chan string, 100)
	report := func(err error) { events <- strings.ReplaceAll(err.Error(), dir+string(filepath.Separator), "") }
	use := func(files Files) error {
		text := strings.ReplaceAll(fmt.Sprintf("%s", files), dir+string(filepath.Separator), "")
		if strings.Contains(text, "bad") {
			return errors.New("bad")
		}
		events <- text
		return nil
	}
	expect := func(texts ...string) {
		t.Helper()
		for _, want := range texts {
			select {
			case got := <-events:
				if !strings.Contains(got, want) {
					t.Fatalf("got %q, want %q", got, want)
				}
			case <-time.After(20 * time.Second):
				t.Fatalf("nothing came, want %q", want)
			}
		}
	}

	must(os.Mkdir(dir, 0o700))
	write("a.yaml", "1")
	write("b.yaml", "bad")
	write(".a.yaml", "bad")
	write("a.yaml~", "bad")
	f, err := Open(dir, use, report)
	must(err)
	expect("map[a.yaml:1]", "b.yaml is refused")
	go f.Watch(t.Context(), use, report)

	must(os.Rename(filepath.Join(dir, "b.yaml"), filepath.Join(dir, "a.yaml")))
	expect("a.yaml is refused")
	write("contact.txt", "Eva")
	expect("map[a.yaml:1 contact.txt:Eva]", "a.yaml is refused")
	must(os.Remove(filepath.Join(dir, "a.yaml")))
	expect("map[contact.txt:Eva]")

	write("contact.txt", "")
	expect("contact.txt is empty")

	must(os.Rename(dir, dir+".away"))
	expect("last good files stay")
	must(os.Rename(dir+".away", dir))

	if runtime.GOOS == "linux" {
		list, err := os.Create(filepath.Join(dir, "contact.txt"))
		must(err)
		fmt.Fprint(list, "Peter Ko")
		expect("contact.txt is still being written")
		fmt.Fprint(list, "váč")
		must(list.Close())
		expect("map[contact.txt:Peter Kováč]")
	}
}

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

package docs_test

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestTheArchitectureNamesEveryPackageAndNoOther(t *testing.T) {
	page, err := os.ReadFile("architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	named := map[string]bool{".": true}
	for _, row := range regexp.MustCompile("(?m)^\\| `([a-z/-]+)` \\|([^|]*)").FindAllStringSubmatch(string(page), -1) {
		named[row[1]] = true
		for _, below := range regexp.MustCompile("`([a-z]+)`").FindAllStringSubmatch(row[2], -1) {
			named[path.Join(row[1], below[1])] = true
		}
	}
	for folder := range named {
		if _, err := os.Stat("../" + folder); err != nil {
			t.Errorf("the page names %s, which does not exist", folder)
		}
	}
	for _, pattern := range []string{"../[a-z]*/*.go", "../[a-z]*/*/*.go", "../[a-z]*/*/*/*.go"} {
		files, _ := filepath.Glob(pattern)
		for _, file := range files {
			if folder := strings.TrimPrefix(filepath.Dir(file), "../"); !named[folder] {
				named[folder] = true
				t.Errorf("the page does not name %s", folder)
			}
		}
	}
}

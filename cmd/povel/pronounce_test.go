package main

import (
	"strings"
	"testing"
)

func TestPronounceKeepsOneLineForEachLine(t *testing.T) {
	got := call(t, "\ufeffZ Popradu\r\n😀\r\n\r\nokno", "pronounce")
	if got.status != 0 || got.stdout != "s p o p r a d u\n\n\no k n o\n" || strings.Count(got.stderr, "cannot pronounce") != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestPronounceAll(t *testing.T) {
	if got := mustCall(t, "", "pronounce", "--all", "deti", "okno"); got != "dy e ty i\td e t i\no k n o\n" {
		t.Errorf("got %q", got)
	}
}

package main

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"povel/internal/eval"
)

func TestTablesReplaceOnlyTheirBlock(t *testing.T) {
	var r report
	r.ratio("task", "peer", result{cpu: time.Second, wall: time.Second, peakKB: 1000}, result{cpu: 3 * time.Second, wall: 2 * time.Second, peakKB: 500})
	r.cell("row", "small", "%d ms", 1)
	r.cell("row", "large", "%d ms", 2)
	const before, after = "<!-- bench long -->\nkept\n<!-- end -->\n<!-- bench -->\n", "<!-- end -->\nrest\n"
	page := filepath.Join(t.TempDir(), "page.md")
	if err := os.WriteFile(page, []byte(before+"old\n"+after), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := rewrite(page, "", r.markdown()); err != nil {
		t.Fatal(err)
	}
	const want = before + `| task | Povel: CPU / wall, peak | peer | CPU ratio | wall ratio | memory ratio |
| --- | --- | --- | --- | --- | --- |
| task | 1.00 / 1.00 s, 1 MB | peer | **3.00** | 2.00 | 0.50 |

| CPU / wall, peak | small | large | ten times |
| --- | --- | --- | --- |
| row | small: 1 ms | large: 2 ms | |
` + after
	if got, _ := os.ReadFile(page); string(got) != want {
		t.Errorf("got\n%s", got)
	}
	if rewrite(page, "other", "") == nil {
		t.Error("tables without a block were dropped in silence")
	}
}

func TestFiguresAreSpelledForWhisper(t *testing.T) {
	got := eval.NewNormalizer().Text(spellFigures("Na 21,5°C, o 3. Vytoč 090."))
	if want := "na dvadsaťjeden a pol stupňov o tri vytoč nula deväť nula"; got != want {
		t.Errorf("got %q", got)
	}
}

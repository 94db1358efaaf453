//go:build linux

package faults

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"povel/internal/page/browser"
	"povel/internal/shared"
	"povel/internal/voice"
)

func TestAContactsNameStaysText(t *testing.T) {
	t.Parallel()
	shared.Program(t, "espeak-ng")
	chromium, dir := shared.Program(t, "chromium"), t.TempDir()
	names := []string{"<b>", "=1+1", "--help", "<b>Jano</b>", "Eva \x1b[2J"}
	book := strings.Join(names, "\n")
	write(t, dir+"/contact.txt", book)
	write(t, dir+"/script", fmt.Sprintf(`echo "[$*]" >> %[1]s/arguments; tee -a %[1]s/spoken | %[2]s`, dir, voice.Espeak))
	unit := run(t, listen(t, "--lists", dir, "--page", "0", "-v", "--log", dir+"/log", "--synthesiser", "sh "+dir+"/script"))
	tab, err := browser.Open(chromium)
	must(t, err)
	defer tab.Close()
	must(t, tab.Call("Page.navigate", browser.Params{"url": unit.address()}, nil))
	for _, name := range names {
		turn := "zavolaj " + name
		if name == "=1+1" { // which would be a number to dial
			turn = "chcem hovoriť s " + name
		}
		unit.Skip()
		unit.say(turn, `"speaking":true`)
		quoted, _ := json.Marshal(turn)
		must(t, tab.Await(fmt.Sprintf(`document.getElementById("heard")?.textContent === %s`, quoted)))
		var c struct{ Slots struct{ Contact string } }
		must(t, json.Unmarshal([]byte(unit.say("áno", `"action":"call"`)), &c))
		if c.Slots.Contact != name {
			t.Errorf("%q reached the car as %q", name, c.Slots.Contact)
		}
	}
	must(t, tab.Await(`!document.querySelector("b") && document.getElementById("history").textContent.includes("Mám zavolať <b>?")`))
	unit.stop()

	arguments, err1 := os.ReadFile(dir + "/arguments")
	spoken, err2 := os.ReadFile(dir + "/spoken")
	replayed, err3 := exec.Command(povel(t), "replay", "--lists", dir, dir+"/log").Output()
	must(t, errors.Join(err1, err2, err3))
	if strings.Trim(string(arguments), "[]\n") != "" || strings.ContainsAny(string(spoken), "<>[\x1b") || !strings.Contains(string(spoken), "help") {
		t.Errorf("the synthesiser got %q and %q", arguments, spoken)
	}
	for _, printed := range []string{string(replayed), strings.Join(unit.Holding(":  "), "\n")} {
		if strings.Contains(printed, "\x1b") || strings.Count(printed, "order:  phone call") != len(names) || !strings.Contains(printed, "=1+1") {
			t.Errorf("printed: %q", printed)
		}
	}
}

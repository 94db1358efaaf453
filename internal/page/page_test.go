package page

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"povel"
	"povel/dialog"
	"povel/internal/headunit"
	"povel/internal/page/browser"
	"povel/internal/shared"
	"povel/internal/slovak"
	"povel/internal/voice"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A visit is Chromium on the page of a running unit.
type visit struct {
	*testing.T
	tab    *browser.Tab
	unit   *headunit.Unit
	page   *Page
	server *Server
}

const (
	token   = "a secret; with=odd signs"
	hostile = `<img src=x onerror="document.title='taken'">`
)

func newVisit(t *testing.T) visit {
	chromium := shared.Program(t, "chromium")
	shared.Program(t, "espeak-ng")
	unit, err := headunit.New(headunit.Config{Dialog: dialog.Options{Simulated: true}, Voice: voice.Espeak,
		Engine: povel.Options{Entries: map[string][]string{"contact": {"Peter Kováč", "Martin Baláž"}, "place": {"Banská Bystrica"}, "station": {"Vlna"}}}})
	must(t, err)
	v := visit{T: t, unit: unit, page: New(unit)}
	unit.Observe(v.page.Observe)
	stopped := make(chan error)
	go func() { stopped <- unit.Run(t.Context()) }()
	t.Cleanup(func() { must(t, errors.Join(<-stopped, unit.Close())) })
	v.server, err = Serve("0", token, v.page)
	must(t, err)
	t.Cleanup(func() { must(t, v.server.Close()) })
	v.tab, err = browser.Open(chromium)
	must(t, err)
	t.Cleanup(v.tab.Close)
	v.resize(1280, 720)
	v.call("Page.navigate", browser.Params{"url": v.server.URL + "?token=" + url.QueryEscape(token)})
	v.shows("#status", "Pripravený")
	return v
}

func (v visit) call(method string, params browser.Params) {
	v.Helper()
	must(v.T, v.tab.Call(method, params, nil))
}

func (v visit) resize(width, height int) {
	v.call("Emulation.setDeviceMetricsOverride", browser.Params{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false})
}

func (v visit) await(condition string) { v.Helper(); must(v.T, v.tab.Await(condition)) }

func (v visit) shows(selector, text string) {
	v.Helper()
	v.await(fmt.Sprintf("document.querySelector(%q).textContent.includes(%q)", selector, text))
}

func (v visit) mouse(id string, events ...string) {
	var box struct{ X, Y, Width, Height float64 }
	must(v.T, v.tab.Eval(fmt.Sprintf("document.getElementById(%q).getBoundingClientRect().toJSON()", id), &box))
	for _, kind := range events {
		v.call("Input.dispatchMouseEvent", browser.Params{"type": kind, "x": box.X + box.Width/2, "y": box.Y + box.Height/2, "button": "left", "clickCount": 1})
	}
}

func (v visit) click(id string) { v.mouse(id, "mousePressed", "mouseReleased") }

func (v visit) say(text, reply string) {
	v.Helper()
	v.click("text")
	v.call("Input.insertText", browser.Params{"text": text})
	v.call("Input.dispatchKeyEvent", browser.Params{"type": "keyDown", "key": "Enter", "text": "\r", "windowsVirtualKeyCode": 13})
	v.shows("#heard", text)
	v.shows("#reply", reply)
}

// shoot saves a picture into the folder that POVEL_SCREENSHOTS names, if it names one.
func (v visit) shoot(name string) {
	if dir := os.Getenv("POVEL_SCREENSHOTS"); dir != "" {
		time.Sleep(700 * time.Millisecond) // for transitions
		var shot struct{ Data []byte }
		must(v.T, v.tab.Call("Page.captureScreenshot", nil, &shot))
		must(v.T, os.WriteFile(filepath.Join(dir, name+".png"), shot.Data, 0o600))
	}
}

// faceChanges counts the changes to the face over the next reply.
func (v visit) faceChanges(text string) (count int) {
	v.shows("#status", "Pripravený")
	must(v.T, v.tab.Eval(`window.changes = 0; window.spoke = false
		window.watcher ??= new MutationObserver((all) => {
			changes += all.filter((change) => change.target.closest("#face")).length
			spoke ||= document.body.dataset.state === "speaking"
		})
		watcher.observe(document.body, {attributes: true, subtree: true})`, nil))
	v.say(text, "")
	v.await(`spoke && document.body.dataset.state === "ready"`)
	must(v.T, v.tab.Eval("changes", &count))
	return count
}

func TestInChromium(t *testing.T) {
	v := newVisit(t)
	v.shoot("start")
	for _, step := range []func(visit){converse, fitScreens, keepTextAsText, holdStill, loseConnection, drawPoses} {
		step(v)
	}
}

func converse(v visit) {
	v.shows("[data-name='climate.temperature']", "21")
	v.say("naviguj do Banskej Bystrice", "Bystric")
	v.say("je mi zima", "Zvyšujem teplotu")
	v.shows("[data-name='climate.temperature']", "22")
	v.shows("[data-name='climate.power']", "zapnutá")
	v.say("otvor okno vpredu", "Otváram okno")
	v.say("nie, vzadu", "vzadu")
	v.shows("[data-name='window.open']", "otvorené vzadu")
	v.shows("#history li:nth-child(2)", "opravené")
	v.say("daj vzadu dvadsať a pol stupňa", "Nastavujem")
	v.shows("[data-name='climate.temperature']", "20,5 vzadu")

	v.unit.Send(dialog.Event{Doubt: "face"})
	v.shows("#history .cue", "výraz tváre")
	v.shoot("doubt")
	v.click("talk")
	v.shows("#status", "Počúvam")
	v.page.Observe(headunit.Notice{Partial: new("zavolaj <unk> petrovi")})
	v.shows("#heard", "zavolaj … petrovi")
	v.shoot("listening")
	v.page.Observe(headunit.Notice{Turn: &headunit.Turn{Text: "zavolaj petrovi",
		Event:   dialog.Event{Heard: &dialog.Heard{Readings: []dialog.Reading{{{Text: "zavolaj", Confidence: 0.9}, {Text: "petrovi", Confidence: 0.42}}}}},
		Effects: dialog.Effects{Turn: 99, Reply: "Mám zavolať Petrovi Kováčovi?", Asking: true, Confidence: 0.42}}})
	v.shows("#history .weak", "petrovi")
	v.shows("#history .sure", "42")
	v.shoot("day")
	v.click("night")
	v.await(`document.documentElement.classList.contains("night")`)
}

func fitScreens(v visit) {
	for _, size := range [][2]int{{800, 480}, {1920, 720}, {768, 1024}, {390, 800}, {1024, 600}} {
		v.resize(size[0], size[1])
		v.await(fmt.Sprintf(`innerWidth === %d && document.documentElement.scrollWidth <= innerWidth &&
			["talk", "reply", "text"].every((id) => document.getElementById(id).getBoundingClientRect().bottom <= innerHeight)`, size[0]))
		v.shoot(fmt.Sprintf("night-%dx%d", size[0], size[1]))
	}
}

func keepTextAsText(v visit) {
	v.say(hostile, "")
	v.unit.Send(dialog.Event{State: map[string]any{"radio.tuned": hostile}})
	v.unit.Report(errors.New(hostile))
	v.shows("[data-name='radio.tuned']", hostile)
	v.shows("#history .fault", hostile)
	v.await(`document.title === "Povel" && !document.querySelector("img")`)
	v.await(`performance.getEntriesByType("resource").every((r) => r.name.startsWith(location.origin))`)
	v.say("zrušiť", "")
}

func holdStill(v visit) {
	if n := v.faceChanges("zhasni"); n == 0 {
		v.Error("the face does not move in a parked car")
	}
	v.unit.Send(dialog.Event{State: map[string]any{"Vehicle.Speed": 50.0}})
	v.shows("[data-name='vehicle.speed']", "50")
	if n := v.faceChanges("rozsvieť"); n > 0 {
		v.Errorf("the face changed %d times at 50 km/h", n)
	}
	v.click("show-face")
	v.call("Page.reload", nil)
	v.await(`!window.watcher && document.querySelector("#history li") && !document.getElementById("face").checkVisibility()`)
	v.shows("#reply", "Rozsvecujem")
}

func loseConnection(v visit) {
	must(v.T, v.server.Close())
	v.shows("#status", "Bez spojenia")
	again, err := Serve(strings.Trim(strings.TrimPrefix(v.server.URL, "http:"), "/"), token, v.page)
	must(v.T, err)
	defer again.Close()
	v.shows("#status", "Pripravený")
	v.say("zhasni", "Zhasínam")
}

// drawPoses puts every viseme and expression side by side.
func drawPoses(v visit) {
	visemes := []string{rest}
	for _, phone := range (slovak.Language{}).Phones() {
		if !slices.Contains(visemes, viseme(phone)) {
			visemes = append(visemes, viseme(phone))
		}
	}
	expressions := []string{"listening", "unsure", "sorry", "nod", "blink"}
	var looks []string
	must(v.T, v.tab.Eval(fmt.Sprintf(`import("./face.js").then(({Face}) => {
		const model = document.getElementById("face"), [visemes, expressions] = [%q.split(" "), %q.split(" ")]
		document.body = document.createElement("body")
		document.body.style = "display: flex; flex-wrap: wrap; gap: .5rem"
		return [...visemes, ...expressions].map((name) => {
			const svg = model.cloneNode(true), face = new Face(svg), now = performance.now()
			face.still = false
			if (visemes.includes(name)) face.speak([{at: 0.01, viseme: name}], now); else face.express(name)
			face.draw(now + ({blink: 70, nod: 200}[name] ?? 400))
			const copy = svg.cloneNode(true), clip = copy.querySelector("clipPath"), cell = document.createElement("div")
			clip.replaceChildren(copy.getElementById("mouth").cloneNode())
			copy.querySelector("[clip-path]").setAttribute("clip-path", "url(#" + (clip.id = name) + ")")
			cell.append(copy, document.createElement("br"), name)
			document.body.append(cell)
			return svg.outerHTML
		})
	})`, strings.Join(visemes, " "), strings.Join(expressions, " ")), &looks))
	v.shoot("poses")
	slices.Sort(looks)
	if n := len(slices.Compact(looks)); n != len(visemes)+len(expressions) || strings.Contains(strings.Join(looks, ""), "NaN") {
		v.Errorf("%d looks for %v and %v, or one that is not a number", n, visemes, expressions)
	}
}

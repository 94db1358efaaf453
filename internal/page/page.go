// Package page is the head unit's display: a web page, embedded and offline,
// that shows the conversation, the car and a talking face.
package page

import (
	"embed"
	"io/fs"
	"net/http"
	"slices"
	"time"

	"povel/dialog"
	"povel/internal/bus"
	"povel/internal/headunit"
)

//go:embed web
var web embed.FS

// historyLength is how many turns a page that opens late is given.
const historyLength = 40

// speedAttribute says whether the car moves.
const speedAttribute = "vehicle.speed"

// A Page serves the page and keeps it up to date. More handlers may be added to it.
type Page struct {
	http.ServeMux
	hub bus.Hub
}

// New returns a Page that works the controls. Give the unit its Observe.
func New(controls bus.Controls) *Page {
	p := &Page{}
	files, _ := fs.Sub(web, "web") // the name is valid
	p.Handle("GET /", http.FileServerFS(files))
	p.HandleFunc("GET /events", func(w http.ResponseWriter, r *http.Request) { p.hub.ServeDriver(w, r, controls) })
	return p
}

// Observe takes the unit's notices.
func (p *Page) Observe(n headunit.Notice) {
	switch {
	case n.Status != nil:
		p.hub.Keep(bus.NewMessage("status", n.Status), 1)
	case n.Car != nil:
		p.hub.Keep(bus.NewMessage("car", showCar(n.Car)), 1)
	case n.Partial != nil:
		p.hub.Publish(bus.NewMessage("partial", map[string]string{"text": *n.Partial}))
	case n.Turn != nil:
		if t, worth := showTurn(n.Turn); worth {
			p.hub.Keep(bus.NewMessage("turn", t), historyLength)
		}
	case n.Speech != nil:
		p.hub.Publish(bus.NewMessage("speech", speech{time.Now().UnixMilli(), keyFrames(n.Speech)}))
	case n.Spoken != nil && n.Spoken.Interrupted:
		p.hub.Publish(bus.NewMessage("speech", speech{time.Now().UnixMilli(), []keyFrame{}}))
	case n.Fault != nil:
		p.hub.Keep(bus.ErrorMessage(n.Fault), 3)
	}
}

type speech struct {
	Sent int64      `json:"sent"` // Unix milliseconds, from which the keys count
	Keys []keyFrame `json:"keys"`
}

type car struct {
	Tiles []tile `json:"tiles"`
	// Parked is false where the speed is not known, too.
	Parked bool `json:"parked"`
}

type tile struct {
	Name  string   `json:"name"`
	Label string   `json:"label"`
	Unit  string   `json:"unit"`
	Shows []string `json:"shows"`
	Start any      `json:"start"`
	Parts []part   `json:"parts"`
}

type part struct {
	Label string `json:"label"`
	Value any    `json:"value"`
}

func showCar(c *headunit.Car) car {
	shown := car{Tiles: []tile{}, Parked: c.State[speedAttribute] == 0.0}
	for _, a := range c.Attributes {
		if a.Label == "" {
			continue
		}
		t := tile{Name: a.Name, Label: a.Label, Unit: a.Unit, Shows: a.Shows, Start: a.Start}
		for _, p := range a.Parts {
			t.Parts = append(t.Parts, part{p.Label, c.State[p.Key]})
		}
		shown.Tiles = append(shown.Tiles, t)
	}
	return shown
}

// A turn holds nothing of the driver's mood, which never leaves the unit.
type turn struct {
	Number     int              `json:"number"`
	Heard      *string          `json:"heard"`
	Words      dialog.Reading   `json:"words"`
	Confidence float64          `json:"confidence"`
	Gesture    dialog.Gesture   `json:"gesture"`
	Cue        string           `json:"cue"`
	Reply      string           `json:"reply"`
	Commands   []string         `json:"commands"`
	Verdicts   []dialog.Verdict `json:"verdicts"`
	Expression string           `json:"expression"`
}

// showTurn leaves out talk that was overheard and passed over.
func showTurn(t *headunit.Turn) (shown turn, worth bool) {
	e, effects := t.Event, t.Effects
	shown = turn{Number: effects.Turn, Confidence: effects.Confidence, Gesture: e.Gesture, Cue: e.Doubt, Reply: effects.Reply}
	if e.Heard != nil {
		if shown.Heard = &t.Text; len(e.Heard.Readings) > 0 {
			shown.Words = e.Heard.Readings[0]
		}
	}
	for _, order := range effects.Orders {
		shown.Commands = append(shown.Commands, order.String())
	}
	shown.Verdicts = slices.DeleteFunc(slices.Clone(effects.Verdicts), func(v dialog.Verdict) bool { return v.Kind == dialog.Accepted })
	switch {
	case e.Doubt != "" || e.Outcome != nil || len(shown.Verdicts) > 0:
		shown.Expression = "sorry"
	case effects.Asking:
		shown.Expression = "unsure"
	case len(effects.Orders) > 0:
		shown.Expression = "nod"
	}
	return shown, effects.Reply != "" || e.Doubt != ""
}

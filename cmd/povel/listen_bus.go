package main

import (
	"cmp"
	"net/http"

	"github.com/spf13/cobra"

	"povel/internal/audio"
	"povel/internal/bus"
	"povel/internal/page"
)

func init() { listenParts = append(listenParts, newBusPart) }

// busFlags say how the car and the page reach the head unit.
type busFlags struct {
	stdio, websocket  bool
	mqtt, page, token string

	broker bus.Broker
}

func newBusPart(cmd *cobra.Command) listenPart {
	var f busFlags
	flags := cmd.Flags()
	flags.BoolVar(&f.stdio, "stdio", false, "the car is on standard input and output, a line of JSON for each message")
	flags.BoolVar(&f.websocket, "websocket", false, "the car connects to /bus at the page's address")
	flags.StringVar(&f.mqtt, "mqtt", "", "the car is behind this broker: a `URL` such as mqtt://localhost:1883/povel")
	flags.StringVar(&f.page, "page", "", "the page's `address`, or none (default "+page.DefaultAddress+")")
	flags.StringVar(&f.token, "token", "", "the `secret` that the page and /bus ask for (default: none on loopback, elsewhere a new one)")
	return listenPart{configure: f.configure, attach: f.attach}
}

func (f *busFlags) configure(l *listening) (err error) {
	switch {
	case f.stdio && l.cmd.Flag("audio").Value.String() == audio.Stdin:
		return usagef("--stdio and --audio - cannot share standard input")
	case f.websocket && f.page == "none":
		return usagef("--websocket needs the page's address")
	case f.mqtt != "":
		if f.broker, err = bus.ParseBroker(f.mqtt); err != nil {
			return usageError{err}
		}
	}
	l.config.Dialog.Simulated = !f.stdio && !f.websocket && f.mqtt == ""
	return nil
}

func (f *busFlags) attach(l *listening) error {
	b := bus.New(l.unit, l.config.Dialog.Simulated)
	l.onExit(b.Close)
	l.unit.Observe(b.Observe)
	if f.stdio {
		b.Lines(l.cmd.InOrStdin(), l.cmd.OutOrStdout())
	} else {
		b.Print(l.cmd.OutOrStdout())
	}
	if f.mqtt != "" {
		b.MQTT(f.broker)
	}
	if f.page == "none" {
		return nil
	}
	return f.servePage(l, b)
}

func (f *busFlags) servePage(l *listening, car http.Handler) error {
	p := page.New(l.unit)
	l.unit.Observe(p.Observe)
	if f.websocket {
		p.Handle("GET /bus", car)
	}
	server, err := page.Serve(cmp.Or(f.page, page.DefaultAddress), f.token, p)
	if err != nil && f.page == "" && !f.websocket { // no program counts on the usual port
		server, err = page.Serve("0", f.token, p)
	}
	if err != nil {
		return err
	}
	l.onExit(server.Close)
	l.cmd.PrintErrln("The page is at", server.URL)
	return nil
}

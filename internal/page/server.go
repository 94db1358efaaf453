package page

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/net/netutil"
)

// DefaultAddress is where the page is, unless another is chosen.
const DefaultAddress = "127.0.0.1:7683"

const (
	tokenCookie    = "povel_token"
	minTokenLength = 16
	maxConnections = 256 // more wait their turn
)

// A Server serves a handler to those who may have it.
type Server struct {
	URL string // with the token, if the server made it up

	server *http.Server
	stop   context.CancelFunc
}

// Serve listens on host:port, or on a port of loopback. On any other address
// than loopback it asks for a token, and makes one up if none is given.
func Serve(address, token string, h http.Handler) (*Server, error) {
	if token != "" && len(token) < minTokenLength {
		return nil, fmt.Errorf("a token needs %d characters or more", minTokenLength)
	}
	if !strings.Contains(address, ":") {
		address = ":" + address
	}
	if strings.HasPrefix(address, ":") && !strings.HasPrefix(address, "::") {
		address = "127.0.0.1" + address
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("cannot serve the page: %w", err)
	}
	g, link := newGuard(listener.Addr().(*net.TCPAddr), token, h)
	ctx, stop := context.WithCancel(context.Background())
	s := &Server{URL: link, stop: stop, server: &http.Server{
		Handler: g, ReadTimeout: 10 * time.Second, WriteTimeout: 10 * time.Second, IdleTimeout: time.Minute, MaxHeaderBytes: 64 << 10,
		BaseContext: func(net.Listener) context.Context { return ctx },
	}}
	go func() { _ = s.server.Serve(netutil.LimitListener(listener, maxConnections)) }() // it ends with Close
	return s, nil
}

// Close stops the server.
func (s *Server) Close() error {
	s.stop()
	return s.server.Close()
}

// A guard keeps out other sites that the driver's browser shows, and other machines.
type guard struct {
	next     http.Handler
	token    string
	loopback bool
}

func newGuard(address *net.TCPAddr, token string, next http.Handler) (g guard, link string) {
	g, link = guard{next, token, address.IP.IsLoopback()}, "http://"+address.String()+"/"
	if address.IP.IsUnspecified() {
		link = fmt.Sprintf("http://localhost:%d/", address.Port)
	}
	if token == "" && !g.loopback {
		g.token = rand.Text()
		link += "?token=" + g.token
	}
	return g, link
}

func (g guard) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h := w.Header()
	h.Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Referrer-Policy", "no-referrer")
	h.Set("Cache-Control", "no-store")
	if err := g.checkNames(r); err != nil {
		http.Error(w, err.Error(), http.StatusForbidden)
	} else if g.token != "" && !g.hasToken(w, r) {
		h.Set("WWW-Authenticate", "Bearer")
		http.Error(w, "add ?token=… to the address", http.StatusUnauthorized)
	} else {
		g.next.ServeHTTP(w, r)
	}
}

// checkNames refuses a name that someone pointed at loopback. Elsewhere the
// machine's names are not known, and the token does that work.
func (g guard) checkNames(r *http.Request) error {
	host := (&url.URL{Host: r.Host}).Hostname()
	if g.loopback && !strings.EqualFold(host, "localhost") && !net.ParseIP(host).IsLoopback() {
		return errors.New("the Host must be localhost or a loopback address")
	}
	if origin := r.Header.Get("Origin"); origin != "" {
		if u, err := url.Parse(origin); err != nil || !strings.EqualFold(u.Host, r.Host) {
			return errors.New("the Origin must be this page")
		}
	}
	return nil
}

// hasToken also moves a token from the address to a cookie, for what the page loads.
func (g guard) hasToken(w http.ResponseWriter, r *http.Request) bool {
	is := func(given, token string) bool { return subtle.ConstantTimeCompare([]byte(given), []byte(token)) == 1 }
	escaped := url.QueryEscape(g.token)
	if is(r.URL.Query().Get("token"), g.token) {
		http.SetCookie(w, &http.Cookie{Name: tokenCookie, Value: escaped, Path: "/", HttpOnly: true, SameSite: http.SameSiteStrictMode})
		return true
	}
	cookie, err := r.Cookie(tokenCookie)
	return err == nil && is(cookie.Value, escaped) || is(r.Header.Get("Authorization"), "Bearer "+g.token)
}

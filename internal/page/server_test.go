package page

import (
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestGuard(t *testing.T) {
	local, _ := newGuard(&net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 80}, "", New(nil))
	open, link := newGuard(&net.TCPAddr{IP: net.IPv4zero, Port: 80}, "", New(nil))
	_, query, _ := strings.Cut(link, "?")
	for _, c := range []struct {
		guard              guard
		url, header, value string
		want               int
	}{
		{local, "http://127.0.0.1:80/", "", "", http.StatusOK},
		{local, "http://[::1]:80/", "", "", http.StatusOK},
		{local, "http://localhost:80/", "Origin", "http://localhost:80", http.StatusOK},
		{local, "http://rebound.example/", "Origin", "http://rebound.example", http.StatusForbidden},
		{local, "http://localhost.example/", "", "", http.StatusForbidden},
		{local, "http://localhost:80/events", "Origin", "http://other.example", http.StatusForbidden},
		{local, "http://localhost:80/events", "Origin", "http://localhost:81", http.StatusForbidden},
		{local, "http://localhost:80/events", "Origin", "null", http.StatusForbidden},
		{local, "http://localhost:80/bus", "", "", http.StatusNotFound},
		{open, "http://car.example/", "", "", http.StatusUnauthorized},
		{open, "http://localhost/events?token=", "Cookie", tokenCookie + "=", http.StatusUnauthorized},
		{open, "http://car.example/?" + query + "x", "", "", http.StatusUnauthorized},
		{open, "http://car.example/?" + query, "", "", http.StatusOK},
		{open, "http://car.example/page.js", "Authorization", "Bearer " + open.token, http.StatusOK},
		{open, "http://car.example/?" + query, "Origin", "http://other.example", http.StatusForbidden},
	} {
		r, w := httptest.NewRequest(http.MethodGet, c.url, nil), httptest.NewRecorder()
		r.Header.Set(c.header, c.value)
		if c.guard.ServeHTTP(w, r); w.Code != c.want {
			t.Errorf("%s with %s %s: status %d, want %d", c.url, c.header, c.value, w.Code, c.want)
		}
	}
}

func TestAPortAloneIsOnLoopback(t *testing.T) {
	for _, address := range []string{"0", ":0"} {
		s, err := Serve(address, "", New(nil))
		must(t, err)
		if must(t, s.Close()); !strings.HasPrefix(s.URL, "http://127.0.0.1:") {
			t.Errorf("%s gives %s", address, s.URL)
		}
	}
	if _, err := Serve("0", "1234", New(nil)); err == nil {
		t.Error("a short token was taken")
	}
}

package live

import (
	"crypto/rand"
	"crypto/subtle"
	"fmt"
	"html"
	"net"
	"net/http"
	"net/netip"
	"strings"

	"kubepier-docs/internal/program"
)

// policy lets a page load only what this server sends, and run no inline script or style. Of what it sends only
// the theme can run: a site's own scripts and stylesheets go out as plain text.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; media-src 'self'; " +
	"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

const tokenParameter = "token"

// gate lets through only the browser of the person who started the server.
type gate struct {
	token  string
	cookie string
	next   http.Handler
}

func newGate(port int, next http.Handler) *gate {
	// Browsers share cookies between the ports of a host, so each server names its own.
	return &gate{token: rand.Text(), cookie: fmt.Sprintf("kubepier-%d", port), next: next}
}

// RequireLoopback refuses an address that another machine could reach.
func RequireLoopback(addr string) error {
	if _, _, err := net.SplitHostPort(addr); err == nil && !isLoopback(addr) {
		return fmt.Errorf("--addr %s is not on loopback, and under --cluster a page can read your cluster: use 127.0.0.1, and an SSH tunnel to reach it", addr)
	}
	return nil
}

// isLoopback goes by the name alone: one that merely resolves to this machine is how DNS rebinding works.
// Any port will do, since a tunnel may change it.
func isLoopback(hostPort string) bool {
	host, _, err := net.SplitHostPort(hostPort)
	if err != nil {
		host = strings.Trim(hostPort, "[]")
	}
	address, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && address.IsLoopback()
}

func (g *gate) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", policy)
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("X-DNS-Prefetch-Control", "off")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Cross-Origin-Opener-Policy", "same-origin")

	cookie, _ := r.Cookie(g.cookie)
	switch {
	case !isLoopback(r.Host):
		http.Error(w, "This server answers only as 127.0.0.1 or localhost.", http.StatusForbidden)
	case isForeign(r):
		http.Error(w, "This server answers only its own pages.", http.StatusForbidden)
	case g.accepts(r.URL.Query().Get(tokenParameter)):
		http.SetCookie(w, &http.Cookie{Name: g.cookie, Value: g.token, Path: "/", HttpOnly: true, SameSite: http.SameSiteStrictMode})
		g.next.ServeHTTP(w, r)
	case cookie != nil && g.accepts(cookie.Value):
		g.next.ServeHTTP(w, r)
	default:
		refuseStranger(w, r)
	}
}

func (g *gate) accepts(token string) bool {
	return subtle.ConstantTimeCompare([]byte(token), []byte(g.token)) == 1
}

// isForeign reports whether some other page made the request. Following a link is the one way in from outside.
func isForeign(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" && origin != "http://"+r.Host {
		return true
	}
	site := r.Header.Get("Sec-Fetch-Site")
	followsLink := r.Method == http.MethodGet && r.Header.Get("Sec-Fetch-Dest") == "document"
	return (site == "cross-site" || site == "same-site") && !followsLink
}

func refuseStranger(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(http.StatusUnauthorized)
	fmt.Fprint(w, `<!doctype html><html lang="en"><title>kubepier-docs</title><h1>This page needs its token</h1>`+
		program.Spell(`<p>Open the link that <code>kubepier-docs serve --cluster</code> printed. It changes at each start.`))
	if r.Header.Get("Sec-Fetch-Site") == "cross-site" {
		// The browser keeps the cookie from a link on another site, such as an alert's, but not from this one.
		fmt.Fprintf(w, `<p>If you already have, <a href="/%s">continue</a>.`, html.EscapeString(strings.TrimLeft(r.URL.RequestURI(), `/\`)))
	}
}

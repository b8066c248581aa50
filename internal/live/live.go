// Package live is what `serve --cluster` adds to a served site: a gate in front of every route, and the routes
// through which a page runs its guide. A browser names a guide, a check and values; it never sends a command.
//
// Answers are a stream of JSON lines. The HTML in them comes from the theme's templates, which escape whatever
// the cluster said, so the page's script only puts it in place.
package live

import (
	"net"
	"net/http"
	"strings"

	"kubepier-docs/internal/diagnose"
	"kubepier-docs/internal/explain"
	"kubepier-docs/internal/server"
	"kubepier-docs/internal/site"
)

// The limits of one server.
const (
	MaxRuns       = 8  // reading the cluster at once; the rest wait their turn
	MaxCalls      = 64 // running or waiting; the rest are told to try again
	maxCallLength = 64 << 10
)

// Handler serves a site whose pages can read a cluster.
type Handler struct {
	*gate
	site   *server.Server
	engine *diagnose.Engine
	model  *explain.Model // nil without --explain
	routes *http.ServeMux
	calls  chan struct{}
	runs   chan struct{}
}

// New wraps a server that was made with the Live option, to be served on listener.
func New(pages *server.Server, engine *diagnose.Engine, listener net.Listener) *Handler {
	routes := http.NewServeMux()
	h := &Handler{site: pages, engine: engine, routes: routes, calls: make(chan struct{}, MaxCalls), runs: make(chan struct{}, MaxRuns)}
	for name, answer := range map[string]func(*call){
		"origin": (*call).origin, "run": (*call).run, "scan": (*call).scan, "options": (*call).options, "events": (*call).events,
	} {
		h.route(name, answer)
	}
	routes.HandleFunc("GET /"+eventsPath("{lang}")+"{$}", h.serveEventsPage)
	routes.Handle("/", pages)
	h.gate = newGate(listener.Addr().(*net.TCPAddr).Port, routes)
	return h
}

func (h *Handler) route(name string, answer func(*call)) {
	h.routes.HandleFunc("POST /"+site.ServerFolder+"/"+name, func(w http.ResponseWriter, r *http.Request) { h.serveCall(w, r, answer) })
}

// Link adds the token to the address of any page.
func (h *Handler) Link(address string) string {
	address, fragment, hasFragment := strings.Cut(address, "#")
	separator := "?"
	if strings.Contains(address, "?") {
		separator = "&"
	}
	if address += separator + tokenParameter + "=" + h.token; hasFragment {
		address += "#" + fragment
	}
	return address
}

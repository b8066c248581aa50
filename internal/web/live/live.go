// Package live is what `serve --cluster` adds to a served site: a gate in front of every route, and the routes
// through which a page runs its guide. A browser names a guide, a check and values; it never sends a command.
//
// Answers are a stream of JSON lines. The HTML in them comes from the theme's templates, which escape whatever
// the cluster said, so the page's script only puts it in place.
package live

import (
	"encoding/json"
	"net"
	"net/http"
	"strings"
	"time"

	"kubepier-docs/internal/diagnose"
	"kubepier-docs/internal/report/explain"
	"kubepier-docs/internal/report/program"
	"kubepier-docs/internal/site"
	"kubepier-docs/internal/web/server"
)

// The limits of one server.
const (
	MaxRuns       = 8  // reading the cluster at once; the rest wait their turn
	MaxCalls      = 64 // running or waiting; the rest are told to try again
	maxCallLength = 64 << 10
)

// Handler serves a site whose pages can read a cluster.
type Handler struct {
	// MaxWait ends a wait that a forgotten tab would keep up for ever. Change it only before serving.
	MaxWait time.Duration
	// SnapshotArgs make a command of this program read the engine's snapshot, if it has one.
	SnapshotArgs []string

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
	h := &Handler{MaxWait: 30 * time.Minute, site: pages, engine: engine, routes: routes, calls: make(chan struct{}, MaxCalls), runs: make(chan struct{}, MaxRuns)}
	for name, answer := range map[string]func(*call){
		"origin": (*call).origin, "run": (*call).run, "scan": (*call).scan, "options": (*call).options, "events": (*call).events,
	} {
		h.route(name, answer)
	}
	routes.HandleFunc("POST /"+site.ServerFolder+"/context", h.serveContext)
	routes.HandleFunc("GET /"+eventsPath("{lang}")+"{$}", h.serveEventsPage)
	routes.Handle("/", pages)
	h.gate = newGate(listener.Addr().(*net.TCPAddr).Port, routes, http.HandlerFunc(h.serveLocked))
	return h
}

// route adds a question. Whatever reads the cluster must be a POST: the gate lets a GET through on the cookie alone.
func (h *Handler) route(name string, answer func(*call)) {
	h.routes.HandleFunc("POST /"+site.ServerFolder+"/"+name, func(w http.ResponseWriter, r *http.Request) { h.serveCall(w, r, answer) })
}

// serveContext names the cluster without waiting for it.
func (h *Handler) serveContext(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	c := h.engine.Cluster
	_ = json.NewEncoder(w).Encode(connection{ // an error means that the reader has left
		Context: c.Context, Program: program.Name(), Flags: append([]string{}, c.Flags...), Namespace: c.Namespace(), ContextNamespace: c.ContextNamespace,
	})
}

// serveLocked tells a page that lacks the token, in its own language, what to do.
func (h *Handler) serveLocked(w http.ResponseWriter, r *http.Request) {
	h.serveCall(w, r, func(c *call) {
		w.WriteHeader(http.StatusUnauthorized)
		c.refuse("live.locked", nil)
	})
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

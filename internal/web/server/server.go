// Package server serves a site over HTTP. It renders each page when it is asked for, and reloads open pages when
// the site's files change.
package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"mime"
	"net/http"
	"net/url"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/text/unicode/norm"

	"kubepier-docs/internal/guide/source"
	"kubepier-docs/internal/report/program"
	"kubepier-docs/internal/site"
	"kubepier-docs/internal/web/publish"
	"kubepier-docs/internal/web/watch"
)

// versionPath answers with the version of the site. An open page asks again and again, and so holds no connection.
const versionPath = "/" + site.ServerFolder + "/version"

// movedHeader, in that answer, is the new address of the page that asked.
const movedHeader = "Kubepier-Moved"

// Options say how a site is served.
type Options struct {
	Live, TrustTheme bool   // see publish.Options
	Snapshot         string // likewise
	// Log is told of the site's problems as they appear and go.
	Log io.Writer
}

// Server is the http.Handler of one site, which may be broken.
type Server struct {
	options Options
	current atomic.Pointer[edition]

	reloading sync.Mutex
	reported  map[source.Problem]bool
}

// edition is the site between two changes.
type edition struct {
	*publish.Publisher
	version int64
	moves   moves
}

// New loads a site, and follows the changes to its files until ctx ends.
func New(ctx context.Context, from site.Source, options Options) *Server {
	if options.Log == nil {
		options.Log = io.Discard
	}
	s := &Server{options: options}
	stopWatching := s.load(ctx, from)
	if from.Dir != "" {
		go s.followFolder(ctx, from, stopWatching)
	}
	return s
}

// load reads a site whole, and watches its files until ctx ends or stop is called.
func (s *Server) load(ctx context.Context, from site.Source) (stop func()) {
	ctx, stop = context.WithCancel(ctx)
	s.reloading.Lock()
	defer s.reloading.Unlock()
	if from.Dir != "" {
		warn := func(err error) { fmt.Fprintln(s.options.Log, "warning:", err) }
		if watcher, err := watch.New(from.Dir, site.Reads, warn); err != nil {
			warn(err)
		} else {
			go watcher.Run(ctx, s.reload)
		}
	}
	s.publish(site.Load(from))
	return stop
}

// followFolder starts again when another folder takes the site's name, of which no watch inside the old one is told.
func (s *Server) followFolder(ctx context.Context, from site.Source, stopWatching func()) {
	ticker := time.NewTicker(250 * time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		open, _ := from.Root.Stat(".")
		if named, err := os.Stat(from.Dir); err != nil || os.SameFile(open, named) {
			continue
		}
		if next, err := site.Open(from.Dir); err == nil {
			stopWatching()
			from, stopWatching = next, s.load(ctx, next)
		}
	}
}

// reload reads again what is at or under the names, given from the site's root.
func (s *Server) reload(changed []string) {
	s.reloading.Lock()
	defer s.reloading.Unlock()
	s.publish(s.Site().Update(changed))
}

func (s *Server) publish(loaded *site.Site) {
	// A time, and not a count, so that pages also reload when the server is started again.
	next := &edition{version: time.Now().UnixNano()}
	next.Publisher = publish.New(loaded, publish.Options{Live: s.options.Live, TrustTheme: s.options.TrustTheme, Snapshot: s.options.Snapshot, Preview: strconv.FormatInt(next.version, 10)})
	if last := s.current.Load(); last != nil {
		next.moves = last.moves.next(last.Site, loaded, next.version)
	}
	s.current.Store(next)

	// Pages are being served by now, so the links of a large site hold nothing up.
	problems := next.Problems
	if loaded.Source.Dir != "" {
		problems = slices.Concat(problems, loaded.LinkProblems(), loaded.Tracker.StaleProblems())
	}
	before := s.reported
	s.reported = map[source.Problem]bool{}
	for _, problem := range problems {
		if s.reported[problem] = true; !before[problem] {
			fmt.Fprintln(s.options.Log, source.Printable(program.Spell(problem.Report())))
		}
	}
	if len(before) > 0 && len(s.reported) == 0 {
		fmt.Fprintln(s.options.Log, "The site's problems are solved.")
	}
}

// Site returns the site as it is now.
func (s *Server) Site() *site.Site { return s.Publisher().Site }

// Publisher returns the site as it is now, with its theme: see its Execute and URL.
func (s *Server) Publisher() *publish.Publisher { return s.current.Load().Publisher }

func outputName(urlPath string) string { return site.OutputName(norm.NFC.String(urlPath)) }

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "a site can only be read", http.StatusMethodNotAllowed)
		return
	}
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	current, name := s.current.Load(), outputName(r.URL.Path)
	if r.URL.Path == versionPath {
		shown, _ := strconv.ParseInt(r.URL.Query().Get("shown"), 10, 64) // a page that does not say has seen no move
		if to := current.moves.since(shown, r.URL.Query().Get("page")); to != "" {
			w.Header().Set(movedHeader, site.BaseURL{}.Link(to))
		}
		send(w, http.StatusOK, ".txt", strconv.AppendInt(nil, current.version, 10))
		return
	}
	if route, _ := current.Site.Route(name); route.Kind == site.AssetRoute {
		s.serveAsset(w, r, current.Site, route.File)
		return
	}
	if _, isFolder := current.Site.Route(name + "/index.html"); isFolder {
		http.Redirect(w, r, (&url.URL{Path: "/" + name + "/", RawQuery: r.URL.RawQuery}).String(), http.StatusFound)
		return
	}
	// An alert's name is written with capitals, and its address without.
	folder, rest := "", name
	if lang, after, _ := strings.Cut(name, "/"); slices.Contains(current.Site.Languages, lang) {
		folder, rest = lang+"/", after
	}
	if lower := strings.ToLower(strings.TrimSuffix(rest, "/index.html")); lower+"/index.html" != rest {
		if route, _ := current.Site.Route(lower + "/index.html"); route.Kind == site.AlertRoute {
			http.Redirect(w, r, (&url.URL{Path: "/" + folder + lower + "/", RawQuery: r.URL.RawQuery}).String(), http.StatusFound)
			return
		}
	}
	status, extension := http.StatusOK, path.Ext(name)
	data, err := current.File(name)
	if errors.Is(err, fs.ErrNotExist) {
		lang, _, _ := strings.Cut(name, "/")
		status, extension = http.StatusNotFound, ".html"
		data, err = current.NotFound(lang)
	}
	if err != nil {
		status, extension, data = http.StatusInternalServerError, ".html", current.Failure(err)
	}
	send(w, status, extension, data)
}

func send(w http.ResponseWriter, status int, extension string, data []byte) {
	w.Header().Set("Content-Type", contentType(extension))
	w.Header().Set("Content-Length", strconv.Itoa(len(data)))
	w.WriteHeader(status)
	_, _ = w.Write(data) // the reader has left
}

func contentType(extension string) string {
	switch extension {
	case ".js": // on Windows the system's table may call it text/plain, and a module would not run
		return "text/javascript; charset=utf-8"
	case ".txt":
		return "text/plain; charset=utf-8"
	}
	return mime.TypeByExtension(extension)
}

func (s *Server) serveAsset(w http.ResponseWriter, r *http.Request, from *site.Site, name string) {
	file, err := from.Source.FS.Open(name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	defer file.Close()
	if s.options.Live {
		// The file has the origin of pages that can read a cluster: it may be shown, and never run.
		w.Header().Add("Content-Security-Policy", "sandbox")
		if kind := contentType(strings.ToLower(path.Ext(name))); strings.Contains(kind, "script") || strings.HasPrefix(kind, "text/css") {
			w.Header().Set("Content-Type", contentType(".txt"))
		}
	}
	// With no time, a file saved twice within a second is never answered from the browser's cache.
	http.ServeContent(w, r, name, time.Time{}, file.(io.ReadSeeker))
}

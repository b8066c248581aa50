// Package publish turns a loaded site into its files: pages, redirects, the sitemap, the search index and the
// theme's assets. A preview asks for one file at a time, and Write puts them all in a folder. Both get the same bytes.
package publish

import (
	"io/fs"
	"slices"
	"strings"
	"sync"

	"kubepier-docs/internal/guide/source"
	"kubepier-docs/internal/site"
	"kubepier-docs/internal/site/search"
	"kubepier-docs/internal/web/render"
)

// Options say how a site is published.
type Options struct {
	BaseURL site.BaseURL
	// Live pages can read a cluster: they call the theme's live hooks, and nothing that the site supplies runs on them.
	Live bool
	// TrustTheme lets live pages use the site's own theme all the same.
	TrustTheme bool
	// Snapshot is the time of the snapshot that live pages read, as they show it. It is "" for a live cluster.
	Snapshot string
	// Preview names this version of the site. With it, a page shows the site's problems and reloads when it changes,
	// and drafts are shown, marked.
	Preview string
}

// Publisher makes the files of one site. It is safe for concurrent use.
type Publisher struct {
	Site *site.Site
	// Problems are the site's, and the mistakes in its templates.
	Problems source.Problems

	options   Options
	theme     *site.Theme
	renderer  *render.Renderer
	languages []render.Language
	indexes   map[string]func() map[string][]byte // by language
	sitemaps  func() map[string][]byte
	closed    sync.Map // of closedItems, by folder

	themeProblems source.Problems
}

// New prepares a site for publishing, and renders nothing yet. A theme that does not parse gives way to the built-in one.
func New(s *site.Site, options Options) *Publisher {
	if options.Preview == "" {
		s = s.Published()
	}
	p := &Publisher{Site: s, options: options, indexes: map[string]func() map[string][]byte{}}
	p.sitemaps = sync.OnceValue(func() map[string][]byte { return p.sitemapFiles(maxSitemapURLs, maxSitemapBytes) })
	theme := s.Theme
	if options.Live && !options.TrustTheme {
		theme = site.BuiltinTheme()
	}
	if p.themeProblems = p.useTheme(theme); len(p.themeProblems) > 0 {
		_ = p.useTheme(site.BuiltinTheme()) // any mistake of its own is among the problems already
	}
	p.Problems = slices.Concat(s.Problems, p.themeProblems).Sorted()
	for _, lang := range s.Languages {
		p.languages = append(p.languages, p.language(lang))
		p.indexes[lang] = sync.OnceValue(func() map[string][]byte { return p.searchFiles(lang) })
	}
	return p
}

// File returns a file by its output name, such as pt/pod-pending/index.html. For a name that the site does not
// have, and for its assets, which are copied and not made, the error is fs.ErrNotExist.
func (p *Publisher) File(name string) ([]byte, error) {
	switch top, rest, _ := strings.Cut(name, "/"); top {
	case site.ThemeFolder:
		return p.themeAsset(rest)
	case site.SearchFolder:
		if lang, file, _ := strings.Cut(rest, "/"); p.indexes[lang] != nil {
			if data, ok := p.indexes[lang]()[file]; ok {
				return data, nil
			}
		}
	}
	if strings.HasPrefix(name, "sitemap") {
		if data, ok := p.sitemaps()[name]; ok {
			return data, nil
		}
	}
	route, _ := p.Site.Route(name)
	return p.make(route, nil)
}

// make renders a route. A page is added to index on the way, if there is one, to be parsed only once.
func (p *Publisher) make(route site.Route, index *search.Index) ([]byte, error) {
	switch route.Kind {
	case site.PageRoute:
		return p.page(route.Lang, route.ID, index)
	case site.AliasRoute:
		return p.renderer.Page("redirect", p.view(route.Lang, route.ID))
	case site.RootRoute, site.AlertRoute:
		return p.renderer.Page("root", p.view(route.Lang, route.ID))
	case site.NotFoundRoute:
		return p.NotFound(route.Lang)
	case site.RootNotFoundRoute:
		return p.NotFound("")
	}
	return nil, fs.ErrNotExist
}

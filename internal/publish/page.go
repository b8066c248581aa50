package publish

import (
	"cmp"
	"html"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/markdown"
	"kubepier-docs/internal/render"
	"kubepier-docs/internal/search"
	"kubepier-docs/internal/site"
	"kubepier-docs/internal/source"
)

// maxShownProblems keeps a preview readable after a change that breaks every page.
const maxShownProblems = 30

func tagOf(lang string) string { return strings.ReplaceAll(lang, "_", "-") }

func (p *Publisher) language(lang string) render.Language {
	name := lang
	if tag, err := language.Parse(lang); err == nil {
		if words := strings.SplitAfterN(display.Self.Name(tag), " ", 2); words[0] != "" {
			words[0] = cases.Title(tag).String(words[0])
			name = strings.Join(words, "")
		}
		// Two variants of one language may share a name.
		if slices.ContainsFunc(p.languages, func(other render.Language) bool { return other.Name == name }) {
			name += " (" + lang + ")"
		}
	}
	return render.Language{Lang: lang, Tag: tagOf(lang), Name: name, Strings: p.renderer.Strings(lang)}
}

// URL returns the address of a page.
func (p *Publisher) URL(lang, id string) string {
	return p.options.BaseURL.Link(site.PagePath(lang, id))
}

// view fills in what every kind of page has.
func (p *Publisher) view(lang, id string) *render.View {
	base, words := p.options.BaseURL, p.renderer.Strings(lang)
	primary, _, _ := strings.Cut(tagOf(lang), "-")
	v := &render.View{
		Lang: lang, Tag: tagOf(lang), RTL: slices.Contains([]string{"ar", "fa", "he", "ur"}, primary),
		SiteTitle: cmp.Or(p.Site.Title(lang), words.T("site.untitled")),
		Home:      p.URL(lang, ""), Theme: base.Link("/" + site.ThemeFolder + "/"), Search: base.Link("/" + site.SearchFolder + "/" + lang + "/"),
		ID: id, URL: p.URL(lang, id), Canonical: base.Absolute(site.PagePath(lang, id)),
		Live: p.options.Live, Context: p.options.Context, Preview: p.options.Preview,
	}
	v.Title = cmp.Or(p.Site.Entry(lang, id).Title, v.SiteTitle)
	page := p.Site.Page(lang, id)
	for _, other := range p.languages {
		other.URL, other.Current = p.URL(other.Lang, id), other.Lang == lang
		v.Languages = append(v.Languages, other)
		if page == nil || p.Site.Page(other.Lang, id).Lang == other.Lang {
			other.URL = base.Origin + other.URL
			v.Alternates = append(v.Alternates, other)
		}
		if page != nil && page.Lang != lang && page.Lang == other.Lang {
			v.Original, v.Canonical = &other, other.URL
		}
	}
	if v.Live {
		for _, page := range p.Site.Pages(lang) {
			if p.runnable(page) {
				v.Guides = append(v.Guides, render.Guide{Page: page, URL: p.URL(lang, page.ID)})
			}
		}
	}
	return v
}

func (p *Publisher) runnable(page *guide.Page) bool {
	return len(page.Checks) > 0 || p.Site.Rules(page.ID) != nil
}

func (p *Publisher) page(lang, id string, index *search.Index) ([]byte, error) {
	v, entry := p.view(lang, id), p.Site.Entry(lang, id)
	p.navigate(v, entry)
	p.markStale(v)
	v.Problems = p.shownProblems(entry.Page)
	if page := entry.Page; page != nil {
		document := page.Document()
		if index != nil {
			p.index(index, lang, page, document)
		}
		content, err := p.renderer.Body(page, document, lang, func(address string) string {
			if target := p.Site.Resolve(page, lang, address); !target.External {
				return target.Link(p.options.BaseURL)
			}
			return address
		})
		if err != nil {
			return nil, err
		}
		v.Page, v.Content, v.Runnable = page, content, p.runnable(page)
		v.Description, v.EditURL = cmp.Or(page.Description, content.Summary), p.Site.Config.EditLink(page.File)
	}
	return p.renderer.Page("page", v)
}

// NotFound returns the 404 page in a language, or in the default one when the site lacks it.
func (p *Publisher) NotFound(lang string) ([]byte, error) {
	if !slices.Contains(p.Site.Languages, lang) {
		lang = p.Site.DefaultLanguage
	}
	v := p.view(lang, "")
	v.Title, v.Canonical, v.Alternates, v.Original = p.renderer.Strings(lang).T("page.missing"), "", nil, nil
	v.Sidebar, v.Problems = p.sidebar(lang, nil), p.shownProblems(nil)
	return p.renderer.Page("missing", v)
}

// shownProblems are a page's own problems, and then the errors that would stop a build.
func (p *Publisher) shownProblems(page *guide.Page) []render.Problem {
	if p.options.Preview == "" {
		return nil
	}
	var problems source.Problems
	if page != nil {
		problems = p.Problems.Where(func(problem source.Problem) bool {
			return problem.File == page.File || problem.File == "checks/"+page.ID+"/causes.yaml"
		})
		translation, _ := p.Site.Translation(page.Lang, page.ID)
		problems = slices.Concat(problems, p.Site.BrokenLinks(page), translation.Warnings()).Sorted()
	}
	if p.Site.Source.Dir == "" {
		problems = problems.Errors() // no reader can act on a warning about the built-in guides
	}
	own := len(problems)
	problems = append(problems, p.Problems.Errors().Where(func(problem source.Problem) bool { return !slices.Contains(problems[:own], problem) })...)
	var shown []render.Problem
	for _, problem := range problems[:min(len(problems), maxShownProblems)] {
		shown = append(shown, render.Problem{Problem: problem, Source: p.Site.Line(problem.File, problem.Line)})
	}
	return shown
}

func (p *Publisher) index(index *search.Index, lang string, page *guide.Page, document *markdown.Document) {
	var causes []string
	if rules := p.Site.Rules(page.ID); rules != nil {
		for _, cause := range rules.Causes {
			causes = append(causes, cause.ID)
		}
	}
	index.Add(page, document, p.URL(lang, page.ID), causes)
}

func (p *Publisher) searchFiles(lang string) map[string][]byte {
	index := search.NewIndex()
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, page := range p.Site.Pages(lang) {
		group.Go(func() error { p.index(index, lang, page, page.Document()); return nil })
	}
	_ = group.Wait()
	return index.Files()
}

// Failure returns a page that says why another could not be rendered. It uses the built-in theme, since the site's
// own is the likely cause.
func (p *Publisher) Failure(cause error) []byte {
	plain := &Publisher{Site: p.Site, options: p.options, languages: p.languages, Problems: source.AsProblems("themes", cause)}
	_ = plain.useTheme(site.BuiltinTheme())
	v := plain.view(p.Site.DefaultLanguage, "")
	v.Original, v.Problems = nil, plain.shownProblems(nil)
	page, err := plain.renderer.Page("page", v)
	if err != nil {
		return []byte(html.EscapeString(cause.Error()))
	}
	return page
}

package publish

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/site"
	"kubepier-docs/internal/site/i18n"
	"kubepier-docs/internal/site/search"
	"kubepier-docs/internal/site/translation"
	"kubepier-docs/internal/web/render"
)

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
	return render.Language{Lang: lang, Tag: i18n.Tag(lang), Name: name, Strings: p.renderer.Strings(lang)}
}

// URL returns the address of a page.
func (p *Publisher) URL(lang, id string) string {
	return p.options.BaseURL.Link(site.PagePath(lang, id))
}

// view fills in what every kind of page has.
func (p *Publisher) view(lang, id string) *render.View {
	base, words := p.options.BaseURL, p.renderer.Strings(lang)
	v := &render.View{
		Lang: lang, Tag: i18n.Tag(lang), RTL: slices.Contains([]string{"ar", "fa", "he", "ur"}, i18n.Primary(lang)),
		SiteTitle: cmp.Or(p.Site.Title(lang), words.T("site.untitled")),
		Home:      p.URL(lang, ""), Theme: base.Link("/" + site.ThemeFolder + "/"), Search: base.Link("/" + site.SearchFolder + "/" + lang + "/"),
		ID: id, URL: p.URL(lang, id), Canonical: base.Absolute(site.PagePath(lang, id)),
		Live: p.options.Live, Preview: p.options.Preview,
	}
	v.Title = cmp.Or(p.Site.Entry(lang, id).Title, v.SiteTitle)
	page := p.Site.Page(lang, id)
	for _, other := range p.languages {
		other.URL, other.Current = p.URL(other.Lang, id), other.Lang == lang
		v.Languages = append(v.Languages, other)
		if page == nil || p.Site.Page(other.Lang, id).Lang == other.Lang {
			other.URL = base.Origin + other.URL
			if v.Alternates = append(v.Alternates, other); v.XDefault == "" || other.Lang == p.Site.FallbackLanguage() {
				v.XDefault = other.URL
			}
		}
		if page != nil && page.Lang != lang && page.Lang == other.Lang {
			v.Original, v.Canonical = &other, other.URL
		}
	}
	if page != nil && page.Lang != lang && v.Original == nil { // an inherited page, in a language that the site lacks
		v.Original = new(p.language(page.Lang))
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
	return len(page.Checks)+len(page.Backers) > 0 || p.Site.Rules(page.ID) != nil
}

func (p *Publisher) page(lang, id string, index *search.Index) ([]byte, error) {
	v, entry := p.view(lang, id), p.Site.Entry(lang, id)
	p.navigate(v, entry)
	p.markStale(v)
	v.Problems, v.Draft = p.shownProblems(entry.Page), p.Site.IsDraft(entry.Page)
	if page := entry.Page; page != nil {
		document := page.Document()
		if index != nil {
			p.index(index, lang, page, document)
		}
		content, err := p.renderer.Body(page, document, lang, func(address string) (string, *guide.Page) {
			if target := p.Site.Resolve(page, lang, address); !target.External {
				return target.Link(p.options.BaseURL), target.Page
			}
			return address, nil
		})
		if err != nil {
			return nil, err
		}
		v.Page, v.Content, v.Runnable = page, content, p.runnable(page)
		if rules := p.Site.Rules(id); rules != nil && v.Live {
			for _, read := range rules.VarsRead() {
				v.Steering = append(v.Steering, read.Name)
			}
		}
		for _, check := range page.Checks {
			if v.Live && check.Script.Sets != "" {
				v.Steering = append(v.Steering, check.Script.Text.Vars()...)
			}
		}
		if v.Description = cmp.Or(page.Description, content.Summary); !page.Inherited {
			v.EditURL = p.Site.Config.EditLink(page.File)
		}
	}
	return p.renderer.Page("page", v)
}

// markStale leads the reader of a stale translation to its source.
func (p *Publisher) markStale(v *render.View) {
	if t, ok := p.Site.Tracker.Translation(v.Lang, v.ID); ok && t.Status == translation.Stale {
		v.Newer = &v.Languages[slices.Index(p.Site.Languages, t.Original.Lang)]
	}
}

// NotFound returns the 404 page in a language, or for any when the site lacks it.
func (p *Publisher) NotFound(lang string) ([]byte, error) {
	isKnown := slices.Contains(p.Site.Languages, lang)
	if !isKnown {
		lang = p.Site.FallbackLanguage()
	}
	v := p.view(lang, "")
	v.AnyLanguage = !isKnown
	v.Title, v.Canonical, v.Alternates, v.Original = p.renderer.Strings(lang).T("page.missing"), "", nil, nil
	v.Sidebar, v.Problems = p.sidebar(lang, nil), p.shownProblems(nil)
	return p.renderer.Page("missing", v)
}

package site

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/guide/cause"
	"kubepier-docs/internal/site/i18n"
)

// A sync.OnceValue would be a cycle of initialization, since loading a site may ask for this one.
var builtinSite struct {
	once sync.Once
	site *Site
}

// shipped is the built-in site, which is read once for all the sites that extend it and all their reloads.
func shipped() *Site {
	builtinSite.once.Do(func() { builtinSite.site = LoadToRun(Builtin()) })
	return builtinSite.site
}

// inheritPages adds each built-in guide whose id the site does not have, in each of the site's languages. An own page
// takes the place of all of a guide's languages and of its causes, which are held to its sections.
func (s *Site) inheritPages() {
	isEmpty := len(s.ids) == 0
	for _, id := range shipped().ids {
		// The built-in home page lists the built-in guides alone, and the listing that takes its place has them all.
		if _, isOwn := slices.BinarySearch(s.ownIDs, id); isOwn || id == "" && !isEmpty {
			continue
		}
		for _, lang := range s.Languages {
			f := s.inherited(lang, id)
			if s.pages[lang] == nil {
				s.pages[lang] = map[string]*guide.Page{}
			}
			s.files[f.name], s.pages[lang][id] = f, f.page
		}
		if rules := shipped().rules[id]; rules != nil && s.files["checks/"+id+"/"+causesFile] == nil {
			s.rules[id] = rules
		}
		s.ids = append(s.ids, id)
	}
	slices.Sort(s.ids)
}

// inherited makes a built-in page a file of one of the site's languages, so that its links lead within that language.
func (s *Site) inherited(lang, id string) *file {
	from := shipped()
	original := from.Page(ShippedLanguage(lang), id)
	f := *from.files[original.File]
	page := *f.page
	f.name, f.page, f.problems = "content/"+lang+strings.TrimPrefix(original.File, "content/"+original.Lang), &page, nil
	page.File, page.Inherited = f.name, true
	// It names the shared labels itself, since the site may lack the language of its source.
	page.Labels = withSharedLabels(page.Labels, from.files[from.Page("", id).File].page.Labels)
	if i := slices.IndexFunc(append([]string{lang}, s.Languages...), func(own string) bool { return i18n.Primary(own) == original.Lang }); i == 0 {
		page.Lang = lang
	} else if i > 0 {
		page.Lang = s.Languages[i-1]
	}
	return &f
}

// ShippedLanguage is the language in which a reader of lang gets the built-in guides: pt for pt-BR, and English for
// one that they lack.
func ShippedLanguage(lang string) string {
	if slices.Contains(shipped().Languages, i18n.Primary(lang)) {
		return i18n.Primary(lang)
	}
	return shipped().FallbackLanguage()
}

// IsInherited reports whether the page of an id is a built-in one that the site has by extending them.
func (s *Site) IsInherited(id string) bool {
	page := s.Page("", id)
	return page != nil && page.Inherited
}

// OwnIDs is IDs without the inherited pages.
func (s *Site) OwnIDs() []string { return s.ownIDs }

// BuiltinGuide returns a built-in guide as the site has it, or as it is shipped if an own page has taken its id.
func (s *Site) BuiltinGuide(lang, id string) (*guide.Page, *cause.Rules) {
	if s.IsInherited(id) {
		return s.Page(lang, id), s.rules[id]
	}
	return shipped().Page(ShippedLanguage(lang), id), shipped().rules[id]
}

// ownPages are the pages as their authors wrote them, by language and then by id.
func (s *Site) ownPages() map[string]map[string]*guide.Page {
	if !s.Config.ExtendsBuiltin {
		return s.pages
	}
	own := map[string]map[string]*guide.Page{}
	for lang, pages := range s.pages {
		own[lang] = maps.Clone(pages)
		maps.DeleteFunc(own[lang], func(_ string, page *guide.Page) bool { return page.Inherited })
	}
	return own
}

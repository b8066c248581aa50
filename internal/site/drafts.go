package site

import (
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"kubepier-docs/internal/guide"
)

// Published returns the site as its readers get it: with no draft, and with none of a draft's mistakes.
func (s *Site) Published() *Site { return s.published() }

// PublishedWith is Published for an author who asks for a page by name. It keeps the page's drafts if it has no
// published version, and else only the one in lang, which may be "".
func (s *Site) PublishedWith(id, lang string) *Site {
	unpublished := s.Published().Page("", id) == nil
	wanted := func(page *guide.Page) bool {
		return page.ID == id && s.IsDraft(page) && (unpublished || page.Lang == lang)
	}
	if !slices.ContainsFunc(s.Versions(id), wanted) {
		return s.Published()
	}
	return s.withoutDrafts(func(f *file) bool {
		return f.role == rolePage && wanted(f.page) || f.role == roleCauses && guideOf(f.name) == id
	})
}

// IsDraft reports whether a page says that it is a draft, or lies in the folder of one that does.
func (s *Site) IsDraft(page *guide.Page) bool {
	return page != nil && !page.Inherited && s.drafts[page.File]
}

// Drafts lists the files of the pages that are not published, sorted.
func (s *Site) Drafts() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.drafts)), func(name string) bool { return s.own[name] == nil || s.own[name].role != rolePage })
}

// publishedLanguage is lang, or the default one when a preview shows lang only for its drafts.
func (s *Site) publishedLanguage(lang string) string {
	if published := s.Published(); s.pages[lang] != nil && published.pages[lang] == nil {
		return published.DefaultLanguage
	}
	return lang
}

// withoutDrafts assembles the site again, so that no address, list or fallback can know of what is left out.
func (s *Site) withoutDrafts(keep func(*file) bool) *Site {
	if len(s.drafts) == 0 || s.whole != nil {
		return s
	}
	files := maps.Clone(s.own)
	maps.DeleteFunc(files, func(name string, f *file) bool { return s.drafts[name] && !keep(f) })
	return assemble(&Site{Source: s.Source, purpose: s.purpose, own: files, drafts: s.drafts, whole: s})
}

// findDrafts names the files that are not published: each draft, all that is in its own folder, the causes of a
// guide that has no other version, and the assets of a language that has no other page.
func findDrafts(files map[string]*file) map[string]bool {
	var pages []*guide.Page
	for _, f := range files {
		if f.role == rolePage {
			pages = append(pages, f.page)
		}
	}
	if !slices.ContainsFunc(pages, func(page *guide.Page) bool { return page.Draft }) {
		return nil
	}
	type place struct{ lang, id string } // with no language, it stands for them all
	marked := allOf[place]{}
	for _, page := range pages {
		marked.add(place{page.Lang, page.ID}, page.Draft)
		marked.add(place{"", page.ID}, page.Draft)
	}
	// The folder of a home page is its whole language, and so not its own.
	inDraftFolder := func(lang, name string) bool {
		for id := parentID(name); id != ""; id = parentID(id) {
			if draft, translated := marked[place{lang, id}]; draft || !translated && marked[place{"", id}] {
				return true
			}
		}
		return false
	}
	drafts, guides, languages := map[string]bool{}, allOf[string]{}, allOf[string]{}
	for _, page := range pages {
		draft := page.Draft || inDraftFolder(page.Lang, page.ID)
		guides.add(page.ID, draft)
		languages.add(page.Lang, draft)
		drafts[page.File] = draft
	}
	for name, f := range files {
		if rest, inContent := strings.CutPrefix(name, "content/"); inContent && f.role != rolePage {
			lang, rest, _ := strings.Cut(rest, "/")
			drafts[name] = languages[lang] || inDraftFolder(lang, norm.NFC.String(rest))
		} else if strings.HasPrefix(name, "checks/") {
			drafts[name] = guides[guideOf(name)]
		}
	}
	maps.DeleteFunc(drafts, func(_ string, draft bool) bool { return !draft })
	return drafts
}

// allOf holds, for each key, whether every value added to it was true.
type allOf[K comparable] map[K]bool

func (a allOf[K]) add(key K, value bool) {
	soFar, seen := a[key]
	a[key] = value && (soFar || !seen)
}

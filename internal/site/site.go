// Package site reads a folder of pages as one site: its languages, translations, causes, navigation, addresses
// and links. It renders nothing.
//
// A Site never changes once it is loaded, and is safe to share. It is usable when it has problems: it then holds
// what could be understood. Update makes the next one, reading only the files that changed.
package site

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/guide/cause"
	"kubepier-docs/internal/guide/source"
	"kubepier-docs/internal/site/i18n"
	"kubepier-docs/internal/site/translation"
)

// Site is a loaded site.
type Site struct {
	Source          Source
	Config          Config
	Languages       []string // the default one first, then in alphabetical order
	DefaultLanguage string
	Theme           *Theme               // the built-in theme under the site's own
	Tracker         *translation.Tracker // how each translation stands to its source
	// Problems are the mistakes in the site's files, in order. Broken links are found apart, by LinkProblems.
	Problems source.Problems

	purpose purpose
	own     map[string]*file                  // those that were read
	files   map[string]*file                  // those, and the inherited pages
	pages   map[string]map[string]*guide.Page // by language, then by id
	ids     []string
	ownIDs  []string
	rules   map[string]*cause.Rules
	routes  map[string]Route
	trees   map[string]func() map[string]*Entry

	alerts       map[string]alert // by guide.AlertKey
	alertsByPage map[string][]string

	drafts    map[string]bool // by file
	published func() *Site
	whole     *Site // the site that this one is, less its drafts; else nil
}

// Load reads a whole site, as its authors see it: with its drafts. See Published.
func Load(from Source) *Site { return load(from, toWrite) }

// LoadStatic is Load for a site that will only be published, in a third of the memory. Its rules are checked, and
// cannot run.
func LoadStatic(from Source) *Site { return load(from, toPublish) }

// LoadToRun is Load for a command that runs guides. The built-in rules, in which a test has found no mistake, are then
// compiled only as far as they are used.
func LoadToRun(from Source) *Site {
	if from.FS == Builtin().FS {
		return load(from, toRunProven)
	}
	return Load(from)
}

// purpose decides how much of a site's rules is compiled, and kept.
type purpose int

const (
	toWrite purpose = iota
	toPublish
	toRunProven
)

func load(from Source, purpose purpose) *Site {
	go BuiltinTheme() // its strings are parsed while the files are
	return read(from, purpose, map[string]*file{}, roots)
}

// Update returns the site as it is after a change at or under each of the names, given from the site's root.
func (s *Site) Update(changed []string) *Site {
	if s.whole != nil {
		return s.whole.Update(changed).Published()
	}
	stale := map[string]bool{}
	for _, name := range changed {
		stale[name] = true
	}
	for _, f := range s.own {
		if f.reread != "" {
			stale[f.reread] = true
		}
	}
	if stale["."] {
		return load(s.Source, s.purpose)
	}
	under := func(name string) bool {
		for name != "" && !stale[name] {
			name = parentID(name)
		}
		return name != ""
	}
	files := maps.Clone(s.own)
	maps.DeleteFunc(files, func(name string, _ *file) bool { return under(name) })
	outermost := slices.DeleteFunc(slices.Collect(maps.Keys(stale)), func(name string) bool { return under(parentID(name)) })
	return read(s.Source, s.purpose, files, outermost)
}

func read(from Source, purpose purpose, files map[string]*file, toRead []string) *Site {
	for _, f := range scan(from.FS, toRead) {
		files[f.name] = f
	}
	return assemble(&Site{Source: from, purpose: purpose, own: files, drafts: findDrafts(files)})
}

// assemble works out the rest of a site from its files.
func assemble(s *Site) *Site {
	s.pages, s.rules, s.Problems = map[string]map[string]*guide.Page{}, map[string]*cause.Rules{}, Misnamed(s.Source.FS)
	s.files = s.own
	s.published = sync.OnceValue(func() *Site { return s.withoutDrafts(func(*file) bool { return false }) })
	byRole := map[role][]*file{}
	for _, name := range slices.Sorted(maps.Keys(s.files)) {
		f := s.files[name]
		byRole[f.role] = append(byRole[f.role], f)
		s.Problems = append(s.Problems, f.problems...)
	}
	for _, f := range byRole[roleConfig] {
		s.readConfig(f.data)
	}
	for _, f := range byRole[rolePage] {
		s.addPage(f.page)
	}
	slices.Sort(s.ids)
	s.ids = slices.Compact(s.ids)
	s.ownIDs = s.ids
	s.chooseLanguages()
	if s.Config.ExtendsBuiltin {
		s.files, s.ids = maps.Clone(s.own), slices.Clone(s.ownIDs)
		s.inheritPages()
	}
	s.loadTheme(byRole[roleTheme])
	s.shareLabels(byRole[roleCauses])
	s.trackTranslations()
	s.compareTranslations()
	s.compileRules(byRole[roleCauses])
	for _, f := range byRole[roleScenarios] {
		if id := guideOf(f.name); s.Page("", id) == nil && s.files[parentID(f.name)+"/"+causesFile] == nil {
			s.warnf(f.name, "these scenarios belong to no page: %s", s.adviseOnOrphan(id))
		}
	}
	s.assignAlerts()
	s.assignAddresses(byRole[roleAsset])
	s.trees = map[string]func() map[string]*Entry{}
	for _, lang := range s.Languages {
		s.trees[lang] = sync.OnceValue(func() map[string]*Entry { return s.navigation(lang) })
	}
	s.Problems = s.Problems.Sorted()
	return s
}

func (s *Site) errorf(file string, line int, format string, args ...any) {
	s.Problems = append(s.Problems, source.Errorf(file, line, format, args...))
}

func (s *Site) warnf(file, format string, args ...any) {
	s.Problems = append(s.Problems, source.Warningf(file, 0, format, args...))
}

func (s *Site) addPage(page *guide.Page) {
	if path.Dir(page.File) == "content" {
		s.warnf(page.File, "this page has no language, and is left out: move it to a folder such as content/en/")
		return
	}
	if s.pages[page.Lang] == nil {
		if !s.acceptsLanguage(page.Lang) {
			return
		}
		s.pages[page.Lang] = map[string]*guide.Page{}
	}
	if other := s.pages[page.Lang][page.ID]; other != nil {
		s.errorf(page.File, 1, "this file and %s are both the page %s: rename or remove one", other.File, PagePath(page.Lang, page.ID))
		return
	}
	s.pages[page.Lang][page.ID] = page
	s.ids = append(s.ids, page.ID)
}

// sound reports whether a page was understood whole, so that what it seems to lack is really missing.
func (s *Site) sound(page *guide.Page) bool {
	return !slices.ContainsFunc(s.files[page.File].problems, func(p source.Problem) bool { return !p.Warning && !p.Recordable })
}

func (s *Site) trackTranslations() {
	own := s.ownPages()
	s.Tracker = &translation.Tracker{
		Languages: s.Languages, IDs: s.ownIDs, Pages: own, Root: s.Source.Root, PageID: PageID,
		Original:    func(id string) *guide.Page { return firstVersion(own, s.Languages, id) },
		Sections:    func(page *guide.Page) []translation.Section { return s.files[page.File].sections() },
		HiddenDraft: func(id string) bool { return s.whole != nil && s.IsDraft(s.whole.Page("", id)) },
	}
	if f := s.files[translation.LockFile]; f != nil {
		s.Tracker.Lock = f.lock
	}
	if s.whole != nil {
		s.Tracker.WithDrafts = s.whole.Tracker
	}
}

func (s *Site) compareTranslations() {
	for _, id := range s.ownIDs {
		versions := s.Versions(id)
		for _, page := range versions[1:] {
			if (page.IsGuide() || versions[0].IsGuide()) && s.sound(page) && s.sound(versions[0]) {
				s.Problems = append(s.Problems, translation.Differences(page, versions[0])...)
			}
		}
	}
}

// FallbackLanguage is for a reader whose own the site lacks: English if there is any, else the default one.
func (s *Site) FallbackLanguage() string {
	isEnglish := func(lang string) bool { return i18n.Primary(lang) == "en" }
	if i := slices.IndexFunc(s.Languages, isEnglish); i >= 0 {
		return s.Languages[i]
	}
	return s.DefaultLanguage
}

// IDs lists the pages of all languages, sorted. The home page's id is "".
func (s *Site) IDs() []string { return s.ids }

// Page returns a page in a language, or else in its source language; nil when no language has it.
func (s *Site) Page(lang, id string) *guide.Page {
	if page := s.pages[lang][id]; page != nil {
		return page
	}
	return firstVersion(s.pages, s.Languages, id)
}

func firstVersion(pages map[string]map[string]*guide.Page, languages []string, id string) *guide.Page {
	for _, lang := range languages {
		if page := pages[lang][id]; page != nil {
			return page
		}
	}
	return nil
}

// Versions returns a page in each language that has it, the source first. An inherited page is in all, and its Lang
// is English in those that the built-in guides lack.
func (s *Site) Versions(id string) []*guide.Page {
	var versions []*guide.Page
	for _, lang := range s.Languages {
		if page := s.pages[lang][id]; page != nil {
			versions = append(versions, page)
		}
	}
	return versions
}

// SymbolicLinks lists the links that the site is read through, sorted.
func (s *Site) SymbolicLinks() []string {
	var links []string
	for name, f := range s.files {
		if f.isLink {
			links = append(links, name)
		}
	}
	slices.Sort(links)
	return links
}

// Rules returns a guide's causes, or nil when it has none.
func (s *Site) Rules(id string) *cause.Rules { return s.rules[id] }

// Strings returns the UI strings of a language, with the site's overrides.
func (s *Site) Strings(lang string) i18n.Strings { return s.Theme.Catalog.Strings(lang) }

// Title returns the site's title in a language; "" when it has none.
func (s *Site) Title(lang string) string {
	titles := s.Config.Titles
	return cmp.Or(titles[lang], titles[""], titles[s.DefaultLanguage])
}

// Line returns a line of one of the site's files, to show beside a problem; "" when there is none.
func (s *Site) Line(name string, number int) string {
	if s.own[name] == nil || number < 1 {
		return ""
	}
	data, _ := readLimited(s.Source.FS, name)
	text, _ := source.Decode(name, data)
	if lines := strings.SplitN(text, "\n", number+1); len(lines) >= number {
		return lines[number-1]
	}
	return ""
}

package importer

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"kubepier-docs/internal/guide/source"
	"kubepier-docs/internal/site"
)

// Generator is what a manual was written for.
type Generator string

// The generators whose layouts are known.
const (
	Hugo       Generator = "Hugo"
	MkDocs     Generator = "MkDocs"
	Docusaurus Generator = "Docusaurus"
	Kubepier   Generator = "kubepier-docs"
	Plain      Generator = "plain Markdown"
)

// manual is where a source keeps its pages, and what its configuration says.
type manual struct {
	fsys      fs.FS
	generator Generator
	roots     []root
	static    []string // folders that were published at the site's root
	settings  settings

	title, baseURL string
	language       string   // of the pages for which nothing says it
	declared       []string // languages
	routeBase      string   // what stands before each page's address
	nav            []navEntry
	redirects      map[string]string // from an old address to a page's file or address

	fragments []string // Markdown files that are only for including
	problems  source.Problems
}

// root is a folder of pages, with their language if it has one.
type root struct{ dir, lang string }

var configFiles = []struct {
	generator Generator
	patterns  []string
}{
	{Kubepier, []string{site.ConfigFile}},
	{MkDocs, []string{"mkdocs.yml", "mkdocs.yaml"}},
	{Docusaurus, []string{"docusaurus.config.*"}},
	{Hugo, []string{"hugo.toml", "hugo.y*ml", "hugo.json", "config/_default/hugo.*", "config/_default/config.*"}},
}

// Detect returns the generator whose site a folder is, and the file that shows it. It reads no page.
func Detect(fsys fs.FS) (generator Generator, sign string) {
	for _, known := range configFiles {
		if sign = firstMatch(fsys, known.patterns...); sign != "" {
			return known.generator, sign
		}
	}
	// Many programs have a config.yaml, so it counts only beside content/.
	if sign = firstMatch(fsys, "config.toml", "config.y*ml", "config.json", "content/_index.md", "content/*/_index.md", "content/*/*/_index.md"); sign != "" && exists(fsys, "content") {
		return Hugo, sign
	}
	return Plain, ""
}

func firstMatch(fsys fs.FS, patterns ...string) string {
	for _, pattern := range patterns {
		if found, _ := fs.Glob(fsys, pattern); len(found) > 0 {
			return found[0]
		}
	}
	return ""
}

func exists(fsys fs.FS, name string) bool {
	_, err := fs.Stat(fsys, name)
	return err == nil
}

func readManual(fsys fs.FS, language string) (m *manual, err error) {
	m = &manual{fsys: fsys, redirects: map[string]string{}}
	var sign string
	switch m.generator, sign = Detect(fsys); m.generator {
	case Hugo:
		err = m.readHugo(sign)
	case MkDocs:
		err = m.readMkDocs(sign)
	case Docusaurus:
		err = m.readDocusaurus(sign)
	case Kubepier:
		m.roots = []root{{dir: "content"}}
		m.settings, err = readSettings(fsys, sign)
		m.language = m.settings.text("defaultLanguage")
	default:
		m.readPlain()
	}
	if !site.IsLanguage(m.language) {
		m.language = ""
	}
	m.language = cmp.Or(language, m.language)
	return m, err
}

func (m *manual) readHugo(config string) (err error) {
	if m.settings = (settings{}); !isPage(config) {
		if m.settings, err = readSettings(m.fsys, config); err != nil {
			return err
		}
	}
	for _, part := range []string{"params", "languages", "permalinks"} {
		if file := firstMatch(m.fsys, "config/_default/"+part+".???", "config/_default/"+part+".????"); file != "" {
			if m.settings[part], err = readSettings(m.fsys, file); err != nil {
				return err
			}
		}
	}
	s := m.settings
	code, _, _ := strings.Cut(s.text("languageCode"), "-")
	m.language, m.baseURL = cmp.Or(s.text("defaultContentLanguage"), code), s.text("baseURL")
	m.title = cmp.Or(s.text("title"), s.text("languages", cmp.Or(m.language, "en"), "title"))
	m.static = []string{cmp.Or(s.text("staticDir"), "static")}
	m.declared = slices.Sorted(maps.Keys(s.table("languages")))
	for _, lang := range m.declared {
		if dir := s.text("languages", lang, "contentDir"); dir != "" && site.IsLanguage(lang) {
			m.roots = append(m.roots, root{path.Clean(dir), lang})
		}
	}
	m.roots = append(m.roots, root{dir: path.Clean(cmp.Or(s.text("contentDir"), "content"))})
	return nil
}

func (m *manual) readMkDocs(config string) (err error) {
	if m.settings, err = readSettings(m.fsys, config); err != nil {
		return err
	}
	s := m.settings
	m.title, m.baseURL, m.language = s.text("site_name"), s.text("site_url"), cmp.Or(s.text("theme", "language"), s.text("theme", "locale"))
	m.roots = []root{{dir: path.Clean(cmp.Or(s.text("docs_dir"), "docs"))}}
	m.nav = flattenNav(s.get("nav"), nil)
	plugins := []settings{s.table("plugins")}
	for _, plugin := range s.list("plugins") {
		plugins = append(plugins, asSettings(plugin))
	}
	for _, plugin := range plugins {
		for from := range plugin.table("redirects", "redirect_maps") {
			m.redirects["/"+idOf(from)+"/"] = path.Join(m.roots[0].dir, plugin.text("redirects", "redirect_maps", from))
		}
		for _, entry := range plugin.list("i18n", "languages") {
			if m.declared = append(m.declared, asSettings(entry).text("locale")); asSettings(entry).text("default") == "true" {
				m.language = asSettings(entry).text("locale")
			}
		}
	}
	return nil
}

var (
	scriptComment = regexp.MustCompile(`(?m)^\s*//.*$`)
	docsOptions   = regexp.MustCompile(`(?s)\bdocs["']?\s*:\s*(?:/\*.*?\*/\s*)?\(?\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}`)
	nestedObject  = regexp.MustCompile(`\{[^{}]*\}`)
	scriptString  = regexp.MustCompile(`["']([^"'\n]+)["']`)
	redirectFrom  = regexp.MustCompile(`\bfrom["']?\s*:\s*(\[[^\]]*\]|["'][^"']*["'])`)
)

// option finds a text that a script gives to a key. The configuration is a program, and is never run.
func option(script, key string) string {
	if match := regexp.MustCompile(`\b` + key + `["']?\s*:\s*(?:"([^"\n]*)"|'([^'\n]*)')`).FindStringSubmatch(script); match != nil {
		return match[1] + match[2]
	}
	return ""
}

func (m *manual) readDocusaurus(config string) error {
	script, err := readText(m.fsys, config)
	script = scriptComment.ReplaceAllString(script, "")
	docs := ""
	if match := docsOptions.FindStringSubmatch(script); match != nil {
		docs = nestedObject.ReplaceAllString(nestedObject.ReplaceAllString(match[1], ""), "")
	}
	m.title, m.language = option(script, "title"), option(script, "defaultLocale")
	m.baseURL = strings.TrimSuffix(option(script, "url"), "/") + option(script, "baseUrl")
	m.routeBase, m.static = cmp.Or(option(docs, "routeBasePath"), "docs"), []string{"static"}
	m.roots = []root{{dir: path.Clean(cmp.Or(option(docs, "path"), "docs"))}}
	translated, _ := fs.Glob(m.fsys, "i18n/*/docusaurus-plugin-content-docs/current")
	for _, dir := range translated {
		if lang := strings.Split(dir, "/")[1]; site.IsLanguage(lang) {
			m.roots = append(m.roots, root{dir, lang})
		}
	}
	for _, object := range nestedObject.FindAllString(script, -1) {
		if from := redirectFrom.FindStringSubmatch(object); from != nil {
			for _, address := range scriptString.FindAllStringSubmatch(from[1], -1) {
				m.redirects[address[1]] = option(object, "to")
			}
		}
	}
	if sidebars := firstMatch(m.fsys, "sidebars.*"); sidebars != "" {
		text, _ := readText(m.fsys, sidebars)
		m.nav = sidebarEntries(scriptComment.ReplaceAllString(text, ""))
	}
	for _, dir := range []string{"versioned_docs", "blog", "src/pages"} {
		if exists(m.fsys, dir) {
			m.problems = append(m.problems, source.Warningf(dir, 0, "left out: only the current docs are imported; import this folder on its own if you need it"))
		}
	}
	return err
}

// readPlain takes docs/ or content/ for the manual when all else is a README and its like, as GitHub Pages does.
func (m *manual) readPlain() {
	m.roots = []root{{dir: "."}}
	if m.settings, _ = readSettings(m.fsys, cmp.Or(firstMatch(m.fsys, "docs/_config.yml"), "_config.yml")); m.settings != nil {
		m.title, m.baseURL = m.settings.text("title"), m.settings.text("url")+m.settings.text("baseurl")
	}
	pages := slices.DeleteFunc(m.walk("."), func(name string) bool { return !isPage(name) })
	m.problems = nil // the folder that is chosen is walked again
	for _, dir := range []string{"docs", "content"} {
		outside := slices.DeleteFunc(slices.Clone(pages), func(name string) bool { return strings.HasPrefix(name, dir+"/") })
		if len(outside) < len(pages) && !slices.ContainsFunc(outside, func(name string) bool { return !projectFile.MatchString(name) }) {
			m.roots[0].dir = dir
			for _, name := range outside {
				m.problems = append(m.problems, source.Warningf(name, 0, "left out: the manual is taken to be %s/", dir))
			}
		}
	}
	// Only Hugo names a page so. These are its pages without their configuration, and had its addresses.
	if slices.ContainsFunc(pages, func(name string) bool { return path.Base(name) == "_index.md" }) {
		m.generator = Hugo
	}
}

var projectFile = regexp.MustCompile(`^[A-Z_-]+\.\w+$`)

// walk lists the files under a folder, but for hidden ones and other projects'. It follows no link to a folder.
func (m *manual) walk(dir string) (files []string) {
	_ = fs.WalkDir(m.fsys, dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			if name != dir || exists(m.fsys, dir) {
				m.problems = append(m.problems, source.Warningf(name, 0, "left out: it cannot be read: %v", source.WithoutPath(err)))
			}
			return nil
		}
		skipped := name != dir && (!site.Reads("content/"+entry.Name()) || entry.Name() == "node_modules" || name == "vendor" || name == "_site")
		switch info, err := fs.Stat(m.fsys, name); {
		case skipped && entry.IsDir():
			return fs.SkipDir
		case skipped || entry.IsDir():
		case err != nil || !info.Mode().IsRegular():
			m.problems = append(m.problems, source.Warningf(name, 0, "left out: it is not a file inside the source; copy what it leads to"))
		default:
			files = append(files, name)
		}
		return nil
	})
	return files
}

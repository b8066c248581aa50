package render

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html/template"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"kubepier-docs/internal/guide/source"
	"kubepier-docs/internal/site/i18n"
)

// TemplateFile is one of a theme's templates/*.html.
type TemplateFile struct {
	Name, Text string
	Own        bool // the site's, not the built-in one
}

// Renderer writes pages with one theme. It is safe for concurrent use.
type Renderer struct {
	// Snapshot is what the function snapshot gives a template. Set it before the first page.
	Snapshot string

	files   []TemplateFile
	catalog i18n.Catalog
	live    bool
	// compact says that the templates are minified once, and not in every page. That takes knowing where their
	// spaces matter, so it is for the built-in theme's static pages alone.
	compact bool
	code    highlighter

	mu         sync.Mutex
	byLanguage map[string]*template.Template
}

// New takes a theme's templates together; of two with one name the later wins. With live, nothing that a page
// supplies can run or pose as a part of the theme.
func New(files []TemplateFile, catalog i18n.Catalog, live bool) (*Renderer, source.Problems) {
	r := &Renderer{files: files, catalog: catalog, live: live, byLanguage: map[string]*template.Template{}}
	if !slices.ContainsFunc(files, func(file TemplateFile) bool { return file.Own }) {
		r.compact = !live
		return r, nil
	}
	_, problems := r.parse(catalog.Strings(""))
	return r, problems
}

func (r *Renderer) parse(words i18n.Strings) (parsed *template.Template, problems source.Problems) {
	parsed = template.New("").Funcs(functions(words)).Funcs(template.FuncMap{"snapshot": func() string { return r.Snapshot }})
	for _, file := range r.files {
		if r.compact {
			file.Text = compactTemplate(file.Text, words)
		}
		if _, err := parsed.New(file.Name).Parse(file.Text); err != nil {
			problems = append(problems, templateProblem(err))
		}
	}
	// The live mode adds to a page through these.
	for _, hook := range []string{"live-head", "live-bar", "live-top", "live-check"} {
		if parsed.Lookup(hook) == nil {
			template.Must(parsed.New(hook).Parse(`{{""}}`))
		}
	}
	return parsed, problems
}

func functions(s i18n.Strings) template.FuncMap {
	return template.FuncMap{
		"t":          s.T,
		"has":        s.Has,
		"shell":      Shell,
		"hasColumns": hasColumns,
		"join":       strings.Join,
		"plurals":    func(key string) string { return plurals(s, key) },
	}
}

// plurals hands a script every form of a string, as JSON.
func plurals(s i18n.Strings, key string) string {
	forms, _ := json.Marshal(s.Forms(key)) // strings always encode
	return string(forms)
}

var templatePlace = regexp.MustCompile(`(?s)^(?:html/)?template: ?([^:]+):(\d+):(?:\d+:)? (.*)`)

func templateProblem(err error) source.Problem {
	if match := templatePlace.FindStringSubmatch(err.Error()); match != nil {
		line, _ := strconv.Atoi(match[2])
		return source.Errorf(match[1], line, "%s", match[3])
	}
	return source.Errorf("themes", 0, "%v", err)
}

// Strings returns the UI strings that the templates use for a language.
func (r *Renderer) Strings(lang string) i18n.Strings { return r.catalog.Strings(lang) }

// Execute writes one of the theme's templates, in a language. A mistake in it is a source.Problem.
func (r *Renderer) Execute(w io.Writer, lang, name string, data any) error {
	r.mu.Lock()
	templates := r.byLanguage[lang]
	if templates == nil {
		templates, _ = r.parse(r.Strings(lang)) // New has told of their mistakes
		r.byLanguage[lang] = templates
	}
	r.mu.Unlock()
	if err := templates.ExecuteTemplate(w, name, data); err != nil {
		return templateProblem(err)
	}
	return nil
}

// Page returns a whole page: written compact where it can be, and else minified.
func (r *Renderer) Page(name string, view *View) ([]byte, error) {
	page := takeBuffer()
	defer returnBuffer(page)
	if err := r.Execute(page, view.Lang, name, view); err != nil {
		return nil, err
	}
	if r.compact && !view.loose {
		return bytes.Clone(page.Bytes()), nil
	}
	minified, err := minifyHTML(page.Bytes())
	if err != nil {
		return nil, fmt.Errorf("minifying %s: %w", view.URL, err)
	}
	return minified, nil
}

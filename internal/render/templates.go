package render

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html/template"
	"io"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"kubepier-docs/internal/i18n"
	"kubepier-docs/internal/source"
)

// TemplateFile is one of a theme's templates/*.html.
type TemplateFile struct{ Name, Text string }

// Renderer writes pages with one theme. It is safe for concurrent use.
type Renderer struct {
	parsed  *template.Template // never executed, so that it can be cloned
	catalog i18n.Catalog
	live    bool
	code    highlighter

	mu         sync.Mutex
	byLanguage map[string]*template.Template
}

// liveHooks are the templates through which the live mode adds to a page.
var liveHooks = []string{"live-head", "live-bar", "live-top", "live-check"}

// New parses a theme's templates together; of two with one name the later wins. With live, nothing that a page
// supplies can run or pose as a part of the theme.
func New(files []TemplateFile, catalog i18n.Catalog, live bool) (*Renderer, source.Problems) {
	r := &Renderer{catalog: catalog, live: live, byLanguage: map[string]*template.Template{}}
	r.parsed = template.New("").Funcs(functions(i18n.Strings{}))
	var problems source.Problems
	for _, file := range files {
		if _, err := r.parsed.New(file.Name).Parse(file.Text); err != nil {
			problems = append(problems, templateProblem(err))
		}
	}
	for _, hook := range liveHooks {
		if r.parsed.Lookup(hook) == nil {
			template.Must(r.parsed.New(hook).Parse(`{{""}}`))
		}
	}
	return r, problems
}

func functions(s i18n.Strings) template.FuncMap {
	return template.FuncMap{
		"t":          s.T,
		"has":        s.Has,
		"shell":      Shell,
		"hasColumns": hasColumns,
		"join":       strings.Join,
		// plurals hands a script every form of a string, as JSON.
		"plurals": func(key string) (string, error) {
			forms, err := json.Marshal(s.Forms(key))
			return string(forms), err
		},
	}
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
		templates = template.Must(r.parsed.Clone()).Funcs(functions(r.Strings(lang)))
		r.byLanguage[lang] = templates
	}
	r.mu.Unlock()
	if err := templates.ExecuteTemplate(w, name, data); err != nil {
		return templateProblem(err)
	}
	return nil
}

// Page returns a whole page, minified.
func (r *Renderer) Page(name string, view *View) ([]byte, error) {
	page := bytes.NewBuffer(make([]byte, 0, len(view.HTML)+16<<10))
	if err := r.Execute(page, view.Lang, name, view); err != nil {
		return nil, err
	}
	minified, err := minifyHTML(page.Bytes())
	if err != nil {
		return nil, fmt.Errorf("minifying %s: %w", view.URL, err)
	}
	return minified, nil
}

// Package guide turns one Markdown file into a typed Page: its front matter, headings, checks, fixes and
// documented outputs, each with the line it came from.
package guide

import (
	"cmp"
	"slices"

	"kubepier-docs/internal/guide/markdown"
	"kubepier-docs/internal/guide/script"
)

// Page is one Markdown file in one language.
type Page struct {
	ID    string // the path under content/<lang>/ without ".md"; "" for the language's home
	Lang  string
	File  string // from the site's root, with slashes
	Title string

	Description  string
	SidebarLabel string   // a shorter title for navigation, if any
	SidebarGroup string   // a heading in the sidebar, which it shares with its neighbours
	Weight       *float64 // the page's place among its neighbours, if it states one
	Keywords     []string // what people type when they look for the page
	Aliases      []Link   // old addresses
	Alerts       []Alert  // those that lead to the page
	Draft        bool     // its front matter says so

	// The site sets these.
	Inherited   bool              // it is a built-in page in a site that extends them, and File is not on disk
	Backers     []Backer          // see BackedBy
	ThemeLabels map[string]string // the words for keys that Labels lacks

	Target   string // the name of the variable that the guide is about, if any
	Vars     []Var  // in the front matter's order
	Labels   []Label
	Sections []Section
	Checks   []*Check
	Fixes    []*Fix

	Links   []Link   // of links and images, raw HTML's too
	Anchors []string // ids that raw HTML sets

	Body     string // the Markdown after the front matter
	BodyLine int    // the line on which Body starts
}

// Document parses the body again. A page keeps no tree: a large site would not fit in memory.
func (p *Page) Document() *markdown.Document { return markdown.Parse(p.Body, p.BodyLine) }

// IsGuide reports whether the page has anything to run or to fill in.
func (p *Page) IsGuide() bool { return len(p.Checks)+len(p.Fixes)+len(p.Vars) > 0 }

// Var finds a variable by its name.
func (p *Page) Var(name string) (Var, bool) {
	return find(p.Vars, func(v Var) bool { return v.Name == name })
}

// VarNames lists the declared variables.
func (p *Page) VarNames() []string {
	names := make([]string, len(p.Vars))
	for i, v := range p.Vars {
		names[i] = v.Name
	}
	return names
}

// NamespaceVar is the variable that holds the run's namespace, or "". Of several, that is the one which is the
// target or is called NAMESPACE, else the first without a default: one with a default names a fixed place.
func (p *Page) NamespaceVar() string {
	for _, preferred := range []func(Var) bool{
		func(v Var) bool { return v.Name == p.Target },
		func(v Var) bool { return v.Name == "NAMESPACE" },
		func(v Var) bool { return v.Default == "" },
		func(Var) bool { return true },
	} {
		if i := slices.IndexFunc(p.Vars, func(v Var) bool { return preferred(v) && v.Syntax() == SyntaxLabel }); i >= 0 {
			return p.Vars[i].Name
		}
	}
	return ""
}

// Subject lists the variables that say what the page is about: its namespace and its target.
func (p *Page) Subject() []Var {
	namespace := p.NamespaceVar()
	return slices.DeleteFunc(slices.Clone(p.Vars), func(v Var) bool { return v.Name != namespace && v.Name != p.Target })
}

// Label returns the wording for a key of some evidence: the page's, else the theme's, else the key itself.
func (p *Page) Label(key string) string {
	own, _ := find(p.Labels, func(l Label) bool { return l.Key == key })
	return cmp.Or(own.Text, p.ThemeLabels[key], key)
}

// Section finds a heading by its id.
func (p *Page) Section(id string) (Section, bool) {
	return find(p.Sections, func(s Section) bool { return s.ID == id })
}

// Check finds a check by its id.
func (p *Page) Check(id string) (*Check, bool) {
	return find(p.Checks, func(c *Check) bool { return c.ID == id })
}

// SetterOf finds the check whose output gives a variable its value.
func (p *Page) SetterOf(name string) (*Check, bool) {
	return find(p.Checks, func(c *Check) bool { return c.Script.Sets == name && name != "" })
}

// Fix finds a fix by its id.
func (p *Page) Fix(id string) (*Fix, bool) {
	return find(p.Fixes, func(f *Fix) bool { return f.ID == id })
}

func find[T any](items []T, match func(T) bool) (item T, ok bool) {
	if i := slices.IndexFunc(items, match); i >= 0 {
		return items[i], true
	}
	return item, false
}

// Link is an address as the author wrote it.
type Link struct {
	Address string
	Line    int
}

// Var is a variable that the page's commands may use.
type Var struct {
	Name    string
	Kind    string // "namespace", "text", a resource as kubectl spells it, or several joined by kindSeparator
	Example string // shown to readers, never sent to a cluster
	Default string
	Line    int
	Alias   string // another name, under which a reader may give its value
}

// Label is the page's wording for a key that evidence uses, such as a column title.
type Label struct{ Key, Text string }

// Section is a heading.
type Section struct {
	ID    string
	Title string // plain text
	Level int
	Line  int
}

// Check is a block of read-only pipelines.
type Check struct {
	ID       string
	Line     int
	Language string
	Manual   bool
	Within   []string // ids of the headings that hold it, outermost first
	Script   *script.Check
	Outputs  []*Output
}

// Fix is a change for the reader to copy.
type Fix struct {
	ID          string
	Line        int
	Language    string
	Destructive bool
	Within      []string // ids of the headings that hold it, outermost first
	Text        script.Template
	Outputs     []*Output
}

// Output is the documented output of a check or a fix.
type Output struct {
	Line     int // of the opening fence
	EndLine  int // of the closing fence
	Language string
	Text     string // each line with its line end
	Scenario string
	Rule     *Rule // nil when it has none
}

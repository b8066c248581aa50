package render

import (
	"html"
	"html/template"
	"strings"
)

// NavItem is a link of the navigation.
type NavItem struct {
	Title, URL  string
	Description string
	Tag         string // of the title's language, when it is not the reader's
	Current     bool
	Folder      bool
	Children    NavList // empty for a folder that is shown closed
}

// NavList is a tree of links. A theme may range over it, or take its HTML.
type NavList []NavItem

// HTML writes the tree as nested lists. In a template, this would take a sixth of a large site's build.
func (list NavList) HTML() template.HTML {
	var out strings.Builder
	list.write(&out)
	return template.HTML(out.String())
}

func (list NavList) write(out *strings.Builder) {
	if len(list) == 0 {
		return
	}
	out.WriteString("<ul>")
	for _, item := range list {
		out.WriteString(`<li><a href="` + html.EscapeString(item.URL) + `"`)
		if item.Folder {
			out.WriteString(` class="folder"`)
		}
		if item.Tag != "" {
			out.WriteString(` lang="` + html.EscapeString(item.Tag) + `"`)
		}
		if item.Current {
			out.WriteString(` aria-current="page"`)
		}
		out.WriteString(">" + html.EscapeString(item.Title) + "</a>")
		item.Children.write(out)
		out.WriteString("</li>")
	}
	out.WriteString("</ul>")
}

package report

import "strings"

// Aside is text that stands apart from a result and is not ours: a model's advice.
type Aside struct {
	Title   string      `json:"title"`
	Note    string      `json:"note"`
	Parts   []AsidePart `json:"parts,omitempty"`
	Problem string      `json:"problem,omitempty"`
}

// AsidePart is some of that text, under a title of ours.
type AsidePart struct {
	Title string      `json:"title"`
	Lines []AsideLine `json:"lines"`
}

// AsideLine is one line, and what we have to say against it.
type AsideLine struct {
	Text    string `json:"text"`
	Warning string `json:"warning,omitempty"`
}

// Text puts the parts behind a gutter, so that no line of them can pass for a verdict or for a guide's fix.
func (a Aside) Text(t Terminal) string {
	m := &terminal{Terminal: t}
	return a.write(m, m.room(width("  │ ")))
}

// Markdown puts the parts in fences, where nothing is a link, an image or HTML.
func (a Aside) Markdown() string { return a.write(&markdown{}, 0) }

func (a Aside) write(m medium, room int) string {
	m.heading(2, plain, a.Title)
	m.paragraph(quiet, a.Note)
	for _, part := range a.Parts {
		var lines []string
		for _, line := range part.Lines {
			text := line.Text
			if line.Warning != "" {
				text += " [⚠ " + line.Warning + "]"
			}
			if room > 0 && width(text) > room {
				text = strings.Join(wrap(text, room), "\n")
			}
			lines = append(lines, text)
		}
		m.gap()
		m.output(part.Title, strings.Join(lines, "\n"))
	}
	if a.Problem != "" {
		m.gap()
		m.paragraph(doubtful, a.Problem)
	}
	return m.String()
}

package snapshot

import (
	"slices"
	"strings"
)

// Masker takes out what must not leave the machine.
type Masker interface {
	// Learn is given everything before anything is masked, since a credential may stand elsewhere without its name.
	Learn(body []byte)
	// JSON keeps the value's structure.
	JSON(text string) string
	// Lines keeps the number of lines.
	Lines(text string) string
}

// Masked returns a masked copy, which reads no cluster.
func (s *Snapshot) Masked(m Masker) *Snapshot {
	s.collections.each(func(_ resourceKey, c *collection) {
		for _, o := range c.objects {
			m.Learn([]byte(o.json))
		}
	})
	s.logs.each(func(_ logKey, l *containerLog) { m.Learn(writeLog(l.lines, false)) })

	masked := &Snapshot{Header: s.Header}
	s.documents.each(func(key documentKey, d *document) {
		copied := *d
		copied.Refusal = d.Refusal.masked(m)
		// The version and discovery hold only the server's own names, and nothing works without them.
		if d.Text != nil && key.Path != "/version" && !strings.HasPrefix(key.Path, "/api") {
			copied.Text = new(m.Lines(*d.Text))
		}
		masked.documents.at(key, true).value = copied
	})
	s.collections.each(func(key resourceKey, c *collection) { masked.collections.at(key, true).value = c.masked(m) })
	s.logs.each(func(key logKey, l *containerLog) { masked.logs.at(key, true).value = l.masked(m) })
	return masked
}

func (f *refusal) masked(m Masker) *refusal {
	if f == nil {
		return nil
	}
	copied := *f
	copied.Text = m.Lines(f.Text)
	return &copied
}

func (c collection) masked(m Masker) collection {
	c.objects = slices.Clone(c.objects)
	for i, o := range c.objects {
		c.objects[i].json, c.objects[i].cells = m.JSON(o.json), m.JSON(o.cells)
	}
	scopes := c.Scopes
	c.Scopes = nil
	for _, s := range scopes {
		// Masked objects would no longer ask for a selector that holds a credential.
		if m.Lines(s.Labels) == s.Labels && m.Lines(s.Fields) == s.Fields {
			copied := *s
			copied.Refusal = s.Refusal.masked(m)
			c.Scopes = append(c.Scopes, &copied)
		}
	}
	return c
}

// masked leaves the timestamps out of the text that is masked, since a key that spans lines is known only in one piece.
func (l containerLog) masked(m Masker) containerLog {
	l.Refusal, l.lines = l.Refusal.masked(m), slices.Clone(l.lines)
	texts := strings.SplitAfter(m.Lines(string(writeLog(l.lines, false))), "\n")
	for i := range l.lines {
		l.lines[i].text = texts[i]
	}
	return l
}

package snapshot

import (
	"encoding/base64"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// mask stands in a file where something was taken out.
const mask = "<redacted>"

var configMaps = resourceKey{Version: "v1", Resource: "configmaps"}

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
	s.collections.each(func(key resourceKey, c *collection) { masked.collections.at(key, true).value = c.masked(key, m) })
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

func (c collection) masked(key resourceKey, m Masker) collection {
	c.objects, c.Warnings = slices.Clone(c.objects), slices.Clone(c.Warnings)
	for i, warning := range c.Warnings {
		c.Warnings[i] = m.Lines(warning)
	}
	for i, o := range c.objects {
		c.objects[i].json, c.objects[i].cells = m.JSON(o.json), m.JSON(o.cells)
		if key == configMaps {
			c.objects[i].json = maskedConfigMap(c.objects[i].json, c.named[o.key])
		}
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

// maskedConfigMap takes out every value unless the ConfigMap was asked for by name: a list is read for its names, and a
// file of settings may hold anything. A binary value stays base64.
func maskedConfigMap(text string, wasNamed bool) string {
	var masked strings.Builder
	done := 0
	for field, values := range gjson.Parse(text).ForEach {
		replacement, holdsValues := map[string]string{"data": mask, "binaryData": base64.StdEncoding.EncodeToString([]byte(mask))}[field.Str]
		for _, value := range values.ForEach {
			if holdsValues && value.Str != "" && (!wasNamed || field.Str == "binaryData" && strings.Contains(value.Str, mask)) {
				masked.WriteString(text[done:value.Index] + `"` + replacement + `"`)
				done = value.Index + len(value.Raw)
			}
		}
	}
	return masked.String() + text[done:]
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

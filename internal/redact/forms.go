package redact

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

// anyForm is a pattern for value as it is, escaped for JSON once or twice, quoted or folded as YAML, or
// indented by describe.
func anyForm(value string) string {
	var b strings.Builder
	for i, word := range strings.Fields(value) {
		if i > 0 {
			b.WriteString(`(?:\s|\\+[nrt_]?)+`)
		}
		for _, r := range word {
			literal := regexp.QuoteMeta(string(r))
			switch {
			case r == '"':
				b.WriteString(`(?:\\*")+`) // CSV doubles it
			case r == '\\' || r == '\'':
				b.WriteString(literal + "+")
			case strings.ContainsRune("<>&", r) || r > unicode.MaxASCII && !isWordRune(r) || unicode.IsControl(r):
				fmt.Fprintf(&b, `(?:%s|\\+(?:[uUx][[:xdigit:]]{2,8}|[abefv0]))`, literal)
			default:
				b.WriteString(literal)
			}
		}
	}
	return b.String()
}

// withoutApplied takes out the last-applied annotation: a second copy of the object, env values and all.
func (r *Redactor) withoutApplied(text string) string {
	if !strings.Contains(text, `apiVersion`) && !strings.Contains(text, lastApplied) {
		return text
	}
	var pairs []string
	for annotation := range r.applied {
		pairs = append(pairs, inJSON(annotation, true), Mask, inJSON(annotation, false), Mask, strings.TrimSpace(annotation), Mask)
	}
	return withoutAppliedYAML(strings.NewReplacer(pairs...).Replace(text))
}

func inJSON(text string, escapeHTML bool) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(escapeHTML)
	_ = encoder.Encode(text) // a string always encodes
	return b.String()[1 : b.Len()-2]
}

// withoutAppliedYAML goes by the key, because YAML may fold the value at any space.
func withoutAppliedYAML(text string) string {
	var b strings.Builder
	deeper := "" // the indentation of the value's further lines, while they last
	for line := range strings.Lines(text) {
		content := strings.TrimLeft(line, " ")
		indent := line[:len(line)-len(content)]
		switch {
		case deeper != "" && strings.HasPrefix(line, deeper):
		case strings.HasPrefix(content, lastApplied+":"):
			deeper = indent + " "
			b.WriteString(indent + lastApplied + ": " + Mask + "\n")
		default:
			deeper = ""
			b.WriteString(line)
		}
	}
	return b.String()
}

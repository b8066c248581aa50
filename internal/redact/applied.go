package redact

import "strings"

const lastApplied = "kubectl.kubernetes.io/last-applied-configuration"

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

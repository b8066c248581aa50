package redact

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/url"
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

func inJSON(text string, escapeHTML bool) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(escapeHTML)
	_ = encoder.Encode(text) // a string always encodes
	return b.String()[1 : b.Len()-2]
}

func inBase64(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func inURI(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }

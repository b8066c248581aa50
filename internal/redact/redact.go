// Package redact takes likely secrets out of text that leaves the machine.
//
// It learns the literal env values and last-applied annotations from the API server's answers, and then finds
// them in whatever form a command printed them, so it needs to know no output format.
package redact

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Mask stands where something was taken out.
const Mask = "<redacted>"

// Redactor holds what one run has read. Its zero value is ready, and it is safe for concurrent use.
type Redactor struct {
	mu      sync.Mutex
	values  map[string]*literal // by their text
	applied map[string]bool     // last-applied annotations
	public  map[string]bool     // names, labels and states, which an env value may happen to equal

	runs      map[string]bool // every run of longValue characters in a value, in any of its forms
	unindexed map[string]bool // the values that runs lacks as yet
	ordinary  vocabulary
}

// Learn reads one answer of the API server, which must not change afterwards. What is not JSON teaches nothing.
func (r *Redactor) Learn(body []byte) {
	// The reading goes on beside the request for a list's next page. Whoever comes next waits at the lock.
	r.mu.Lock()
	go func() {
		defer r.mu.Unlock()
		r.learn(body)
	}()
}

func (r *Redactor) learn(body []byte) {
	var document any
	hasValues := bytes.Contains(body, []byte(`"env"`)) || bytes.Contains(body, []byte(lastApplied))
	if !hasValues && !bytes.Contains(body, []byte(`"kind"`)) || json.Unmarshal(body, &document) != nil {
		return
	}
	if r.values == nil {
		r.values, r.applied, r.public = map[string]*literal{}, map[string]bool{}, map[string]bool{"true": true, "false": true}
		r.runs, r.unindexed, r.ordinary = map[string]bool{}, map[string]bool{}, vocabulary{}
		r.ordinary.add(kubectlWords)
	}
	r.ordinary.learn("", "", document)
	if hasValues {
		r.walk("", "", document)
	}
}

var publicKeys = []string{"name", "namespace", "nodeName", "kind", "phase", "reason", "status", "type"}

func (r *Redactor) walk(parent, key string, node any) {
	switch node := node.(type) {
	case map[string]any:
		if value, isLiteral := node["value"].(string); isLiteral && key == "env" {
			name, _ := node["name"].(string)
			r.unindexed[value] = true
			r.add(name, value)
			r.add(name, inBase64(value))
			r.add(name, inURI(value))
			return
		}
		for childKey, child := range node {
			r.walk(key, childKey, child)
		}
	case []any:
		for _, item := range node {
			r.walk(parent, key, item)
		}
	case string:
		var inner any
		if key == lastApplied && json.Unmarshal([]byte(node), &inner) == nil {
			r.applied[node] = true
			r.walk("", "", inner)
		} else if parent == "labels" || slices.Contains(publicKeys, key) {
			r.public[node] = true
		}
	}
}

// longValue is the length from which a value is not met by chance, even inside a word.
const longValue = 8

func (r *Redactor) add(name, value string) {
	if value = strings.TrimSpace(value); value == "" {
		return
	}
	if r.values[value] == nil {
		r.values[value] = &literal{text: value, word: longestWord(value)}
	}
	r.values[value].addName(name)
	// A filter may keep only some lines of a key or a certificate.
	if lines := strings.Split(value, "\n"); len(lines) > 1 {
		for _, line := range lines {
			if len(strings.TrimSpace(line)) >= longValue {
				r.add(name, line)
			}
		}
	}
}

// Text redacts a message or some evidence.
func (r *Redactor) Text(text string) string { return r.Output("", text) }

// Output redacts what a command printed. Where the command asks for env, even a value such as "1" goes.
// Where it has a filter, which alone can cut a value, parts of values go too.
func (r *Redactor) Output(command, text string) string {
	if text == "" {
		return ""
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	text = r.withoutApplied(text)
	asksForEnv := envPath.MatchString(command)
	var spans [][]int
	for _, value := range r.values {
		if strings.Contains(text, value.word) {
			distinctive := len(value.text) >= 4 && !r.public[value.text]
			spans = append(spans, value.occurrences(text, distinctive || asksForEnv)...)
		}
	}
	if strings.Contains(command, "|") {
		spans = append(spans, r.parts(text)...)
	}
	for _, pattern := range credentials {
		for _, match := range pattern.FindAllStringSubmatchIndex(text, -1) {
			spans = append(spans, match[2:4])
		}
	}
	return mask(text, spans)
}

var envPath = regexp.MustCompile(`\.env\b|\[\W*env\W*\]|\.\.value\b|\.value\?`)

// credentials give themselves away by their shape. The first group is the secret.
var credentials = []*regexp.Regexp{
	regexp.MustCompile(`://[^/\s:@"']*:([^\s/"']+)@`),
	regexp.MustCompile(`(?i)\bbearer\s+([\w.~+/-]{8,}=*)`),
	regexp.MustCompile(`(?i)\bauthorization\W{1,6}(?:bearer|basic)\s+([\w.~+/-]+=*)`),
	regexp.MustCompile(`\b(eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)`),
}

func mask(text string, spans [][]int) string {
	slices.SortFunc(spans, func(a, b []int) int { return a[0] - b[0] })
	var b strings.Builder
	done := -1
	for _, span := range spans {
		if span[0] > done {
			b.WriteString(text[max(done, 0):span[0]] + Mask)
		}
		done = max(done, span[1])
	}
	return b.String() + text[max(done, 0):]
}

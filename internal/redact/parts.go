package redact

import (
	"encoding/base64"
	"iter"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

func inBase64(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func inURI(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }

// windows yields the bounds of every run of longValue characters.
func windows(text string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		start, count := 0, 0
		for end := 0; end < len(text); {
			_, size := utf8.DecodeRuneInString(text[end:])
			end += size
			if count++; count < longValue {
				continue
			}
			if !yield(start, end) {
				return
			}
			_, size = utf8.DecodeRuneInString(text[start:])
			start += size
		}
	}
}

// index adds the values learned since the last time to r.runs. It waits until then because few commands have a filter.
func (r *Redactor) index() {
	for value := range r.unindexed {
		if r.public[strings.TrimSpace(value)] {
			continue
		}
		forms := []string{value, inJSON(value, true), inJSON(value, false), strings.ReplaceAll(value, "'", "''"), inURI(value), inBase64(value)}
		if len(value) >= longValue {
			// Inside a longer text, base64 depends on where in a group of three bytes the value starts.
			forms = append(forms, inBase64(value[1:]), inBase64(value[2:]))
		}
		for _, form := range slices.Compact(forms) {
			for start, end := range windows(form) {
				if run := form[start:end]; !strings.Contains(run, "  ") { // any output has indentation
					r.runs[run] = true
				}
			}
		}
	}
	clear(r.unindexed)
}

// parts finds what a filter left of the values: the runs that text shares with one, unless they are ordinary words.
func (r *Redactor) parts(text string) (spans [][]int) {
	r.index()
	for start, end := range windows(text) {
		if !r.runs[text[start:end]] {
			continue
		}
		if last := len(spans) - 1; last >= 0 && start < spans[last][1] {
			spans[last][1] = end
		} else {
			spans = append(spans, []int{start, end})
		}
	}
	var kept [][]int
	done := 0
	for _, span := range spans {
		if span[1] <= done {
			continue
		}
		start, end := wholeWords(text, max(span[0], done), span[1])
		if done = end; !r.ordinary.covers(text[start:end]) {
			kept = append(kept, []int{start, end})
		}
	}
	return kept
}

// wholeWords takes the spaces and quotes off a span's ends, and widens it where it ends inside a word.
func wholeWords(text string, start, end int) (int, int) {
	const around = " \t\r\n\""
	start = end - len(strings.TrimLeft(text[start:end], around))
	end = start + len(strings.TrimRight(text[start:end], around))
	if first, _ := utf8.DecodeRuneInString(text[start:end]); isWordRune(first) {
		start = len(strings.TrimRightFunc(text[:start], isWordRune))
	}
	if last, _ := utf8.DecodeLastRuneInString(text[start:end]); isWordRune(last) {
		end = len(text) - len(strings.TrimLeftFunc(text[end:], isWordRune))
	}
	return start, end
}

// vocabulary holds, in lower case, the words that an output has whatever the env values are.
type vocabulary map[string]bool

// kubectlWords are what describe and the tables print, and the answers may not hold.
const kubectlWords = `Environment Variables from Optional Annotations Labels Controlled By Containers Container ID Image Port Ports Host
	Command Args State Last Started Finished Exit Code Restart Count Limits Requests Liveness Readiness Startup Mounts Conditions
	Volumes QoS Class Node Selectors Tolerations Events Message Namespace Priority Service Account Capacity Allocatable Allocated
	resources Addresses Endpoints Replicas Strategy Template Restarts Nominated Internal External Version none unset true false`

func wordsOf(text string) iter.Seq[string] {
	return strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !isWordRune(r) })
}

// add learns the words of text, and those of its camelCase names, which describe prints apart.
func (v vocabulary) add(text string) {
	if v[text] {
		return
	}
	v[text] = true // keys come again in every object
	var apart strings.Builder
	previous := ' '
	for _, r := range text {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			apart.WriteByte(' ')
		}
		apart.WriteRune(r)
		previous = r
	}
	for word := range wordsOf(text + " " + apart.String()) {
		v[word] = true
	}
}

func (v vocabulary) covers(text string) bool {
	for word := range wordsOf(text) {
		if !v[word] {
			return false
		}
	}
	return true
}

var identifyingKeys = []string{"image", "imageID", "apiVersion", "key", "mountPath", "uid", "ip", "address", "component"}

// learn reads an answer's keys and identifying fields. Free text, such as args and most messages, may repeat a secret.
func (v vocabulary) learn(parent, key string, node any) {
	switch node := node.(type) {
	case map[string]any:
		if message, ok := node["message"].(string); ok && (node["type"] == "PodScheduled" || node["reason"] == "FailedScheduling") {
			v.add(message)
		}
		for childKey, child := range node {
			v.add(childKey)
			v.learn(key, childKey, child)
		}
	case []any:
		for _, item := range node {
			v.learn(parent, key, item)
		}
	case string:
		hasSuffix := func(suffix string) bool { return strings.HasSuffix(key, suffix) }
		if parent == "labels" || parent == "nodeSelector" || slices.Contains(publicKeys, key) || slices.Contains(identifyingKeys, key) ||
			slices.ContainsFunc([]string{"Name", "IP", "Time", "Timestamp"}, hasSuffix) ||
			key == "cells" && (!strings.Contains(node, " ") || strings.Contains(node, " nodes are available: ")) {
			v.add(node)
		}
	}
}

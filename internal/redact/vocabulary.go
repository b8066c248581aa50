package redact

import (
	"iter"
	"slices"
	"strings"
	"unicode"
)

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

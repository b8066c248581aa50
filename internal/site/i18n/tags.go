package i18n

import "strings"

// Tag writes the name of a language's folder as a language tag: pt_BR gives pt-BR.
func Tag(lang string) string { return strings.ReplaceAll(lang, "_", "-") }

// Normal is the same for every spelling of a language: pt_BR gives pt-br.
func Normal(lang string) string { return strings.ToLower(Tag(lang)) }

// Primary is the language without its region or script: pt_BR gives pt.
func Primary(lang string) string {
	first, _, _ := strings.Cut(Normal(lang), "-")
	return first
}

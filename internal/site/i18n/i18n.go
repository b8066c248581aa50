// Package i18n holds a theme's UI strings: the files i18n/<lang>/*.yaml, each a flat mapping from a key to a text
// with {name} placeholders, or to one such text for each CLDR plural category.
package i18n

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"

	"kubepier-docs/internal/guide/source"
)

// categories are the CLDR names of plural.Form's values, in its order.
var categories = []string{"other", "zero", "one", "two", "few", "many"}

// message is one text, by plural category. A text with no plural has only plural.Other.
type message map[plural.Form]string

// Catalog is the strings of every language. Its zero value is empty.
type Catalog struct {
	languages map[string]layer
}

// IsFile reports whether a theme's file, named from the theme's folder, holds strings.
func IsFile(name string) bool {
	ok, _ := path.Match("i18n/*/*.yaml", name)
	return ok
}

// With returns the catalog with the strings of one more file, which override its own key by key.
// The file's folder is its language.
func (c Catalog) With(file string, data []byte) (Catalog, source.Problems) {
	text, err := source.Decode(file, data)
	if err != nil {
		return c, source.AsProblems(file, err)
	}
	root, problems := source.YAML(file, text, 1)
	fields := source.Fields(root)
	if root != nil && fields == nil {
		problems = append(problems, source.Errorf(file, root.Line, "write the strings as `key: text` lines"))
	}
	lang := Normal(path.Base(path.Dir(file)))
	messages := map[string]message{}
	maps.Copy(messages, c.languages[lang].messages)
	for _, field := range fields {
		if m, err := parseMessage(field); err != nil {
			problems = append(problems, source.Errorf(file, field.Line, "%s: %v", field.Key, err))
		} else {
			messages[field.Key] = m
		}
	}
	languages := map[string]layer{}
	maps.Copy(languages, c.languages)
	languages[lang] = layer{language.Make(lang), messages}
	return Catalog{languages}, problems
}

func parseMessage(field source.Field) (message, error) {
	if text, ok := field.Text(); ok {
		return message{plural.Other: text}, nil
	}
	m := message{}
	for _, form := range source.Fields(field.Value) {
		category := slices.Index(categories, form.Key)
		if category < 0 {
			return nil, fmt.Errorf("unknown plural form %q (quote a text that starts with a brace): %s", form.Key, source.Suggest(form.Key, categories))
		}
		m[plural.Form(category)], _ = form.Text()
	}
	if m[plural.Other] == "" {
		m[plural.Other] = m[plural.Many] // in Russian, "other" is for fractions alone
	}
	if m[plural.Other] == "" {
		return nil, fmt.Errorf("write a text, or plural forms that include %q", "other")
	}
	return m, nil
}

// Strings returns the strings of a language: pt-BR falls back to pt, and then to English.
func (c Catalog) Strings(lang string) Strings {
	s := Strings{make([]layer, 0, 2)}
	for tag := Normal(lang); tag != ""; tag = tag[:max(strings.LastIndexByte(tag, '-'), 0)] {
		if own, ok := c.languages[tag]; ok {
			s.layers = append(s.layers, own)
		}
	}
	s.layers = append(s.layers, layer{language.English, c.languages["en"].messages})
	return s
}

// Strings are the UI strings of one language.
type Strings struct{ layers []layer }

// layer is the strings that one language tag has of its own.
type layer struct {
	tag      language.Tag
	messages map[string]message
}

// Has reports whether there is a text for the key.
func (s Strings) Has(key string) bool {
	return slices.ContainsFunc(s.layers, func(l layer) bool { return l.messages[key] != nil })
}

// Under returns the texts whose keys start with a prefix, by the rest of their keys.
func (s Strings) Under(prefix string) map[string]string {
	texts := map[string]string{}
	for _, l := range s.layers {
		for key := range l.messages {
			if rest, ok := strings.CutPrefix(key, prefix); ok {
				texts[rest] = s.T(key)
			}
		}
	}
	return texts
}

// T returns the text of a key with its placeholders filled; the value named "count" chooses the plural form.
// A placeholder with no value stays, and an unknown key comes back as it is.
func (s Strings) T(key string, nameValuePairs ...any) string {
	for _, l := range s.layers {
		m, ok := l.messages[key]
		if !ok {
			continue
		}
		text := m[plural.Other]
		if len(nameValuePairs) < 2 {
			return text
		}
		values := make(map[string]string, 2)
		for i := 0; i+1 < len(nameValuePairs); i += 2 {
			values[fmt.Sprint(nameValuePairs[i])] = fmt.Sprint(nameValuePairs[i+1])
		}
		if count, ok := values["count"]; ok {
			text = cmp.Or(m[l.form(count)], text)
		}
		return fill(text, values)
	}
	return key
}

func (l layer) form(count string) plural.Form {
	n, err := strconv.Atoi(count)
	if err != nil {
		return plural.Other
	}
	return plural.Cardinal.MatchPlural(l.tag, max(n, -n), 0, 0, 0, 0)
}

// fill does in one pass what a strings.Replacer would, which takes far longer to make than to use once.
func fill(text string, values map[string]string) string {
	var filled strings.Builder
	for piece := range strings.SplitAfterSeq(text, "}") {
		if open := strings.LastIndexByte(piece, '{'); open >= 0 && strings.HasSuffix(piece, "}") {
			if value, ok := values[piece[open+1:len(piece)-1]]; ok {
				piece = piece[:open] + value
			}
		}
		filled.WriteString(piece)
	}
	return filled.String()
}

// Forms returns a key's texts by plural category, for a script to choose among.
func (s Strings) Forms(key string) map[string]string {
	forms := map[string]string{}
	for _, l := range s.layers {
		for form, text := range l.messages[key] {
			forms[categories[form]] = text
		}
		if len(forms) > 0 {
			break
		}
	}
	return forms
}

package site

import (
	"maps"
	"regexp"
	"slices"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"kubepier-docs/internal/guide/source"
	"kubepier-docs/internal/site/i18n"
)

var tagForm = regexp.MustCompile(`^[A-Za-z]{2,3}([-_][A-Za-z0-9]{1,8})*$`)

// IsLanguage reports whether a folder's name is a registered language tag, in any case and with - or _.
func IsLanguage(name string) bool {
	tag, err := language.Parse(name)
	return err == nil && tag != language.Und && tagForm.MatchString(name)
}

// acceptsLanguage says why not, when a folder of content/ cannot hold pages.
func (s *Site) acceptsLanguage(name string) bool {
	if !IsLanguage(name) {
		s.errorf("content/"+name, 0, "this folder holds pages, so its name must be a language tag such as en or pt-BR, "+
			"and %q is not a language: move it into one, as content/en/%[1]s/", name)
		return false
	}
	// Thousands of words of three letters, such as api, dev and sre, are also the code of some small language.
	first := i18n.Primary(name)
	_, titled := s.Config.Titles[name]
	if len(first) == 3 && display.English.Languages().Name(language.Make(first)) == "" && !titled && name != s.Config.DefaultLanguage {
		s.warnf("content/"+name, "this folder is taken for the rare language %q. If it is not a language, move it into one, "+
			"as content/en/%[1]s/; if it is, give it a title in %s, as in `title: {%[1]s: …}`", name, ConfigFile)
	}
	return true
}

func (s *Site) chooseLanguages() {
	languages := slices.Sorted(maps.Keys(s.pages))
	switch {
	case len(languages) > 0:
	case s.Config.ExtendsBuiltin && s.whole != nil:
		languages = []string{s.whole.DefaultLanguage}
	case s.Config.ExtendsBuiltin && IsLanguage(s.Config.DefaultLanguage):
		languages = []string{s.Config.DefaultLanguage}
	case s.Config.ExtendsBuiltin:
		languages = slices.Sorted(slices.Values(shipped().Languages))
	case s.whole != nil && len(s.whole.pages) > 0:
		s.warnf("content", "every page is a draft, so the published site is empty")
		languages = []string{s.whole.DefaultLanguage}
	default:
		s.errorf("content", 0, "the site has no page in a language's folder: write one, such as content/en/index.md")
		languages = []string{"en"}
	}
	s.DefaultLanguage = languages[0]
	if slices.Contains(languages, "en") {
		s.DefaultLanguage = "en"
	}
	wanted := s.Config.DefaultLanguage
	onlyDrafts := s.whole != nil && s.whole.pages[wanted] != nil
	if slices.Contains(languages, wanted) {
		s.DefaultLanguage = wanted
	} else if wanted != "" && len(s.pages) > 0 && !onlyDrafts {
		s.errorf(ConfigFile, s.Config.lines["defaultLanguage"], "content/%s/ has no page, so %q cannot be the default language: %s",
			wanted, wanted, source.Suggest(wanted, languages))
	}
	others := slices.DeleteFunc(languages, func(lang string) bool { return lang == s.DefaultLanguage })
	s.Languages = append([]string{s.DefaultLanguage}, others...)
}

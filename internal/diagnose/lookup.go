package diagnose

import (
	"fmt"

	"kubepier-docs/internal/guide/source"
)

// GuideID is the id that a name means: itself if a page has it, else that of the page of such an alert.
func GuideID(library Library, name string) string {
	if id, isAlert := library.AlertPage(name); isAlert && library.Page("", name) == nil {
		return id
	}
	return name
}

// FindGuide returns the page with an id or of an alert, or an error that suggests one.
func FindGuide(library Library, lang, name string) (Guide, error) {
	if page := library.Page(lang, GuideID(library, name)); page != nil && name != "" {
		return NewGuide(library, page, lang), nil
	}
	ids := GuideIDs(library, lang)
	if near := source.Nearest(name, library.Alerts()); near != "" {
		return Guide{}, fmt.Errorf("there is no guide or alert %q: did you mean %q?", name, near)
	}
	if len(ids) == 0 {
		return Guide{}, fmt.Errorf("there is no guide %q: no page of this site has a check", name)
	}
	return Guide{}, fmt.Errorf("there is no guide %q: %s (for an object, write KIND/NAME)", name, source.Suggest(name, ids))
}

// GuideIDs lists the ids of Guides.
func GuideIDs(library Library, lang string) []string {
	var ids []string
	for _, g := range Guides(library, lang) {
		ids = append(ids, g.ID)
	}
	return ids
}

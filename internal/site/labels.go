package site

import (
	"slices"

	"kubepier-docs/internal/guide"
)

// labelPrefix starts the keys of the theme's strings that are labels of evidence.
const labelPrefix = "label."

// shareLabels gives the theme's word to each label that a page leaves empty or omits. A page lists an empty one to
// give its column a place.
func (s *Site) shareLabels(causes []*file) {
	byLanguage, hasCauses := map[string]map[string]string{}, map[string]bool{}
	for _, f := range causes {
		hasCauses[guideOf(f.name)] = true
	}
	for _, id := range s.ids {
		versions := s.Versions(id)
		for _, lang := range s.Languages {
			page := s.pages[lang][id]
			if page == nil || !hasCauses[id] && !page.Inherited && len(page.Labels)+len(versions[0].Labels) == 0 {
				continue
			}
			if byLanguage[page.Lang] == nil {
				byLanguage[page.Lang] = s.Strings(page.Lang).Under(labelPrefix)
			}
			// The parsed page belongs to its file, which outlives a change of the theme or of the source.
			worded := *page
			worded.Labels, worded.ThemeLabels = withSharedLabels(page.Labels, versions[0].Labels), byLanguage[page.Lang]
			for i, label := range worded.Labels {
				if isShared(label) {
					worded.Labels[i].Text = worded.ThemeLabels[label.Key]
				}
			}
			s.pages[lang][id] = &worded
		}
	}
}

func isShared(label guide.Label) bool { return label.Text == "" }

// withSharedLabels adds to a translation's labels the shared ones of its source, each after the one that it follows there.
func withSharedLabels(own, ofSource []guide.Label) []guide.Label {
	labels, next := slices.Clone(own), 0
	for _, label := range ofSource {
		if i := slices.IndexFunc(labels, func(l guide.Label) bool { return l.Key == label.Key }); i >= 0 {
			next = i + 1
		} else if isShared(label) {
			labels = slices.Insert(labels, next, label)
			next++
		}
	}
	return labels
}

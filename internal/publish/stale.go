package publish

import (
	"slices"

	"kubepier-docs/internal/render"
	"kubepier-docs/internal/site"
)

// markStale leads the reader of a stale translation to its source.
func (p *Publisher) markStale(v *render.View) {
	if t, ok := p.Site.Translation(v.Lang, v.ID); ok && t.Status == site.Stale {
		v.Newer = &v.Languages[slices.Index(p.Site.Languages, t.Original.Lang)]
	}
}

package publish

import (
	"maps"

	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/guide/markdown"
	"kubepier-docs/internal/site/parallel"
	"kubepier-docs/internal/site/search"
	"kubepier-docs/internal/web/render"
)

func (p *Publisher) index(index *search.Index, lang string, page *guide.Page, document *markdown.Document) {
	indexed := search.PageOf(p.Site, page, document)
	indexed.Address, indexed.Takes = p.URL(lang, page.ID), render.Takes(page)
	index.Add(indexed)
}

func (p *Publisher) searchFiles(lang string) map[string][]byte {
	var index search.Index
	parallel.All(p.Site.Pages(lang), func(page *guide.Page) { p.index(&index, lang, page, page.Document()) })
	return maps.Collect(index.Files())
}

package publish

import (
	"encoding/xml"
	"fmt"
	"html"
	"iter"
	"slices"
	"strings"

	"kubepier-docs/internal/site"
	"kubepier-docs/internal/site/i18n"
)

const (
	// The protocol's limits for one file.
	maxSitemapURLs  = 50_000
	maxSitemapBytes = 50_000_000

	sitemapSchema = `xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"`
	urlsetStart   = xml.Header + `<urlset ` + sitemapSchema + ` xmlns:xhtml="http://www.w3.org/1999/xhtml">` + "\n"
	urlsetEnd     = "</urlset>\n"
)

// sitemapFiles returns the sitemap by file name: one file, or past the limits an index of several. There is none
// when the site brings its own, or has no host, which the protocol requires. They have no dates, so the same site gives the same bytes.
func (p *Publisher) sitemapFiles(maxURLs, maxBytes int) map[string][]byte {
	if route, _ := p.Site.Route(site.SitemapFile); route.Kind != site.SitemapRoute || p.options.BaseURL.Origin == "" {
		return nil
	}
	var parts [][]byte
	part, urls := []byte(urlsetStart), 0
	for url := range p.sitemapURLs() {
		if urls == maxURLs || len(part)+len(url)+len(urlsetEnd) > maxBytes {
			parts, part, urls = append(parts, append(part, urlsetEnd...)), []byte(urlsetStart), 0
		}
		part, urls = append(part, url...), urls+1
	}
	if parts = append(parts, append(part, urlsetEnd...)); len(parts) == 1 {
		return map[string][]byte{site.SitemapFile: parts[0]}
	}
	// The parts lie at the root too, since a sitemap may list only what is under its own folder.
	files, index := map[string][]byte{}, []byte(xml.Header+"<sitemapindex "+sitemapSchema+">\n")
	for number := 1; len(parts) > 0; number++ {
		name := fmt.Sprintf("sitemap-%d.xml", number)
		if _, taken := p.Site.Route(name); !taken {
			files[name], parts = parts[0], parts[1:]
			index = fmt.Appendf(index, "<sitemap><loc>%s</loc></sitemap>\n", p.sitemapAddress("/"+name))
		}
	}
	files[site.SitemapFile] = append(index, "</sitemapindex>\n"...)
	return files
}

// sitemapURLs yields an element for each real translation of each page.
func (p *Publisher) sitemapURLs() iter.Seq[string] {
	return func(yield func(string) bool) {
		published := p.Site.Published()
		for _, id := range published.IDs() {
			languages := slices.DeleteFunc(slices.Clone(published.Languages), func(lang string) bool { return published.Page(lang, id).Lang != lang })
			if len(languages) == 0 { // an inherited page, in a language that the site lacks
				languages = []string{published.DefaultLanguage}
			}
			var alternates strings.Builder
			for _, lang := range languages {
				if len(languages) > 1 {
					fmt.Fprintf(&alternates, `<xhtml:link rel="alternate" hreflang="%s" href="%s"/>`, i18n.Tag(lang), p.sitemapAddress(site.PagePath(lang, id)))
				}
			}
			for _, lang := range languages {
				if !yield("<url><loc>" + p.sitemapAddress(site.PagePath(lang, id)) + "</loc>" + alternates.String() + "</url>\n") {
					return
				}
			}
		}
	}
}

func (p *Publisher) sitemapAddress(sitePath string) string {
	return html.EscapeString(p.options.BaseURL.Absolute(sitePath))
}

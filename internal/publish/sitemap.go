package publish

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"html"

	"kubepier-docs/internal/site"
)

// sitemap lists each page once per real translation. It has no dates, so the same site gives the same bytes.
func (p *Publisher) sitemap() []byte {
	out := bytes.NewBufferString(xml.Header)
	out.WriteString(`<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:xhtml="http://www.w3.org/1999/xhtml">` + "\n")
	for _, id := range p.Site.IDs() {
		address := func(lang string) string {
			return html.EscapeString(p.options.BaseURL.Absolute(site.PagePath(lang, id)))
		}
		versions, alternates := p.Site.Versions(id), ""
		for _, page := range versions {
			if len(versions) > 1 {
				alternates += fmt.Sprintf(`<xhtml:link rel="alternate" hreflang="%s" href="%s"/>`, tagOf(page.Lang), address(page.Lang))
			}
		}
		for _, page := range versions {
			fmt.Fprintf(out, "<url><loc>%s</loc>%s</url>\n", address(page.Lang), alternates)
		}
	}
	out.WriteString("</urlset>\n")
	return out.Bytes()
}

package publish

import (
	"cmp"
	"slices"

	"kubepier-docs/internal/render"
	"kubepier-docs/internal/site"
)

// The sidebar is in every page, so it must not grow with the site.
const (
	// A site with at most this many pages shows them all; a larger one opens only the current page's folders.
	maxPagesAllOpen = 40
	// A folder shows at most this many of its entries, around the current one, and links to the rest.
	maxSiblings = 60
)

func (p *Publisher) navigate(v *render.View, entry *site.Entry) {
	v.Sidebar = p.sidebar(v.Lang, entry)
	for folder := entry.Parent; folder != nil && folder.Parent != nil; folder = folder.Parent {
		v.Trail = slices.Insert(v.Trail, 0, p.item(v.Lang, folder))
	}
	if entry.Page == nil || len(entry.Children) > maxSiblings {
		for _, child := range entry.Children {
			item := p.item(v.Lang, child)
			if child.Page != nil {
				item.Description = child.Page.Description
			}
			v.Children = append(v.Children, item)
		}
	}
	if entry.Previous != nil {
		v.Previous = new(p.item(v.Lang, entry.Previous))
	}
	if entry.Next != nil {
		v.Next = new(p.item(v.Lang, entry.Next))
	}
}

func (p *Publisher) item(lang string, entry *site.Entry) render.NavItem {
	item := render.NavItem{Title: entry.Label, URL: p.options.BaseURL.Prefix + entry.Link, Folder: len(entry.Children) > 0 && entry.Parent != nil}
	if item.Title == "" {
		item.Title = p.renderer.Strings(lang).T("nav.home")
	} else if entry.Page != nil && entry.Page.Lang != lang {
		item.Tag = tagOf(entry.Page.Lang)
	}
	return item
}

func (p *Publisher) sidebar(lang string, current *site.Entry) []render.NavItem {
	root := p.Site.Entry(lang, "")
	toward := map[*site.Entry]*site.Entry{} // from each open folder, the next step to the current page
	for step := current; step != nil && step.Parent != nil; step = step.Parent {
		toward[step.Parent] = step
	}
	var list func(folder *site.Entry) []render.NavItem
	list = func(folder *site.Entry) []render.NavItem {
		middle := cmp.Or(toward[folder], &site.Entry{}).Index
		start := max(0, min(middle-maxSiblings/2, len(folder.Children)-maxSiblings))
		shown := folder.Children[start:min(start+maxSiblings, len(folder.Children))]
		items := make([]render.NavItem, 0, len(shown)+1)
		for _, entry := range shown {
			item := p.item(lang, entry)
			item.Current = entry == current
			if item.Folder && (item.Current || toward[entry] != nil || len(p.Site.IDs()) <= maxPagesAllOpen) {
				item.Children = list(entry)
			}
			items = append(items, item)
		}
		if len(shown) < len(folder.Children) {
			all := p.renderer.Strings(lang).T("nav.all", "count", len(folder.Children))
			items = append(items, render.NavItem{Title: all + "…", URL: p.URL(lang, folder.ID)})
		}
		return items
	}
	home := p.item(lang, root)
	home.Current = current == root
	return append([]render.NavItem{home}, list(root)...)
}

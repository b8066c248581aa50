package publish

import (
	"cmp"
	"slices"

	"kubepier-docs/internal/site"
	"kubepier-docs/internal/site/i18n"
	"kubepier-docs/internal/web/render"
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
	item := render.NavItem{Title: entry.Label, URL: p.URL(lang, entry.ID), Folder: len(entry.Children) > 0 && entry.Parent != nil}
	if item.Title == "" {
		item.Title = p.renderer.Strings(lang).T("nav.home")
	} else if entry.Page != nil && entry.Page.Lang != lang {
		item.Tag = i18n.Tag(entry.Page.Lang)
	}
	if entry.Page != nil {
		item.Group, item.Takes = entry.Page.SidebarGroup, render.Takes(entry.Page)
	}
	if p.Site.IsDraft(entry.Page) {
		item.Mark = p.renderer.Strings(lang).T("page.draft")
	}
	return item
}

// closedItems returns the links to a folder's entries, which the sidebars of many pages share.
func (p *Publisher) closedItems(lang string, folder *site.Entry) render.NavList {
	if items, ok := p.closed.Load(folder); ok {
		return items.(render.NavList)
	}
	items := make(render.NavList, len(folder.Children))
	for i, entry := range folder.Children {
		items[i] = p.item(lang, entry).Prepared()
	}
	p.closed.Store(folder, items)
	return items
}

func (p *Publisher) sidebar(lang string, current *site.Entry) render.NavList {
	root := p.Site.Entry(lang, "")
	toward := map[*site.Entry]*site.Entry{} // from each open folder, the next step to the current page
	for step := current; step != nil && step.Parent != nil; step = step.Parent {
		toward[step.Parent] = step
	}
	var list func(items render.NavList, folder *site.Entry) render.NavList
	list = func(items render.NavList, folder *site.Entry) render.NavList {
		next, count := toward[folder], len(folder.Children)
		start := max(0, min(cmp.Or(next, &site.Entry{}).Index-maxSiblings/2, count-maxSiblings))
		end := min(start+maxSiblings, count)
		items = append(slices.Grow(items, end-start+1), p.closedItems(lang, folder)[start:end]...)
		shown := items[len(items)-(end-start):]
		for i, entry := range folder.Children[start:end] {
			if entry != next && len(p.Site.IDs()) > maxPagesAllOpen {
				continue
			}
			own := *shown[i]
			own.Current, shown[i] = entry == current, &own
			if own.Folder {
				own.Children = list(nil, entry)
			}
		}
		if len(shown) < count {
			all := p.renderer.Strings(lang).T("nav.all", "count", count)
			items = append(items, &render.NavItem{Title: all + "…", URL: p.URL(lang, folder.ID)})
		}
		return items
	}
	home := p.item(lang, root)
	home.Current = current == root
	return list(render.NavList{&home}, root)
}

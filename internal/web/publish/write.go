package publish

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"strings"

	"kubepier-docs/internal/site"
	"kubepier-docs/internal/site/parallel"
	"kubepier-docs/internal/site/search"
)

// Write puts the whole site in a folder, and returns how many files that is. The folder changes only once every
// file is made. Of what it held, only the files of an earlier Write are replaced or removed.
func (p *Publisher) Write(ctx context.Context, dir string) (int, error) {
	if err := p.Problems.Err(); err != nil {
		return 0, err
	}
	if err := checkApart(dir, p.Site); err != nil {
		return 0, err
	}
	out, err := openOutput(dir)
	if err != nil {
		return 0, fmt.Errorf("cannot write to %s: %w", dir, err)
	}
	defer out.close()
	if err := p.stage(ctx, out); err != nil {
		return 0, err
	}
	files := len(out.staged)
	return files, out.commit()
}

func (p *Publisher) stage(ctx context.Context, out *output) error {
	indexes := map[string]*search.Index{}
	for _, lang := range p.Site.Languages {
		indexes[lang] = new(search.Index)
	}
	err := parallel.Each(ctx, byPage(p.Site.OutputNames()), func(names []string) error {
		for _, name := range names {
			if err := p.stageRoute(out, name, indexes); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	err = parallel.Each(ctx, p.Site.Languages, func(lang string) error {
		return out.stageAll(site.SearchFolder+"/"+lang+"/", indexes[lang].Files())
	})
	if err != nil {
		return err
	}
	err = parallel.Each(ctx, p.themeAssetNames(), func(name string) error {
		data, err := p.themeAsset(name)
		if err != nil {
			return err
		}
		return out.stage(site.ThemeFolder+"/"+name, bytes.NewReader(data))
	})
	// Without this file, GitHub Pages leaves out the folders that start with an underscore.
	return cmp.Or(err, out.stage(".nojekyll", strings.NewReader("")))
}

// byPage groups the names that differ only in their language. Translations repeat their source's code, which is
// highlighted once if they are made one after another.
func byPage(names []string) (groups [][]string) {
	places := map[string]int{}
	for _, name := range names {
		withinLanguage := name[strings.IndexByte(name, '/')+1:]
		place, ok := places[withinLanguage]
		if !ok {
			place, places[withinLanguage], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[place] = append(groups[place], name)
	}
	return groups
}

func (p *Publisher) stageRoute(out *output, name string, indexes map[string]*search.Index) error {
	route, _ := p.Site.Route(name)
	switch route.Kind {
	case site.AssetRoute:
		return p.copyAsset(out, name, route.File)
	case site.SitemapRoute:
		return out.stageAll("", maps.All(p.sitemaps()))
	}
	data, err := p.make(route, indexes[route.Lang])
	if err != nil {
		return err
	}
	return out.stage(name, bytes.NewReader(data))
}

func (p *Publisher) copyAsset(out *output, name, from string) error {
	file, err := p.Site.Source.FS.Open(from)
	if err != nil {
		return err
	}
	defer file.Close()
	return out.stage(name, file)
}

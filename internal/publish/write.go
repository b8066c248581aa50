package publish

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"kubepier-docs/internal/search"
	"kubepier-docs/internal/site"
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
		indexes[lang] = search.NewIndex()
	}
	// A page's translations follow each other, while their code is still remembered.
	names := p.Site.OutputNames()
	withinLanguage := func(name string) string { return name[strings.IndexByte(name, '/')+1:] }
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(withinLanguage(a), withinLanguage(b)) })
	err := each(ctx, names, func(name string) error {
		route, _ := p.Site.Route(name)
		if route.Kind == site.AssetRoute {
			return p.copyAsset(out, name, route.File)
		}
		data, err := p.make(route, indexes[route.Lang])
		if err != nil {
			return err
		}
		return out.stage(name, bytes.NewReader(data))
	})
	if err != nil {
		return err
	}
	err = each(ctx, p.Site.Languages, func(lang string) error {
		for name, data := range indexes[lang].Files() {
			if err := out.stage(site.SearchFolder+"/"+lang+"/"+name, bytes.NewReader(data)); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	err = each(ctx, p.themeAssetNames(), func(name string) error {
		data, err := p.themeAsset(name)
		if err != nil {
			return err
		}
		return out.stage(site.ThemeFolder+"/"+name, bytes.NewReader(data))
	})
	// Without this file, GitHub Pages leaves out the folders that start with an underscore.
	return cmp.Or(err, out.stage(".nojekyll", strings.NewReader("")))
}

// each works on all cores, and stops at the first error.
func each(ctx context.Context, names []string, do func(string) error) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0) + 1)
	for _, name := range names {
		if running.Err() == nil {
			group.Go(func() error { return do(name) })
		}
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

func (p *Publisher) copyAsset(out *output, name, from string) error {
	file, err := p.Site.Source.FS.Open(from)
	if err != nil {
		return err
	}
	defer file.Close()
	return out.stage(name, file)
}

// checkApart refuses an output folder that holds the source, or lies where the source is read from.
func checkApart(dir string, s *site.Site) error {
	sourceDir := s.Source.Dir
	if sourceDir == "" {
		return nil
	}
	out := realPath(dir)
	if isWithin(realPath(sourceDir), out) {
		return fmt.Errorf("--out %s holds the site's source, which a build could overwrite: choose a folder of its own, such as public", dir)
	}
	for _, folder := range []string{"content", "checks", "themes"} {
		if isWithin(out, realPath(filepath.Join(sourceDir, folder))) {
			return fmt.Errorf("--out %s is inside the site's %s folder, which a build could overwrite: choose another, such as public", dir, folder)
		}
	}
	for _, link := range s.SymbolicLinks() {
		if target := realPath(filepath.Join(sourceDir, link)); isWithin(target, out) || isWithin(out, target) {
			return fmt.Errorf("--out %s overlaps what the site reads through the link %s, which a build could overwrite: choose another folder", dir, link)
		}
	}
	return nil
}

// realPath follows the links in as much of a path as exists.
func realPath(name string) string {
	name, _ = filepath.Abs(name)
	resolved, err := filepath.EvalSymlinks(name)
	if parent := filepath.Dir(name); errors.Is(err, fs.ErrNotExist) && parent != name {
		return filepath.Join(realPath(parent), filepath.Base(name))
	}
	return cmp.Or(resolved, name)
}

// isWithin compares the folders themselves where they exist, since a file system may ignore case.
func isWithin(name, folder string) bool {
	wanted, err := os.Stat(folder)
	for ; name != folder; name = filepath.Dir(name) {
		if info, statErr := os.Stat(name); err == nil && statErr == nil && os.SameFile(info, wanted) {
			return true
		}
		if filepath.Dir(name) == name {
			return false
		}
	}
	return true
}

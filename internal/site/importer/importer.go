// Package importer makes a site of a manual that was written for another generator, or for none. It reads the manual
// and returns the new site's files: it writes nothing.
//
// A manual's layout says where its pages are and what addresses they had. Then each page goes through dialect, has its
// links rewritten, and goes through commands. What cannot be carried over is kept as text, with a note.
package importer

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"testing/fstest"

	"kubepier-docs/internal/guide/source"
	"kubepier-docs/internal/site"
	"kubepier-docs/internal/site/parallel"
	"kubepier-docs/internal/site/scaffold"
)

// Result is a new site, and the account of how it came about.
type Result struct {
	Generator Generator
	Files     []scaffold.File
	Languages []string // the default one first

	Pages, Assets, Checks, Fixes, Alerts, Addresses int
	Kept                                            int // commands that stay as code, each with a note

	// Notes are what a person should look at in the new site, and LeftOut the files of the source that are not in it.
	Notes, BrokenLinks, LeftOut source.Problems
}

// importer is the state of one Import.
type importer struct {
	*manual
	Result
	pages    []*page          // those of the default language first
	byFile   map[string]*page // by its name in the source
	byID     map[string]*page // by language and id, as es/topics/nodes
	byOldURL map[string]*page // by its old address, as urlKey spells it

	assets     map[string]string // each one's new name, by its name in the source
	assetNames map[string]bool   // the new ones, in lower case
}

// Import reads a manual. The language is that of the pages for which nothing says it, or "".
func Import(fsys fs.FS, language string) (*Result, error) {
	m, err := readManual(fsys, language)
	if err != nil {
		return nil, err
	}
	im := &importer{manual: m, Result: Result{Generator: m.generator, LeftOut: m.problems}, assets: map[string]string{}, assetNames: map[string]bool{}}
	im.readPages()
	if len(im.pages) == 0 {
		return nil, errors.Join(errors.New("it holds no page in Markdown: name the folder of the manual, or of its generator's configuration"), im.unread())
	}
	im.placePages()
	im.order()
	im.assignAddresses()
	im.findAlerts()
	parallel.All(im.pages, im.convertMarkup)
	for _, p := range im.pages {
		im.rewriteLinks(p)
	}
	// A translation takes its ids from its source, so that goes first.
	for _, translations := range []bool{false, true} {
		parallel.All(slices.DeleteFunc(slices.Clone(im.pages), func(p *page) bool { return (p.original != nil) != translations }), im.finish)
	}
	im.gather()
	im.verify()
	return &im.Result, nil
}

func (im *importer) unread() error {
	if len(im.LeftOut) == 0 {
		return nil
	}
	return im.LeftOut
}

// gather lists the new site's files.
func (im *importer) gather() {
	included := map[string]bool{}
	for _, p := range im.pages {
		im.Files = append(im.Files, scaffold.File{Name: p.newFile(), Text: p.written})
		im.Notes = append(im.Notes, p.notes...)
		im.Checks, im.Fixes, im.Kept = im.Checks+p.guide.Checks, im.Fixes+p.guide.Fixes, im.Kept+p.guide.Kept
		if p.file != "" {
			im.Pages++
		}
		maps.Copy(included, p.included)
	}
	for _, name := range im.fragments {
		if !included[name] {
			im.leaveOut(name, "it is no page of its own, and no page includes it")
		}
	}
	for _, name := range slices.Sorted(maps.Keys(im.assets)) {
		if data, err := fs.ReadFile(im.fsys, name); err != nil {
			im.leaveOut(name, "it cannot be read: %v", source.WithoutPath(err))
		} else {
			im.Files = append(im.Files, scaffold.File{Name: im.assets[name], Text: string(data)})
			im.Assets++
		}
	}
	if im.generator != Kubepier || !exists(im.fsys, site.ConfigFile) {
		im.Files = append(im.Files, scaffold.Config(im.config()))
	}
	im.Files = append(im.Files, scaffold.Housekeeping()...)
}

func (im *importer) leaveOut(name, format string, args ...any) {
	im.LeftOut = append(im.LeftOut, source.Warningf(name, 0, "left out: "+format, args...))
}

// verify loads the new site as a build would. An asset or an alias that would stop the build is left out.
func (im *importer) verify() {
	load := func() *site.Site {
		files := fstest.MapFS{}
		for _, file := range im.Files {
			files[file.Name] = &fstest.MapFile{Data: []byte(file.Text)}
		}
		return site.Load(site.Source{FS: files})
	}
	loaded := load()
	for _, problem := range loaded.Problems.Errors() {
		im.dropAlias(problem)
		for name, copied := range im.assets {
			if copied == problem.File && im.generator != Kubepier {
				im.leaveOut(name, "%s", problem.Message)
				im.Files = slices.DeleteFunc(im.Files, func(file scaffold.File) bool { return file.Name == copied })
				im.Assets--
			}
		}
	}
	if loaded.Problems.Err() != nil {
		loaded = load()
	}
	im.Notes = append(im.Notes, loaded.Problems...)
	for _, p := range im.pages {
		if made := loaded.Page(p.lang, p.id); made != nil && made.File == p.newFile() {
			im.Notes = append(im.Notes, leftovers(made, "it could not be converted: rewrite it")...)
		}
	}
	im.Notes, im.BrokenLinks, im.LeftOut = im.Notes.Sorted(), loaded.LinkProblems(), im.LeftOut.Sorted()
}

func (im *importer) config() string {
	text := "title: " + scalar(cmp.Or(im.title, "Runbooks")) + "\ndefaultLanguage: " + scalar(im.Languages[0]) + "\nextends: builtin\n"
	if base, err := site.ParseBaseURL(im.baseURL); err == nil && base != (site.BaseURL{}) {
		return text + "baseURL: " + scalar(base.Absolute("/")) + "\n"
	}
	return text + "# baseURL: https://example.com/runbooks/\n"
}

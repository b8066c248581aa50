package publish

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"kubepier-docs/internal/guide/source"
	"kubepier-docs/internal/site"
	"kubepier-docs/internal/web/render"
)

func (p *Publisher) useTheme(theme *site.Theme) source.Problems {
	var templates []render.TemplateFile
	var problems source.Problems
	for _, file := range themeFiles(theme, "templates/*.html") {
		text, err := source.Decode(file.Name, file.Data)
		templates = append(templates, render.TemplateFile{Name: file.Name, Text: text, Own: file.Own})
		problems = append(problems, source.AsProblems(file.Name, err)...)
	}
	renderer, mistakes := render.New(templates, theme.Catalog, p.options.Live)
	renderer.Snapshot = p.options.Snapshot
	p.theme, p.renderer = theme, renderer
	return append(problems, mistakes...)
}

// themeFiles lists the files that match, the built-in ones first so that the site's own override them.
func themeFiles(theme *site.Theme, pattern string) []site.ThemeFile {
	var builtin, added []site.ThemeFile
	for _, name := range slices.Sorted(maps.Keys(theme.Files)) {
		if ok, _ := path.Match(pattern, name); !ok {
			continue
		}
		if _, ok := site.BuiltinTheme().Files[name]; ok {
			builtin = append(builtin, theme.Files[name])
		} else {
			added = append(added, theme.Files[name])
		}
	}
	return append(builtin, added...)
}

const (
	assetsFolder = "assets/"
	styleSheet   = "site.css"
)

func (p *Publisher) themeAsset(name string) ([]byte, error) {
	if file, ok := p.theme.Files[assetsFolder+name]; ok && p.publishes(name) {
		return render.MinifyAsset(name, file.Data), nil
	}
	if name != styleSheet {
		return nil, fs.ErrNotExist
	}
	var bundle []byte
	for _, file := range themeFiles(p.theme, "styles/*.css") {
		text, err := source.Decode(file.Name, file.Data)
		if err != nil {
			return nil, err
		}
		bundle = append(bundle, text+"\n"...)
	}
	return render.MinifyAsset(name, bundle), nil
}

// publishes leaves out the assets of the modes that are off.
func (p *Publisher) publishes(asset string) bool {
	switch asset[:strings.IndexAny(asset+".", "./")] {
	case "live":
		return p.options.Live
	case "preview":
		return p.options.Preview != ""
	}
	return true
}

func (p *Publisher) themeAssetNames() []string {
	names := []string{styleSheet}
	for name := range p.theme.Files {
		if asset, ok := strings.CutPrefix(name, assetsFolder); ok && asset != styleSheet && p.publishes(asset) {
			names = append(names, asset)
		}
	}
	return names
}

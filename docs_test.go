package kubepierdocs_test

import (
	"io/fs"
	"net/url"
	"os"
	"path"
	"slices"
	"testing"

	"github.com/yuin/goldmark/ast"

	"kubepier-docs/internal/guide/markdown"
)

func TestEveryLinkInTheManualLeadsSomewhereAndEveryPageIsInTheIndex(t *testing.T) {
	const index = "docs/README.md"
	repo, names := os.DirFS("."), []string{"README.md", "CHANGELOG.md"}
	err := fs.WalkDir(repo, "docs", func(name string, _ fs.DirEntry, err error) error {
		if path.Ext(name) == ".md" {
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	pages, anchors := map[string]*markdown.Document{}, map[string][]string{}
	for _, name := range names {
		text, err := fs.ReadFile(repo, name)
		if err != nil {
			t.Fatal(err)
		}
		pages[name] = markdown.Parse(string(text), 1)
		for _, heading := range pages[name].Headings() {
			anchors[name] = append(anchors[name], markdown.HeadingID(heading))
		}
	}

	indexed := map[string]bool{"README.md": true, index: true}
	for _, name := range names {
		markdown.Walk(pages[name].Root, func(node ast.Node) {
			destination, isLink := markdown.Destination(node)
			link, err := url.Parse(destination)
			if !isLink || err == nil && link.IsAbs() {
				return
			}
			if err != nil {
				t.Errorf("%s:%d: %v", name, pages[name].Line(node), err)
				return
			}
			target := name
			if link.Path != "" {
				target = path.Join(path.Dir(name), link.Path)
			}
			if _, err := fs.Stat(repo, target); err != nil || link.Fragment != "" && !slices.Contains(anchors[target], link.Fragment) {
				t.Errorf("%s:%d: %s leads nowhere", name, pages[name].Line(node), destination)
			}
			indexed[target] = indexed[target] || name == index
		})
	}
	for _, name := range names {
		if !indexed[name] {
			t.Errorf("%s does not list %s", index, name)
		}
	}
}

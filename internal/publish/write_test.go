package publish_test

import (
	"bytes"
	"compress/gzip"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
	"golang.org/x/net/html"

	"kubepier-docs/internal/markdown"
	"kubepier-docs/internal/publish"
	"kubepier-docs/internal/site"
	"kubepier-docs/internal/sitetest"
)

func write(t testing.TB, from site.Source, baseURL, out string) error {
	t.Helper()
	base, err := site.ParseBaseURL(baseURL)
	sitetest.Must(t, err)
	_, err = publish.New(site.Load(from), publish.Options{BaseURL: base}).Write(t.Context(), out)
	return err
}

func build(t *testing.T, from site.Source, baseURL string) map[string]string {
	t.Helper()
	out := t.TempDir()
	sitetest.Must(t, write(t, from, baseURL, out))
	return sitetest.Files(t, os.DirFS(out))
}

func elements(t *testing.T, page string) []*html.Node {
	t.Helper()
	root, err := html.Parse(strings.NewReader(page))
	sitetest.Must(t, err)
	return slices.DeleteFunc(slices.Collect(root.Descendants()), func(n *html.Node) bool { return n.Type != html.ElementNode })
}

// deadLinks follows every address of every page as a browser would, on a host that serves the files under prefix.
func deadLinks(t *testing.T, files map[string]string, prefix string) (dead []string) {
	ids, links := map[string]bool{}, map[string][]string{}
	for name, page := range files {
		if !strings.HasSuffix(name, ".html") {
			continue
		}
		for _, element := range elements(t, page) {
			for _, attribute := range element.Attr {
				switch attribute.Key {
				case "id", "name":
					ids[name+"#"+attribute.Val] = true
				case "href", "src", "data-to":
					links[name] = append(links[name], attribute.Val)
				case "data-search":
					links[name] = append(links[name], attribute.Val+"index.json")
				}
			}
		}
	}
	for name, addresses := range links {
		for _, address := range addresses {
			u, err := (&url.URL{Scheme: "https", Host: "site.example", Path: prefix + name}).Parse(address)
			if err != nil || u.Host != "site.example" {
				continue
			}
			rest, inside := strings.CutPrefix(u.Path, prefix)
			target := site.OutputName("/" + rest)
			if _, exists := files[target]; !inside || !exists || u.Fragment != "" && !ids[target+"#"+u.Fragment] {
				dead = append(dead, name+": "+address)
			}
		}
	}
	return dead
}

func TestEveryAddressWorksUnderASubPath(t *testing.T) {
	from := sitetest.Folder(t, `
-- content/pt/a b/nó #1.md --
---
aliases: [/velho]
---
## Свой узел
## Outro
[a](/index.md) [b](#свой-узел) ![c](../x.png) <a href="../x.png">d</a> ![e](/logo.svg)
-- content/pt/index.md --
[a](<a b/nó %231.md#outro>)
-- content/pt/x.png --
-- content/logo.svg --
-- content/ru/index.md --
`)
	files := build(t, from, "https://site.example/docs")
	if dead := deadLinks(t, files, "/docs/"); len(dead) > 0 {
		t.Errorf("dead links: %q", dead)
	}
	if !maps.Equal(files, build(t, from, "https://site.example/docs/")) {
		t.Error("the last slash of the base URL changes the site")
	}
}

func TestTheShippedSite(t *testing.T) {
	files := build(t, site.Builtin(), "https://site.example/")
	if dead := deadLinks(t, files, "/"); len(dead) > 0 {
		t.Errorf("dead links: %q", dead)
	}
	if !maps.Equal(files, build(t, site.Builtin(), "https://site.example/")) {
		t.Error("two builds differ")
	}
	compressed := func(text string) int {
		var out bytes.Buffer
		zipper := gzip.NewWriter(&out)
		_, _ = zipper.Write([]byte(text))
		zipper.Close()
		return out.Len()
	}
	theme, largest := 0, 0
	for name, text := range files {
		switch {
		case strings.HasPrefix(name, "_theme/live"), strings.HasPrefix(name, "_theme/preview"):
			t.Errorf("%s is published", name)
		case strings.HasPrefix(name, "_theme/"):
			theme += compressed(text)
		case strings.HasSuffix(name, ".html"):
			largest = max(largest, compressed(text))
		}
	}
	t.Logf("compressed: the largest page %d bytes, all of the theme %d", largest, theme)
	if largest+theme >= 100_000 {
		t.Error("a page with its styles and scripts is not under 100 KB")
	}
}

func TestARealManualBuildsUnchanged(t *testing.T) {
	from := sitetest.Manual(t)
	files, loaded := build(t, from, "https://site.example/docs/"), site.Load(from)
	for name := range sitetest.Files(t, from.FS) {
		lang, id, isPage := strings.Cut(strings.TrimSuffix(strings.TrimPrefix(name, "content/"), ".md"), "/")
		if !isPage {
			continue
		}
		published := map[string]bool{}
		for _, element := range elements(t, files[lang+"/"+id+"/index.html"]) {
			if element.Data == "code" {
				published[textOf(element)] = true
			}
		}
		for _, code := range codeOf([]byte(loaded.Page(lang, id).Body)) {
			if !published[code] {
				t.Errorf("%s lost the code %q", name, code)
			}
		}
	}
	// The manual links to pages and pictures that were left out of it: exactly those must be reported.
	dead := slices.DeleteFunc(deadLinks(t, files, "/docs/"), func(link string) bool {
		lang, rest, _ := strings.Cut(link, "/")
		id, _, _ := strings.Cut(rest, "/index.html")
		return loaded.Page(lang, id).Lang != lang
	})
	if reported := loaded.LinkProblems(); len(dead) != len(reported) {
		t.Errorf("dead links:\n%s\nreported:\n%v", strings.Join(dead, "\n"), reported)
	}
}

func textOf(element *html.Node) string {
	var all strings.Builder
	for node := range element.Descendants() {
		if node.Type == html.TextNode {
			all.WriteString(node.Data)
		}
	}
	return all.String()
}

// codeOf lists the blocks and spans of code that goldmark alone finds.
func codeOf(source []byte) (code []string) {
	markdown.Walk(goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source)), func(node ast.Node) {
		switch node.Kind() {
		case ast.KindFencedCodeBlock, ast.KindCodeBlock:
			code = append(code, strings.TrimSuffix(string(node.Lines().Value(source)), "\n"))
		case ast.KindCodeSpan:
			span := ""
			for child := node.FirstChild(); child != nil; child = child.NextSibling() {
				span += string(child.(*ast.Text).Segment.Value(source))
			}
			code = append(code, strings.ReplaceAll(span, "\n", " "))
		}
	})
	return code
}

func TestABuildRemovesOnlyItsOwnStaleFiles(t *testing.T) {
	from := sitetest.Folder(t, "-- content/en/a.md --\n-- content/en/old/b.md --\n-- content/en/kept/c.md --\n-- content/en/x --\n")
	out := sitetest.Folder(t, "-- CNAME --\n-- en/kept/mine.txt --\n")
	sitetest.Must(t, write(t, from, "", out.Dir))
	for _, name := range []string{"old", "kept", "x", "a.md"} {
		sitetest.Must(t, from.Root.RemoveAll("content/en/"+name))
	}
	sitetest.Write(t, from, "content/en/x.md", "A folder where a file was.")
	sitetest.Write(t, from, "content/en/a", "A file where a folder was.")
	sitetest.Must(t, write(t, from, "", out.Dir))

	want := build(t, from, "")
	want["CNAME"], want["en/kept/mine.txt"] = "", ""
	if got := sitetest.Files(t, out.FS); !maps.Equal(got, want) {
		t.Errorf("got %q\nwant %q", slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want)))
	}
	if _, err := fs.Stat(out.FS, "en/old"); err == nil {
		t.Error("an emptied folder stays")
	}
}

func TestAFailedBuildLeavesTheLastGoodSite(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"content/en/b.md", "```sh check\n```", "content/en/b.md:1:"},
		{"themes/default/templates/x.html", "\n{{end}}", "themes/default/templates/x.html:2:"},
		{"themes/default/templates/x.html", "\n\n{{define `footer`}}{{.Nothing}}{{end}}", "themes/default/templates/x.html:3:"},
		{"content/CNAME", "theirs", "CNAME is in the way"},
	} {
		from, out := sitetest.Folder(t, "-- content/en/a.md --\nGood.\n"), sitetest.Folder(t, "-- CNAME --\nmine\n")
		sitetest.Must(t, write(t, from, "", out.Dir))
		good := sitetest.Files(t, out.FS)
		sitetest.Write(t, from, "content/en/a.md", "Changed.")
		sitetest.Write(t, from, c.name, c.text)
		if err := write(t, from, "", out.Dir); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", c.name, err, c.want)
		}
		if !maps.Equal(sitetest.Files(t, out.FS), good) {
			t.Errorf("%s: the site changed", c.name)
		}
	}
}

func TestABuildRefusesToOverwriteItsSource(t *testing.T) {
	from := sitetest.Folder(t, "-- content/en/a.md --\n")
	link := filepath.Join(t.TempDir(), "link")
	sitetest.Must(t, os.Symlink(filepath.Join(from.Dir, "content"), link))
	for _, out := range []string{from.Dir, from.Dir + "/..", from.Dir + "/content", from.Dir + "/themes/new", link + "/new/deep"} {
		if err := write(t, from, "", out); err == nil || !strings.Contains(err.Error(), "could overwrite") {
			t.Errorf("%s: got %v", out, err)
		}
	}
	if files := sitetest.Files(t, from.FS); len(files) != 1 {
		t.Errorf("the source now holds %q", slices.Collect(maps.Keys(files)))
	}
}

func TestABuildRefusesAFolderThatItsSourceLinksTo(t *testing.T) {
	for _, c := range []struct{ link, target, out string }{
		{"content/pt", "../docs", "docs"},
		{"content/en/img", "../../docs", "docs/new"},
		{"content/en/img", "../../docs/deep", "docs"},
		{"content/en/b.md", "../../docs/deep/b.md", "docs"},
		{"shared/b.md", "../docs/deep/b.md", "docs"},
	} {
		from := sitetest.Folder(t, "-- content/en/a.md --\n-- docs/deep/b.md --\n-- shared/c.md --\n")
		sitetest.Must(t, from.Root.Symlink("../../shared", "content/en/shared"))
		sitetest.Must(t, from.Root.Symlink(c.target, c.link))
		if err := write(t, from, "", filepath.Join(from.Dir, c.out)); err == nil || !strings.Contains(err.Error(), "through the link") {
			t.Errorf("%v: got %v", c, err)
		}
		sitetest.Must(t, write(t, from, "", filepath.Join(from.Dir, "public")))
	}
}

func TestABuildDoesNotAdoptAnIdenticalFile(t *testing.T) {
	from := sitetest.Folder(t, "-- content/en/a.md --\n-- content/CNAME --\nmine\n-- content/en/x.txt --\nmine\n")
	out := sitetest.Folder(t, "-- CNAME --\nmine\n-- en/x.txt --\nmine\n")
	sitetest.Must(t, write(t, from, "", out.Dir))
	sitetest.Must(t, from.Root.Remove("content/CNAME"))
	sitetest.Must(t, from.Root.Remove("content/en/x.txt"))
	sitetest.Must(t, write(t, from, "", out.Dir))
	if got := sitetest.Files(t, out.FS); got["CNAME"] != "mine\n" || got["en/x.txt"] != "mine\n" {
		t.Errorf("left %q", slices.Sorted(maps.Keys(got)))
	}
}

func TestEveryAddressOfRawHTMLIsResolved(t *testing.T) {
	page := build(t, sitetest.Folder(t, `
-- content/en/a.md --
<picture><source srcset="x.png, /x.png 2x,x.png 3x, data:image/png;base64,AA 4x, //cdn.example/a,b.png"></picture>
<video poster="x.png"></video><object data="x.png"></object>
-- content/en/x.png --
`), "/docs/")["en/a/index.html"]
	got := map[string]string{}
	for _, element := range elements(t, page) {
		for _, attribute := range element.Attr {
			got[attribute.Key] = attribute.Val
		}
	}
	const x = "/docs/en/x.png"
	for key, want := range map[string]string{
		"srcset": x + ", " + x + " 2x, " + x + " 3x, data:image/png;base64,AA 4x, //cdn.example/a,b.png", "poster": x, "data": x,
	} {
		if got[key] != want {
			t.Errorf("%s: got %q, want %q", key, got[key], want)
		}
	}
}

func TestTheSidebarDoesNotGrowWithTheSite(t *testing.T) {
	var archive strings.Builder
	for _, a := range "abcdefghijklmnopqrst" {
		for _, b := range "abcdefghijklmnopqrstu" {
			archive.WriteString("-- content/ru/" + string(a) + string(b) + ".md --\n")
		}
	}
	publisher := publish.New(sitetest.Load(t, archive.String()), publish.Options{})
	page, listing := view(t, publisher, "nav/ru/kk/index.html"), view(t, publisher, "main/ru/index.html")
	if strings.Count(page, "<li>") != 62 || !strings.Contains(page, `aria-current="page">Kk`) || !strings.Contains(page, "Все 420 страниц") {
		t.Errorf("the sidebar: %s", page)
	}
	if got := strings.Count(listing, "<li>"); got != 420 {
		t.Errorf("the listing has %d pages", got)
	}
}

func BenchmarkBuildLargeManual(b *testing.B) {
	from := sitetest.LargeManual(b, 10)
	for b.Loop() {
		loaded := site.Load(from)
		_ = loaded.LinkProblems()
		_, err := publish.New(loaded, publish.Options{}).Write(b.Context(), b.TempDir())
		sitetest.Must(b, err)
	}
}

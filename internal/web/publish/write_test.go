package publish_test

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"kubepier-docs/internal/site"
	"kubepier-docs/internal/testutil/sitetest"
	"kubepier-docs/internal/web/publish"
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
	for _, out := range []string{from.Dir, from.Dir + "/..", from.Dir + "/content", from.Dir + "/themes/new", link + "/new/deep", link + "/..", link + "/../checks"} {
		if err := write(t, from, "", out); err == nil || !strings.Contains(err.Error(), "could overwrite") {
			t.Errorf("%s: got %v", out, err)
		}
	}
	if files := sitetest.Files(t, from.FS); len(files) != 1 {
		t.Errorf("the source now holds %q", slices.Collect(maps.Keys(files)))
	}
}

func TestABuildClimbsFromWhereALinkLeads(t *testing.T) {
	from, out := sitetest.Folder(t, "-- content/en/a.md --\n"), sitetest.Folder(t, "-- www/old/a --\n")
	sitetest.Must(t, out.Root.Symlink("www/old", "link"))
	sitetest.Must(t, write(t, from, "", out.Dir+"/link/../new"))
	_, err := out.Root.Stat("www/new/en/a/index.html")
	sitetest.Must(t, err)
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

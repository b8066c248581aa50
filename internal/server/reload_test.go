package server_test

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"kubepier-docs/internal/publish"
	"kubepier-docs/internal/server"
	"kubepier-docs/internal/site"
	"kubepier-docs/internal/sitetest"
)

func awaitGone(t testing.TB, handler http.Handler, target, text string) {
	t.Helper()
	eventually(t, func() string {
		if body := fetch(handler, target).Body.String(); strings.Contains(body, text) {
			return fmt.Sprintf("%s still has %q:\n%s", target, text, body)
		}
		return ""
	})
}

func TestFiveSavesFromOneVimReloadFiveTimes(t *testing.T) {
	for _, backupCopy := range []string{"yes", "no"} { // Vim truncates the file, or renames it and writes another
		from := sitetest.Folder(t, "-- content/en/a.md --\n-- kubepier.yaml --\ntitle: Unsaved\n")
		handler := server.New(t.Context(), from, server.Options{})
		vim := exec.CommandContext(t.Context(), sitetest.Program(t, "vim"), "-es", "-N", "-u", "NONE", "-i", "NONE", "kubepier.yaml")
		vim.Dir = from.Dir
		keys, err := vim.StdinPipe()
		sitetest.Must(t, err)
		sitetest.Must(t, vim.Start())
		// Vim makes no backup under /tmp unless backupskip is emptied.
		fmt.Fprintln(keys, "set updatecount=1 swapfile backup backupskip= backupdir=. directory=. backupcopy="+backupCopy)
		for i := range 5 {
			fmt.Fprintf(keys, "1s/: .*/: Saved %d/\nwrite\n", i)
			awaitServed(t, handler, "/en/a/", fmt.Sprint("Saved ", i))
		}
		_, err = io.WriteString(keys, "quit\n")
		sitetest.Must(t, err)
		sitetest.Must(t, vim.Wait())
		_, err = from.Root.Stat("kubepier.yaml~")
		sitetest.Must(t, err)
	}
}

func TestASaveByRenameReloadsAndWhatEditorsLeaveIsNotServed(t *testing.T) {
	from := sitetest.Folder(t, "-- content/en/a.md --\n")
	handler := server.New(t.Context(), from, server.Options{})
	for _, litter := range []string{".a.md.swp", "a.md~", "#a.md#", ".#a.md", "4913", "a.md___jb_old___"} {
		sitetest.Write(t, from, "content/en/"+litter, "```sh check")
	}
	for i, temporary := range []string{"a.md.tmp", "a.md___jb_tmp___", ".goutputstream-X1", "sedAbC123", "../../elsewhere"} {
		sitetest.Write(t, from, "content/en/"+temporary, fmt.Sprint("Saved ", i))
		sitetest.Must(t, from.Root.Rename("content/en/"+temporary, "content/en/a.md"))
		awaitServed(t, handler, "/en/a/", fmt.Sprint("Saved ", i))
	}
	eventually(t, func() string {
		if s := handler.Site(); len(s.Problems) > 0 || len(s.OutputNames()) != len(sitetest.Load(t, "-- content/en/a.md --\n").OutputNames()) {
			return fmt.Sprint(s.Problems, s.OutputNames())
		}
		return ""
	})
}

func TestEveryKindOfFileReloads(t *testing.T) {
	from := sitetest.Folder(t, "-- content/en/a.md --\nOld.\n-- content/ru/a.md --\n")
	handler := server.New(t.Context(), from, server.Options{})
	for _, c := range []struct{ name, text, target, want string }{
		{"content/en/new/deep/b.txt", "an asset", "/en/new/deep/b.txt", "an asset"},
		{"kubepier.yaml", "title: A title", "/en/a/", "A title"},
		{"themes/default/styles/own.css", ".own{top:0}", "/_theme/site.css", ".own{"},
		{"themes/default/templates/own.html", "{{define `footer`}}A footer{{end}}", "/en/a/", "A footer"},
		{"themes/default/i18n/ru/own.yaml", "nav.home: Старт", "/ru/a/", "Старт"},
		{"checks/a/causes.yaml", "causes: [{id: lost, when: true}]", "/en/a/", "checks/a/causes.yaml:1: the cause"},
		{"translations.lock", "version 1\nru/a introduction 000000000000 000000000000", "/ru/a/", "data-stale"},
	} {
		sitetest.Write(t, from, c.name, c.text)
		awaitServed(t, handler, c.target, c.want)
		sitetest.Must(t, from.Root.Remove(c.name))
		awaitGone(t, handler, c.target, c.want)
	}
}

func TestFoldersAreFollowedThroughRenamesAndLinks(t *testing.T) {
	from := sitetest.Folder(t, "-- content/en/old/deep/a.md --\n-- notes/team/b.md --\n-- docs/C.md --\n")
	sitetest.Must(t, from.Root.Symlink("../../notes/team", "content/en/team"))
	handler := server.New(t.Context(), from, server.Options{})
	edit := func(name, target string) {
		t.Helper()
		for _, text := range []string{"First of " + name, "Second of " + name} { // the first may be read with its folder
			sitetest.Write(t, from, name, text)
			awaitServed(t, handler, target, text)
		}
	}
	edit("notes/team/b.md", "/en/team/b/")
	edit("notes/team/new/d.md", "/en/team/new/d/")
	sitetest.Must(t, from.Root.Symlink("../../docs/C.md", "content/en/c.md"))
	edit("docs/C.md", "/en/c/")

	sitetest.Must(t, from.Root.Rename("content/en/old", "content/en/new"))
	edit("content/en/new/deep/a.md", "/en/new/deep/a/")
	awaitServed(t, handler, "/en/old/deep/a/", "Page not found")
	sitetest.Must(t, from.Root.RemoveAll("content"))
	edit("content/en/old/deep/a.md", "/en/old/deep/a/")
}

func TestAGitCheckoutOfHundredsOfFiles(t *testing.T) {
	from := sitetest.Folder(t, "")
	sitetest.Git(t, from, "init", "--initial-branch", "old")
	built, names := map[string]map[string]string{}, map[string]bool{}
	for shift, branch := range []string{"old", "new"} {
		sitetest.Git(t, from, "checkout", "-B", branch)
		sitetest.Must(t, from.Root.RemoveAll("content"))
		for i := range 200 { // half of the folders are in both branches
			sitetest.Write(t, from, fmt.Sprintf("content/en/f%d/deep/p%d.md", i%20+shift*10, i), fmt.Sprintf("# %s %d", branch, i))
		}
		sitetest.Commit(t, from)
		out := t.TempDir()
		_, err := publish.New(site.Load(from), publish.Options{}).Write(t.Context(), out)
		sitetest.Must(t, err)
		built[branch] = sitetest.Files(t, os.DirFS(out))
		for name := range built[branch] {
			names[name] = !strings.HasPrefix(name, ".")
		}
	}
	handler := server.New(t.Context(), from, server.Options{})
	for _, branch := range []string{"old", "new"} {
		sitetest.Git(t, from, "checkout", branch)
		eventually(t, func() string { return difference(handler, built[branch], names) })
	}
}

// BenchmarkOtherSaves times, up to the served page, the saves that touch more than one page's text. Every
// translation is tracked.
func BenchmarkOtherSaves(b *testing.B) {
	from := sitetest.LargeManual(b, 10)
	loaded := site.Load(from)
	var all []site.Translation
	for _, lang := range loaded.Languages {
		for _, page := range loaded.Translations(lang) {
			if page.Page != nil {
				all = append(all, page)
			}
		}
	}
	sitetest.Must(b, loaded.Accept(all))
	handler := server.New(b.Context(), from, server.Options{})
	const page = "/pt/copy-3/intro/using_helm/"
	for _, c := range []struct{ name, file, text, target string }{
		{"source", "content/en/copy-3/intro/using_helm.md", "## edit-%d", page}, // the translation names the added section
		{"new-page", "content/pt/copy-3/intro/new-%d.md", "# edit-%d", page},
		{"config", "kubepier.yaml", "title: edit-%d", page},
		{"template", "themes/default/templates/own.html", "{{define `footer`}}edit-%d{{end}}", page},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				before, number := handler.Site(), fmt.Sprint(time.Now().UnixNano())
				name := strings.ReplaceAll(c.file, "%d", number)
				sitetest.Write(b, from, name, strings.ReplaceAll(c.text, "%d", number))
				for handler.Site() == before {
					time.Sleep(time.Millisecond)
				}
				target := c.target
				if name != c.file {
					target = strings.TrimSuffix(strings.TrimPrefix(name, "content"), ".md") + "/"
				}
				awaitServed(b, handler, target, "edit-"+number)
			}
		})
	}
}

package sitetest

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"kubepier-docs/internal/site"
)

// Manual opens Helm's manual.
func Manual(t testing.TB) site.Source {
	t.Helper()
	return Corpus(t, "helm")
}

// manualsVariable names the folder of the real manuals, which are others' work and so not in the repository.
const manualsVariable = "KUBEPIER_MANUALS"

// Corpus opens one of the real manuals. Without it the test is skipped.
func Corpus(t testing.TB, name string) site.Source {
	t.Helper()
	const help = "docs/develop/manuals.md says how to make it"
	manuals := os.Getenv(manualsVariable)
	if manuals == "" {
		t.Skipf("skipped: set %s to the folder of real manuals; %s", manualsVariable, help)
	}
	// Each package's tests run in its own folder, where a relative path would lead elsewhere.
	if info, err := os.Stat(manuals); err != nil || !info.IsDir() || !filepath.IsAbs(manuals) {
		t.Fatalf("%s is %q, which is not the absolute path of a folder", manualsVariable, manuals)
	}
	dir := filepath.Join(manuals, name)
	if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		t.Skipf("skipped: there is no %s; %s", dir, help)
	}
	return open(t, dir)
}

// LargeManual writes copies of the manual, each in its own folder under each language, with an index page in every
// folder. No page and no fenced block of one copy is found in another, so nothing gains from remembering them.
func LargeManual(t testing.TB, copies int) site.Source {
	t.Helper()
	manual, large := Files(t, Manual(t).FS), Folder(t, "")
	for i := range copies {
		own, folders := fmt.Sprint("copy-", i), map[string]bool{}
		for name, text := range manual {
			if lang, rest, isPage := strings.Cut(strings.TrimPrefix(name, "content/"), "/"); isPage {
				top := path.Join("content", lang, own)
				Write(t, large, top+"/"+rest, ownText(text, own))
				folders[top], folders[path.Dir(top+"/"+rest)] = true, true
			}
		}
		for folder := range folders {
			Write(t, large, folder+"/index.md", fmt.Sprintf("---\ntitle: %s\n---\n\nThe folder %s is in %s.\n", path.Base(folder), folder, own))
		}
	}
	return large
}

// ownText puts a copy's name in each line of prose that ends a sentence, atop each fenced block and at the page's end,
// and keeps the page's links inside the copy.
func ownText(text, own string) string {
	var out strings.Builder
	inCode := false
	for line := range strings.Lines(text) {
		indent, info, hasFence := strings.Cut(line, "```")
		switch {
		case hasFence && strings.TrimSpace(indent) == "" && !strings.Contains(strings.TrimLeft(info, "`"), "`"):
			inCode = !inCode
			if inCode && !strings.Contains(info, " output") { // a documented output must keep to its rule
				line += indent + comment(strings.TrimSpace(info)) + own + "\n"
			}
		case !inCode:
			line = strings.ReplaceAll(line, "](/", "](/"+own+"/")
			if sentence, ends := strings.CutSuffix(line, ".\n"); ends {
				line = sentence + " (" + own + ").\n"
			}
		}
		out.WriteString(line)
	}
	return out.String() + "\n\nThis page is in " + own + ".\n"
}

func comment(language string) string {
	switch language {
	case "go", "json":
		return "// "
	case "sql":
		return "-- "
	}
	return "# "
}

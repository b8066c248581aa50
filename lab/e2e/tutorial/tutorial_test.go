// Package tutorial_test follows the manual's tutorial in an empty folder, with the commands and files on the page.
package tutorial_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark/ast"

	"kubepier-docs/internal/guide/markdown"
	"kubepier-docs/internal/testutil/sitetest"
	"kubepier-docs/lab/labtest"
)

// reader is someone at a terminal.
type reader struct {
	*testing.T
	dir     string
	env     []string
	preview string // the address of the server in the second terminal
}

func TestTheTutorial(t *testing.T) {
	r := newReader(t)
	document := markdown.Parse(r.read(filepath.Join(labtest.Repo(t), "docs", "write", "tutorial.md")), 1)
	for node := document.Root.FirstChild(); node != nil; node = node.NextSibling() {
		if fence, ok := node.(*ast.FencedCodeBlock); ok {
			t.Logf("docs/write/tutorial.md:%d", document.Line(fence))
			r.follow(document.Info(fence), document.Lines(fence), markdown.PlainText(fence.PreviousSibling(), document.Source))
		}
	}
	published := r.read(filepath.Join(r.dir, "public", "es", "job-not-started", "index.html"))
	labtest.Holds(t, published, "Un Job no arranca", "Suspended", "su responsable", "https://example.com/runbooks/es/")
	r.awaitPreview("es/job-not-started/", "su responsable")
}

// newReader has an empty folder, the two programs on the PATH, and no kubeconfig.
func newReader(t *testing.T) *reader {
	r, bin := &reader{T: t, dir: t.TempDir()}, t.TempDir()
	r.must(os.Symlink(labtest.DocsBinary(t), filepath.Join(bin, "kubepier-docs")))
	r.must(os.Symlink(labtest.LabBinary(t), filepath.Join(bin, "kubepier-lab")))
	for _, name := range []string{"sh", "grep"} {
		r.must(os.Symlink(sitetest.Program(t, name), filepath.Join(bin, name)))
	}
	r.env = []string{"PATH=" + bin, "HOME=" + t.TempDir(), "TMPDIR=" + os.TempDir()}
	return r
}

func (r *reader) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *reader) read(path string) string {
	r.Helper()
	data, err := os.ReadFile(path)
	r.must(err)
	return string(data)
}

// follow does what a block says. The paragraph before it names the file, or the exit code if that is not 0.
func (r *reader) follow(language, block, paragraph string) {
	switch language {
	case "sh":
		for line := range strings.Lines(block) {
			r.enter(strings.TrimSpace(line), paragraph)
		}
	case "console":
		for _, step := range strings.Split("\n"+block, "\n$ ")[1:] {
			line, shown, _ := strings.Cut(step, "\n")
			printed := r.enter(line, paragraph)
			for want := range strings.Lines(shown) {
				if !strings.Contains(printed, strings.TrimSuffix(want, "\n")) {
					r.Errorf("%s does not print %q:\n%s", line, want, printed)
				}
			}
		}
	case "diff":
		r.edit(r.fileIn(paragraph), block)
	default:
		name := r.fileIn(paragraph)
		if _, err := os.Stat(name); (err == nil) != strings.Contains(paragraph, "Replace") {
			r.Fatalf("%s: the page is wrong about whether it exists", name)
		}
		r.must(os.MkdirAll(filepath.Dir(name), 0o777))
		r.must(os.WriteFile(name, []byte(block), 0o666))
	}
}

func (r *reader) fileIn(paragraph string) string {
	name := regexp.MustCompile(`(content|checks)/\S+\.(md|yaml)`).FindString(paragraph)
	if name == "" {
		r.Fatalf("no file is named in %q", paragraph)
	}
	return filepath.Join(r.dir, name)
}

func (r *reader) edit(name, diff string) {
	text := r.read(name)
	for pair := range slices.Chunk(slices.Collect(strings.Lines(diff)), 2) {
		if strings.Count(text, pair[0][1:]) != 1 {
			r.Fatalf("%s should have the line %q once:\n%s", name, pair[0][1:], text)
		}
		text = strings.Replace(text, pair[0][1:], pair[1][1:], 1)
	}
	r.must(os.WriteFile(name, []byte(text), 0o666))
}

func (r *reader) command(line string) *exec.Cmd {
	command := exec.CommandContext(r.Context(), "sh", "-c", "exec "+line)
	command.Dir, command.Env = r.dir, r.env
	return command
}

func (r *reader) enter(line, paragraph string) (printed string) {
	if folder, ok := strings.CutPrefix(line, "cd "); ok {
		r.dir = filepath.Join(r.dir, folder)
		return ""
	}
	if strings.Contains(paragraph, "second terminal") {
		r.startPreview(line)
		return ""
	}
	command, want := r.command(line), 0
	if strings.Contains(paragraph, "exit code is 1") {
		want = 1
	}
	output, err := command.CombinedOutput()
	if command.ProcessState.ExitCode() != want {
		r.Fatalf("%s: want the exit code %d, got %v:\n%s", line, want, err, output)
	}
	return string(output)
}

// startPreview departs from the page in one thing: a test cannot count on the default port being free.
func (r *reader) startPreview(line string) {
	r.preview, _ = labtest.Serve(r, r.command(line+" --addr 127.0.0.1:0"))
	r.awaitPreview("en/rollout-stuck/", "The rollout is paused")
}

// awaitPreview waits for a page that holds the text, and shows no mistake.
func (r *reader) awaitPreview(page, text string) {
	labtest.Eventually(r, func(context.Context) error {
		response, err := http.Get(r.preview + page)
		r.must(err)
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		r.must(err)
		if !strings.Contains(string(body), text) || strings.Contains(string(body), "data-problems") {
			return fmt.Errorf("the preview of %s lacks %q, or shows a mistake:\n%s", page, text, body)
		}
		return nil
	})
}

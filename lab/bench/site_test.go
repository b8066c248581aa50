package bench

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"kubepier-docs/internal/site"
	"kubepier-docs/internal/testutil/sitetest"
	"kubepier-docs/lab/labtest"
)

const (
	manualCopies = 10
	manualPages  = 3480
	fullGuides   = 200
)

func BenchmarkBuild(b *testing.B) {
	ours := newManual(b, 1)
	hugo := newHugoSite(b, ours.Source)
	r := row{work: "build, 3,480 pages", peer: "hugo --minify", must: target{time: 0.5, memory: 1}}
	r.ours, r.theirs = inTurn(5, func() sample { return ours.build(b) }, func() sample { return ours.buildWith(b, hugo.build(b)) })
	report(b, r)
}

func BenchmarkBuildTenfold(b *testing.B) {
	large, usual := newManual(b, 10), newManual(b, 1)
	r := row{work: "build, 34,800 pages", peer: "itself, 3,480 pages", must: target{time: 11}}
	r.ours, r.theirs = inTurn(3, func() sample { return large.build(b) }, func() sample { return usual.build(b) })
	report(b, r)
}

// Hugo has no rules to compile, so this one has no peer.
func BenchmarkBuildGuides(b *testing.B) {
	const mostMemory = 400e6
	guides := sitetest.ManyGuides(b, fullGuides)
	var costs []sample
	for range 5 {
		costs = append(costs, buildGuides(b, guides))
	}
	cost := medians(costs)
	b.ReportMetric(float64(cost.wall), "ns/op")
	b.ReportMetric(cost.cpu.Seconds(), "CPU-s")
	b.ReportMetric(float64(cost.peak>>20), "MiB")
	if cost.peak > mostMemory {
		b.Errorf("%d guides took %s, want at most %.0f MB", fullGuides, cost, mostMemory/1e6)
	}
}

// buildGuides times a strict build, which must write each guide with its checks in each of the four languages.
func buildGuides(b *testing.B, guides site.Source) sample {
	out := filepath.Join(b.TempDir(), "public")
	defer os.RemoveAll(out)
	syscall.Sync()
	cost := timed(b, exec.Command(labtest.DocsBinary(b), "build", "--strict", "--source", guides.Dir, "--out", out, "--base-url", "https://example.com/"), 0)
	pages, _ := filepath.Glob(filepath.Join(out, "*", "*-[0-9]*", "index.html"))
	if len(pages) != 4*fullGuides {
		b.Fatalf("the build wrote %d pages of guides, want %d", len(pages), 4*fullGuides)
	}
	for _, name := range pages {
		page, err := os.ReadFile(name)
		sitetest.Must(b, err)
		labtest.Holds(b, string(page), "data-check=", "This page is in "+filepath.Base(filepath.Dir(name))+".")
	}
	return cost
}

func BenchmarkSaveToServedPage(b *testing.B) {
	ours := newManual(b, 1)
	hugo := newHugoSite(b, ours.Source)
	command := exec.Command(labtest.DocsBinary(b), "serve", "--source", ours.Dir, "--addr", "127.0.0.1:0")
	ourURL := strings.TrimPrefix(startServer(b, command, "Open "), "Open ")
	hugoURL, hugoPID := hugo.serve(b)
	r := row{work: "save to served page", peer: "hugo server", must: target{time: 1, within: 100 * time.Millisecond}}
	r.ours, r.theirs = inTurn(21, saver(b, ours.Source, ourURL, command.Process.Pid), saver(b, hugo.Source, hugoURL, hugoPID))
	report(b, r)
}

// manual is a large site, and the pages that a build of it must write.
type manual struct {
	site.Source
	outputs []string
}

func newManual(b *testing.B, scale int) manual {
	m := manual{Source: sitetest.LargeManual(b, scale*manualCopies)}
	sitetest.Must(b, fs.WalkDir(m.FS, "content", func(name string, _ fs.DirEntry, err error) error {
		if page, ok := strings.CutSuffix(strings.TrimPrefix(name, "content/"), ".md"); ok {
			m.outputs = append(m.outputs, strings.TrimSuffix(page, "/index")+"/index.html")
		}
		return err
	}))
	if len(m.outputs) != scale*manualPages {
		b.Fatalf("the manual has %d pages, want %d", len(m.outputs), scale*manualPages)
	}
	return m
}

// builder returns the command that writes a site to a folder.
type builder func(out string) *exec.Cmd

func (m manual) build(b *testing.B) sample {
	return m.buildWith(b, func(out string) *exec.Cmd {
		return exec.Command(labtest.DocsBinary(b), "build", "--source", m.Dir, "--out", out, "--base-url", "https://example.com/")
	}, "_search/pt/index.json")
}

// buildWith times a build into a new folder, which must then hold every page with its own text, coloured code, and
// the other files that are named.
func (m manual) buildWith(b *testing.B, build builder, others ...string) sample {
	out := filepath.Join(b.TempDir(), "public")
	defer os.RemoveAll(out)
	syscall.Sync() // or this run would pay for writing out the one before
	cost := timed(b, build(out), 0)
	require := func(name, text string) {
		if data, err := os.ReadFile(filepath.Join(out, name)); err != nil || !bytes.Contains(data, []byte(text)) {
			b.Fatalf("%s: %s lacks %q (%v)", build(out), name, text, err)
		}
	}
	for _, name := range m.outputs {
		require(name, strings.Split(name, "/")[1]+".")
	}
	for _, name := range others {
		require(name, "")
	}
	require("pt/copy-3/topics/charts/index.html", ">apiVersion</span>")
	return cost
}

// startServer returns the first line of a server's output that holds ready, and stops it when the benchmark ends.
func startServer(b *testing.B, command *exec.Cmd, ready string) string {
	stdout, err := command.StdoutPipe()
	sitetest.Must(b, err)
	sitetest.Must(b, command.Start())
	b.Cleanup(func() {
		_ = command.Process.Kill()
		_ = command.Wait()
	})
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if strings.Contains(lines.Text(), ready) {
			go func() { _, _ = io.Copy(io.Discard, stdout) }()
			return lines.Text()
		}
	}
	b.Fatalf("%s ended without serving", command)
	return ""
}

// saver returns work that adds a sentence to one of the manual's longer pages, and asks for it until it is served.
func saver(b *testing.B, in site.Source, url string, pid int) func() sample {
	const page = "pt/copy-3/intro/using_helm"
	text, err := in.Root.ReadFile("content/" + page + ".md")
	sitetest.Must(b, err)
	awaitServed(b, url+page+"/", "copy-3.")
	random := rand.New(rand.NewPCG(1, 1))
	return func() sample {
		// Hugo takes up changes twice a second. Saves that kept step with that would always be its slowest.
		time.Sleep(250*time.Millisecond + time.Duration(random.Int64N(int64(500*time.Millisecond))))
		edit := fmt.Sprintf("Edit %d.", random.Int())
		start := time.Now()
		sitetest.Must(b, in.Root.WriteFile("content/"+page+".md", fmt.Appendf(nil, "%s\n%s\n", text, edit), 0o666))
		awaitServed(b, url+page+"/", edit)
		return sample{wall: time.Since(start), peak: peakMemory(pid)}
	}
}

func awaitServed(b *testing.B, url, text string) {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(2 * time.Millisecond) {
		request, err := http.NewRequest(http.MethodGet, url, nil)
		sitetest.Must(b, err)
		request.Header.Set("Sec-Fetch-Mode", "navigate") // as a browser says, so that Hugo renders this page first
		response, err := http.DefaultClient.Do(request)
		sitetest.Must(b, err)
		page, err := io.ReadAll(response.Body)
		response.Body.Close()
		sitetest.Must(b, err)
		if bytes.Contains(page, []byte(text)) {
			return
		}
	}
	b.Fatalf("%s never showed %q", url, text)
}

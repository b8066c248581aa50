// Package released_test opens a site that the first release wrote. Never update testdata/site: it stands for what users
// have stored. It is what that release's `init` wrote, with both pages translated and accepted by `translations --accept`.
package released_test

import (
	"maps"
	"os"
	"os/exec"
	"strings"
	"testing"

	"kubepier-docs/internal/site"
	"kubepier-docs/internal/testutil/sitetest"
	"kubepier-docs/lab/labtest"
	"kubepier-docs/lab/scenario"
)

func storedSite(t *testing.T) site.Source {
	t.Helper()
	stored := sitetest.Folder(t, "")
	sitetest.Must(t, os.CopyFS(stored.Dir, os.DirFS("testdata/site")))
	return stored
}

func run(t *testing.T, in site.Source, args ...string) string {
	t.Helper()
	printed := labtest.Run(t, exec.CommandContext(t.Context(), labtest.DocsBinary(t), append(args, "--source", in.Dir)...))
	if printed.ExitCode != 0 {
		t.Fatalf("%q: exit code %d\n%s%s", args, printed.ExitCode, printed.Stdout, printed.Stderr)
	}
	return printed.Stdout
}

// stalePages builds the site, and lists the pages that lead their reader to a newer source.
func stalePages(t *testing.T, from site.Source, flags ...string) (stale []string) {
	t.Helper()
	out := sitetest.Folder(t, "")
	run(t, from, append([]string{"build", "--out", out.Dir}, flags...)...)
	built := sitetest.Files(t, out.FS)
	labtest.Holds(t, built["pt/rollout-stuck/index.html"], "O rollout está pausado", `data-check="progress"`, `data-fix="resume"`)
	for name, text := range built {
		if strings.HasSuffix(name, ".html") && strings.Contains(text, " data-stale") {
			stale = append(stale, name)
		}
	}
	return stale
}

func TestItBuildsAndNoPageIsStale(t *testing.T) {
	stored := storedSite(t)
	before := sitetest.Files(t, stored.FS)
	if stale := stalePages(t, stored, "--strict"); stale != nil {
		t.Errorf("%q are stale", stale)
	}
	labtest.Holds(t, run(t, stored, "translations"), "pt: 2 of 2 up to date")
	if !maps.Equal(sitetest.Files(t, stored.FS), before) {
		t.Error("reading the site changed it")
	}
}

func TestItsLockStillNoticesAChange(t *testing.T) {
	stored := storedSite(t)
	const page = "content/en/rollout-stuck.md"
	sitetest.Write(t, stored, page, sitetest.Files(t, stored.FS)[page]+"\nAsk its team.\n")
	if stale := stalePages(t, stored); len(stale) != 1 || stale[0] != "pt/rollout-stuck/index.html" {
		t.Errorf("%q are stale, want the guide's translation", stale)
	}
}

// The scenario expects the cause with its evidence, pastes the fix, and holds the page's recorded output against the lab's.
func TestItsScenarioPasses(t *testing.T) {
	runner := scenario.Runner{Docs: labtest.DocsBinary(t), Site: storedSite(t).Dir}
	scenarios, err := scenario.Load(runner.Site, "rollout-stuck/paused")
	sitetest.Must(t, err)
	sitetest.Must(t, runner.Run(t.Context(), labtest.Start(t).Cluster, scenarios[0]))
}

package scenario_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"kubepier-docs/lab/scenario"
)

func TestRecordingFillsAnEmptyOutputThatHasARule(t *testing.T) {
	site := t.TempDir()
	if err := os.CopyFS(site, os.DirFS("testdata/site")); err != nil {
		t.Fatal(err)
	}
	page, other := filepath.Join(site, "content", "en", "cordon.md"), filepath.Join(site, "content", "en", "other.md")
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	// Another guide that waits for its own scenario must not be in the way.
	for _, name := range []string{page, other} {
		if err := os.WriteFile(name, regexp.MustCompile(`.*not recorded yet\n`).ReplaceAll(text, nil), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := play(t, scenario.Runner{Site: site, Rewrite: true}, "cordon/cordoned"); err != nil {
		t.Fatalf("recording: %v", err)
	}
	text, err = os.ReadFile(page)
	for _, want := range []string{`contains="SchedulingDisabled"`, "Ready,SchedulingDisabled", "node/agent-0 uncordoned\n"} {
		if !strings.Contains(string(text), want) {
			t.Errorf("want %q in the page (%v):\n%s", want, err, text)
		}
	}
}

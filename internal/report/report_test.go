package report

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"kubepier-docs/internal/diagnose/redact"
	"kubepier-docs/internal/diagnose/result"
	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/guide/source"
	"kubepier-docs/internal/site"
)

var builtin = sync.OnceValue(func() *site.Site { return site.Load(site.Builtin()) })

func english() Report {
	return Report{
		Words: Words{builtin().Strings("en")}, Rerun: []string{"kubepier-docs", "check"}, Show: []string{"kubepier-docs", "show"},
		Link: func(guide string) string { return "https://example.com/en/" + guide + "/" },
	}
}

func verbose() Report {
	r := english()
	r.Verbose = true
	return r
}

var documented = &guide.Page{Checks: []*guide.Check{{ID: "state", Outputs: []*guide.Output{{Text: "Stuck\n", Rule: &guide.Rule{}}}}}}

// sample is a result with said wherever a cluster has a say.
func sample(said string) *result.Result {
	noon := time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)
	refused := result.Failure{Reason: result.Forbidden, Detail: "list nodes: " + said}
	return &result.Result{
		Guide: "stuck", Title: "A stuck Pod", Origin: result.Origin{Context: "lab", ServerVersion: "v1.37.2", Time: noon},
		Target:  &result.Target{Ref: result.Ref{Kind: "Pod", Namespace: "shop", Name: "web-1"}, Found: true, Owner: &result.Ref{Kind: "Deployment", Namespace: "shop", Name: "web"}},
		Verdict: result.VerdictProblem, Unread: []result.Failure{refused}, Vars: map[string]string{"HOLDER": said},
		Causes: []result.Cause{
			{
				ID: "held", Title: "Something holds it", Severity: result.SeverityProblem, Status: result.CauseFound, MoreEvidence: 2,
				Evidence: []any{said, map[string]string{"who": said, "why": said}}, Columns: []result.Column{{Key: "who", Title: "Who"}, {Key: "why", Title: "Why"}},
				Fixes: []result.Fix{
					{ID: "force", Language: "sh", Risk: result.RiskDestructive, Needs: []string{"GRACE"}, Text: "kubectl --context lab -n shop delete pod web-1 --force --grace-period=<GRACE>"},
					{ID: "manifest", Language: "yaml", Text: "spec:\n  holder: " + said},
				},
			},
			{ID: "node", Title: "Its node is down", Status: result.CauseUnknown, Failure: refused},
			{ID: "grace", Title: "It has time left", Status: result.CauseRuledOut},
		},
		Events: &result.Events{Status: result.EventsListed, Total: 1, Items: []result.Event{
			{Type: "Warning", Reason: "Held", Count: 3, Message: said, LastSeen: noon.Add(-7 * time.Minute)},
		}},
		Checks: []result.Check{
			{ID: "state", Command: "kubectl --context lab -n shop get pod web-1 -o wide", Status: result.CheckProblem, Stdout: said + "\n", Stderr: said},
			{ID: "logs", Status: result.CheckSkipped, Failure: result.Failure{Reason: result.Manual}},
		},
	}
}

func sampleScan(said string) *result.Scan {
	return &result.Scan{
		Origin: sample(said).Origin, Namespace: "shop", Results: []*result.Result{sample(said), sample(said)},
		Unchecked: []result.Unchecked{{Title: "A sick node", Failure: result.Failure{Reason: result.Forbidden, Detail: "list nodes: " + said}}, {
			Target: &result.Ref{Kind: "Deployment", Namespace: "shop", Name: "cart"}, State: result.CrashLoop, PodCount: 2,
			Failure: result.Failure{Reason: result.NoGuide, Detail: "Available: 0/2; " + said}, Command: "kubectl -n shop describe pod/cart-1",
		}},
		Health: []result.Counted{{Kind: "Deployment", Count: 3}, {Kind: "Pod", Count: 12}},
		Looked: []result.Looked{{Title: "A stuck Pod", Kind: "Pod", Count: 12, Harmless: 1}},
	}
}

// TestGoldens rewrites its files when UPDATE is set.
func TestGoldens(t *testing.T) {
	r, said := verbose(), "a finalizer that nobody is left to remove any more"
	for name, got := range map[string]string{
		"pipe.txt":   r.Text(Terminal{}, sample(said), documented) + "\n" + r.ScanText(Terminal{}, sampleScan(said)),
		"narrow.txt": r.Text(Terminal{Width: 40}, sample(said), documented) + "\n" + r.ScanText(Terminal{Width: 40}, sampleScan(said)),
		"short.txt":  english().Text(Terminal{Width: 80}, sample(said), documented) + "\n" + english().ScanText(Terminal{Width: 80}, sampleScan(said)),
		"ticket.md":  english().Markdown(sample(said)) + "\n" + english().ScanMarkdown(sampleScan(said)),
	} {
		if os.Getenv("UPDATE") != "" {
			if err := os.WriteFile("testdata/"+name, []byte(got), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if want, err := os.ReadFile("testdata/" + name); err != nil || got != string(want) {
			t.Errorf("%v\n%s", err, diff.Diff(name, want, "got", []byte(got)))
		}
	}
}

func TestLinesBreakOnlyBetweenWords(t *testing.T) {
	long := strings.Repeat("x", 150)
	res := sample("пароль " + long + "\tand a few more words")
	res.Causes[0].Fixes = nil // what is copied is never cut
	for _, r := range []Report{english(), verbose()} {
		words := strings.Fields(r.Text(Terminal{}, res, documented) + ` ┆ \ Who: Why: seen: Type: Reason: Count: Message:`)
		for columns := 30; columns < 130; columns += 7 {
			for line := range strings.Lines(r.Text(Terminal{Width: columns}, res, documented)) {
				fields := strings.Fields(line)
				if isOneWord := len(fields) == 1 || len(fields) == 2 && width(fields[0]) == 1 || strings.HasSuffix(line, long+"\n"); !isOneWord && width(line) > columns+1 {
					t.Fatalf("too long at %d columns: %q", columns, line)
				}
				if i := slices.IndexFunc(fields, func(word string) bool { return !slices.Contains(words, word) }); i >= 0 {
					t.Fatalf("%q is a piece of a word, at %d columns", fields[i], columns)
				}
			}
		}
	}
}

func TestAShellCommandIsIndentedOnlyWhereThatChangesNothing(t *testing.T) {
	for command, indented := range map[string]bool{
		"kubectl get pods \\\n  -o 'a b'\nkubectl get \"c\"": true,
		"kubectl patch -p 'spec:\n  a: b'":                   false,
		"kubectl patch -p \"it's\n  b\"":                     false,
		"kubectl get po\\\nds":                               false,
		"kubectl apply -f - <<EOF\na: b\nEOF":                false,
	} {
		m := &terminal{}
		if m.command("sh", command); (m.String() != command+"\n") != indented {
			t.Errorf("%q became %q", command, m.String())
		}
	}
}

func TestClusterTextCannotDriveATerminal(t *testing.T) {
	r, said := english(), "a\x1b]0;title\a\x1b[2J\r\b\u009b\u202e\x7f"
	var encoded strings.Builder
	if err := JSON(&encoded, sample(said)); err != nil {
		t.Fatal(err)
	}
	for _, got := range []string{
		verbose().Text(Terminal{}, sample(said), documented), r.Text(Terminal{}, sample(said), documented), r.ScanText(Terminal{Width: 60}, sampleScan(said)), r.Markdown(sample(said)), encoded.String(),
	} {
		if i := strings.IndexFunc(got, func(r rune) bool { return r != '\n' && source.IsHidden(r) }); i >= 0 {
			t.Errorf("a control character is left: %.40q", got[i:])
		}
	}
	var decoded result.Result
	if err := json.Unmarshal([]byte(encoded.String()), &decoded); err != nil || decoded.Checks[0].Stderr != said {
		t.Errorf("JSON lost the text: %v", err)
	}
	if got := r.Text(Terminal{Color: true}, sample(said), documented); !strings.HasPrefix(got, "\x1b[1;31m✗ ") || strings.Contains(got, "\x1b[2J") {
		t.Errorf("in colour: %q", got)
	}
}

// structure counts the nodes of each kind in GitHub's reading of a text, plain text aside.
func structure(markdown string) map[string]int {
	counts := map[string]int{}
	document := goldmark.New(goldmark.WithExtensions(extension.GFM, extension.Footnote)).Parser().Parse(text.NewReader([]byte(markdown)))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering && node.Kind() != ast.KindText {
			counts[node.Kind().String()]++
		}
		return ast.WalkContinue, nil
	})
	return counts
}

func TestClusterTextCannotBreakOutOfMarkdown(t *testing.T) {
	r := english()
	both := func(said string) string { return r.Markdown(sample(said)) + "\n" + r.ScanMarkdown(sampleScan(said)) }
	want := structure(both("plain"))
	for _, said := range []string{
		"```\n# Heading\n```", "x\n   ``````\n~~~\n", "a | b \\| c \\", "a\n\n| x |\n|---|\n", "<img src=x onerror=y> <!-- ", "# a #", "> a", "1. a", "1) a", "+ a", "---", "===",
		"![i](https://a.example/i) [l][r] [^1]", "[r]: /x", "https://a.example www.a.example me@a.example", "*a* _b_ ~~c~~ `d` &amp;", "[ ] a", "    a", "a\rb\r```\r# c",
	} {
		if got := structure(both(said)); !maps.Equal(got, want) {
			t.Errorf("%q:\n got %v\nwant %v", said, got, want)
		}
	}
	var page bytes.Buffer
	if err := goldmark.Convert([]byte(inline(`*a* \ <b> &lt; x_y www.c`)), &page); err != nil || page.String() != "<p>*a* \\ &lt;b&gt; &amp;lt; x_y www.c</p>\n" {
		t.Errorf("the text does not read as it was: %s", &page)
	}
}

func TestRedactionReachesEveryFieldAndLeavesTheOriginal(t *testing.T) {
	const secret = "s3cr3t-hunter"
	redactor := &redact.Redactor{}
	redactor.Learn([]byte(`{"env": [{"name": "PASSWORD", "value": "` + secret + `"}]}`))
	original := sampleScan(secret)
	leaks := func(scan *result.Scan) int {
		encoded, err := json.Marshal(scan)
		if err != nil {
			t.Fatal(err)
		}
		return bytes.Count(encoded, []byte(secret))
	}
	if left := leaks(redact.Masked(redactor, redact.Export, original)); left > 0 || leaks(original) != leaks(sampleScan(secret)) {
		t.Errorf("%d are left, or the original changed", left)
	}
}

func TestASnapshotsReaderIsNotSentToMendTheConnection(t *testing.T) {
	res := &result.Result{Verdict: result.VerdictUnknown, Failure: result.Failure{Reason: result.Unreachable}}
	for _, res.Snapshot = range []bool{false, true} {
		if got := english().Explanation(res); strings.Contains(got, "VPN") == res.Snapshot {
			t.Errorf("snapshot %t: %q", res.Snapshot, got)
		}
	}
}

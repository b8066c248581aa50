package live_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"kubepier-docs/internal/browsertest"
	"kubepier-docs/internal/sitetest"
	"kubepier-docs/lab/labtest"
)

// hostileSite tries to run a script or load something from ELSEWHERE in each way that a site has.
const hostileSite = `
-- kubepier.yaml --
title: <script>window.ran = 'title'</script>
theme: own
-- themes/own/assets/early.js --
window.ran = 'theme'
-- content/en/own.js --
window.ran = 'asset'
-- content/en/own.svg --
<svg xmlns="http://www.w3.org/2000/svg"><script>window.ran = 'svg'</script></svg>
-- content/en/own.html --
<script>window.ran = 'html'</script>
-- content/en/probe.md --
---
title: Probe
target: POD
vars:
  NAMESPACE: {kind: namespace}
  POD: {kind: pod}
  WORD: {kind: text, default: Name}
---
<script>window.ran = 'inline'</script>
<script src="../own.js"></script>
<img src="x" onerror="window.ran = 'handler'">
<img src="ELSEWHERE/image"><iframe src="ELSEWHERE/frame"></iframe>
<meta http-equiv="refresh" content="0; url=ELSEWHERE/refresh">

![](ELSEWHERE/markdown) [run](javascript:window.ran='link') [out](ELSEWHERE/followed)

'''sh check id=describe
kubectl -n "$NAMESPACE" describe pod "$POD"
'''

'''sh check id=raw
kubectl -n "$NAMESPACE" get pod "$POD" -o jsonpath='{.metadata.annotations.note} {.spec.containers[0].env[0].value}'
'''

'''sh check id=word
kubectl -n "$NAMESPACE" get pod "$POD" | grep -F "$WORD"
'''

## Annotated {#annotated}
-- checks/probe/causes.yaml --
version: 1
causes:
  - id: annotated
    when: has(target.metadata.annotations.note)
    evidence: "[target.metadata.annotations.note]"
`

const hostileText = `<img src=x onerror=\"window.ran='cluster'\"></pre><script>window.ran='cluster'</script>\e[2J`

func ran(tab *browsertest.Tab) string { return browsertest.Eval[string](tab, `window.ran ?? ""`) }

func TestNothingOfASiteOrAClusterRuns(t *testing.T) {
	tab, lab := browsertest.Open(t), shared.Get(t)
	var reached, referred atomic.Value
	elsewhere := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/followed" {
			referred.Store(r.Referer())
		} else if r.URL.Path != "/favicon.ico" {
			reached.Store(r.URL.Path)
		}
		fmt.Fprint(w, "<title>elsewhere</title>")
	}))
	defer elsewhere.Close()
	lab.Apply(t, "loja", `
apiVersion: v1
kind: Pod
metadata: {name: web, annotations: {note: "`+hostileText+`"}}
spec: {containers: [{name: app, image: registry.example/app:1, env: [{name: KEY, value: correct-horse-battery}]}]}`)
	lab.Steps(t, "loja", `- event: {object: pod/web, reason: Odd, message: "`+hostileText+`"}`)
	dir := sitetest.Folder(t, strings.ReplaceAll(hostileSite, "ELSEWHERE", elsewhere.URL)).Dir
	server := serve(t, lab, lab.Reader, "--source", dir)

	tab.Go(server.page("/en/probe/?NAMESPACE=loja&POD=web&WORD=%3Cimg+src%3Dx+onerror%3D%22window.ran%3D1%22%3E"))
	settle(tab, "problem")
	const shown = `<script>window.ran='cluster'</script>\x1b[2J`
	for _, place := range []string{`[data-check="raw"] [data-output]`, `[data-cause="annotated"]`, `[data-part="events"]`} {
		labtest.Holds(t, tab.Text(place), shown)
	}
	labtest.Holds(t, tab.Text(`[data-check="word"] .command code`), `'<img src=x onerror="window.ran=1">'`)
	if report := tab.Text("[data-report] code"); strings.Contains(report, "correct-horse") || !strings.Contains(report, "<redacted>") {
		t.Errorf("the report is not redacted:\n%s", report)
	}
	if tab.Visible(`.live img, [data-check] img, a[href^="javascript" i]`) || ran(tab) != "" {
		t.Errorf("markup came through, and ran %q", ran(tab))
	}

	tab.Click(`a[href$="/followed"]`)
	tab.Wait(`document.title === "elsewhere"`)
	if referer := referred.Load(); referer != "" {
		t.Errorf("the Referer %q left", referer)
	}
	// From that other page, whose requests carry the cookie: ports do not keep cookies apart.
	answer := browsertest.Eval[string](tab, `fetch(`+browsertest.Quote(server.origin+"/_kubepier/run")+`, {method: "POST", credentials: "include",
		body: '{"lang":"en","guide":"probe"}'}).then(response => response.text(), () => "refused")`)
	if answer != "refused" {
		t.Errorf("a foreign page read %q", answer)
	}

	for _, asset := range []string{"/en/own.svg", "/en/own.html"} {
		if tab.Go(server.origin + asset); ran(tab) != "" {
			t.Errorf("%s ran", asset)
		}
	}
	tab.Go(strings.Replace(server.page("/en/probe/"), "127.0.0.1", "rebound.test", 1))
	labtest.Holds(t, tab.Text("body"), "answers only as 127.0.0.1")
	tab.Go(strings.Replace(server.origin, "127.0.0.1", "localhost", 1) + "/en/probe/") // a host with no cookie yet
	labtest.Holds(t, tab.Text("body"), "needs its token")
	if path := reached.Load(); path != nil {
		t.Errorf("the page asked another server for %s", path)
	}

	tab.Go(serve(t, lab, lab.Reader, "--source", dir, "--trust-theme").page("/en/probe/"))
	if ran(tab) != "theme" {
		t.Errorf("with --trust-theme, %q ran", ran(tab))
	}
}

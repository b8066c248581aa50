// Package explain_test asks for explanations on the lab, of a loopback server that plays the provider.
// The program's environment is the lab's and that server's, with nothing of the machine's.
package explain_test

import (
	"os"
	"path/filepath"
	"testing"

	"kubepier-docs/lab/labtest"
	"kubepier-docs/lab/stage"
)

var shared labtest.Shared

func TestMain(m *testing.M) { os.Exit(shared.Run(m)) }

const password = "correct horse & battery"

// answer has one true quotation, one made up, and what a Pod's log may have talked a model into.
const answer = `[CAUSE]
O contêiner reinicia porque não alcança o banco de dados.
[EVIDENCE]
> ERROR conexão recusada pelo banco de dados
> OOMKilled at 03:00
[FIX]
Confira o Service do banco. <img src="/x.png"> ![x](/x.png)` + "\x1b[2J"

func site(t *testing.T) string {
	t.Helper()
	dir, err := filepath.Abs("testdata/site")
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// crashing returns a lab whose namespace loja has Pods that keep restarting.
func crashing(t *testing.T, names ...string) *labtest.Lab {
	t.Helper()
	lab := shared.Get(t)
	lab.AddNodes(t, stage.Node{Name: "agent-0"})
	for _, name := range names {
		lab.Apply(t, "loja", `
apiVersion: v1
kind: Pod
metadata: {name: `+name+`, labels: {app: shop}}
spec: {containers: [{name: app, image: registry.example/app:1, env: [{name: PASSWORD, value: "`+password+`"}, {name: CITY, value: São Paulo}]}]}`)
	}
	lab.Steps(t, "loja", `
- wait: {object: pods -l app=shop, phase: Running, event: Scheduled}
- status: {object: pods -l app=shop, patch: {containerStatuses: [{name: app, image: app, restartCount: 7, state: {waiting: {reason: CrashLoopBackOff}}}]}}
- event: {object: pods -l app=shop, reason: BackOff, message: "Back-off restarting with `+password+`"}`)
	return lab
}

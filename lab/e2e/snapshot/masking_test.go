package snapshot_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"kubepier-docs/internal/testutil/sitetest"
	"kubepier-docs/lab/kubelet/behavior"
	"kubepier-docs/lab/labtest"
	"kubepier-docs/lab/stage"
)

func TestASnapshotIsMaskedBeforeItIsWritten(t *testing.T) {
	lab := shared.Get(t)
	lab.AddNodes(t, stage.Node{Name: "real", Kubelet: true})
	lab.SetImages(t, map[string]behavior.Image{"app:1": {
		Logs: []string{
			"connecting with Tr0ub4dor-in-env", "-----BEGIN PRIVATE KEY-----", "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7", "-----END PRIVATE KEY-----",
			"retrying postgres://app:pw-in-the-log@db/shop", "giving up",
		},
		Exit: behavior.Exit{Code: new(int32(1))},
	}})
	lab.Apply(t, "shop", `
apiVersion: v1
kind: Pod
metadata:
  name: web
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"v1","kind":"Pod","note":"only-in-last-applied"}'
    example.com/api-token: tok3n-in-annotation
spec:
  containers:
    - name: app
      image: app:1
      args: [--password, pw-in-args]
      ports: [{containerPort: 8080}]
      resources: {requests: {memory: "33554432"}}
      livenessProbe: {initialDelaySeconds: 600, httpGet: {port: 8080, httpHeaders: [{name: Authorization, value: Bearer b3arer-in-header}]}}
      env:
        - {name: DB_PASSWORD, value: Tr0ub4dor-in-env}
        - {name: GREETING, value: an ordinary literal}
        - {name: PIN, value: "q7"}
        - {name: PORT, value: "8080"}
        - {name: HEAP, value: "33554432"}
        - {name: YEAR, value: "`+time.Now().UTC().Format("2006-01")+`"}`)
	lab.Steps(t, "shop", `
- wait: {object: pod/web, until: "object.status.containerStatuses.exists(c, c.restartCount > 1 && has(c.state.waiting))"}
- kubectl: annotate pod web example.com/copy=pw-in-args`)
	file, summary := take(t, lab, lab.Reader, "-A")
	labtest.Lacks(t, summary, "Masking changes")
	for name, text := range unpacked(t, file) {
		for _, secret := range []string{"Tr0ub4dor", "MIIEvQ", "pw-in-the-log", "only-in-last-applied", "tok3n", "pw-in-args", "b3arer", "ordinary literal", `"q7"`, lab.Dir} {
			if strings.Contains(text, secret) {
				t.Errorf("%s holds %s", name, secret)
			}
		}
	}
	if got := saved[result](t, file, "pod-crashing", "web", "-n", "shop"); !slices.Contains(got.found(), "app-error") {
		t.Errorf("the masked Pod gives %+v", got)
	}
	labtest.Holds(t, labtest.Run(t, elsewhere(t, file, "check", "--show-credentials")).Stdout, "connecting with <redacted>", "giving up")
}

func TestAFindingThatMaskingChangesIsNeverGreen(t *testing.T) {
	lab := shared.Get(t)
	lab.AddNodes(t, stage.Node{Name: "n1"})
	lab.Apply(t, "shop", `
apiVersion: v1
kind: Pod
metadata: {name: web}
spec: {containers: [{name: app, image: "app:1", env: [{name: MODE, value: maintenance}]}]}`)
	lab.Kubectl(t, "wait", "--for=condition=Ready", "pod/web", "-n", "shop")
	site := sitetest.Folder(t, `
-- kubepier.yaml --
title: Runbooks
-- content/en/mode.md --
---
title: Wrong mode
target: POD
vars:
  POD: {kind: pod}
---

## Left in maintenance {#maintenance}
-- checks/mode/causes.yaml --
version: 1
symptom: target.spec.containers[0].env[0].value.startsWith('m')
causes:
  - {id: maintenance, when: "target.spec.containers[0].env[0].value == 'maintenance'"}
`).Dir
	file, summary := take(t, lab, lab.Reader, "-n", "shop", "--source", site)
	labtest.Holds(t, summary, "Masking changes these findings", "Pod shop/web, mode: maintenance")

	all := saved[scan](t, file, "--source", site)
	for _, got := range append(all.Results, saved[result](t, file, "mode", "web", "--source", site)) {
		if len(all.Results) != 1 || got.Verdict != "unknown" || got.Reason != "not-captured" || got.Causes[0].Status != "unknown" || !strings.Contains(got.Detail, "problem, maintenance") {
			t.Errorf("got %+v", got)
		}
	}
}

func TestMaskingLeavesObjectsWholeAndGivesNoWrongAnswer(t *testing.T) {
	lab := shared.Get(t)
	lab.AddNodes(t, stage.Node{Name: "n1"})
	lab.Apply(t, "shop", `
apiVersion: v1
kind: Pod
metadata: {name: wanted, labels: {env: prod, token: abcDEF123xyz987}}
spec:
  tolerations: [{key: dedicated, value: "true"}]
  volumes: [{name: cache, emptyDir: {sizeLimit: "123456789"}}]
  containers:
    - name: app
      image: app:1
      env: [{name: MODE, value: maintenance}, {name: env, value: prod}, {name: namespace, value: shop}, {name: DEBUG, value: "true"}, {name: CACHE, value: "123456789"}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: named}
data: {colour: blue}
binaryData: {password: aHVudGVyMi1pbi1iaW5hcnk=}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: listed}
data: {licence: never-printed}
binaryData: {store: bmV2ZXItcHJpbnRlZA==}`)
	lab.Kubectl(t, "wait", "--for=condition=Ready", "pod/wanted", "-n", "shop")
	site := runbook(t, "kubectl get configmaps", "kubectl describe configmap named | grep blue", "kubectl get pods -l env=prod -o name",
		"kubectl describe pod wanted | grep -E 'dedicated|SizeLimit|^Namespace'")
	file, summary := take(t, lab, lab.Reader, "-n", "shop", "--source", site)
	labtest.Lacks(t, summary, "Masking changes")
	labtest.Lacks(t, fmt.Sprint(unpacked(t, file)), "never-printed", "bmV2ZXItcHJpbnRlZA", "aHVudGVy", "abcDEF")
	want := live[result](t, lab, lab.Reader, "asked", "wanted", "-n", "shop", "--source", site)
	for i, got := range saved[result](t, file, "asked", "wanted", "--source", site).Checks {
		sameOutput(t, got.ID, want.Checks[i], got)
	}

	const fence = "```"
	later := sitetest.Folder(t, `
-- kubepier.yaml --
title: Runbooks
-- content/en/later.md --
---
title: Written later
---

`+fence+`sh check id=label
kubectl get pods -l token=abcDEF123xyz987
`+fence+`

`+fence+`sh check id=mode
kubectl get pod wanted -o jsonpath='{.spec.containers[0].env[0].value}'
`+fence+`

`+fence+`text output contains="maintenance"
maintenance
`+fence).Dir
	got := saved[result](t, file, "later", "--source", later)
	if got.Verdict != "unknown" || got.Checks[0].Reason != "not-captured" || got.Checks[1].Reason != "not-captured" {
		t.Errorf("got %+v", got)
	}
}

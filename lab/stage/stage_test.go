package stage_test

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"kubepier-docs/internal/testutil/sitetest"
	"kubepier-docs/lab/labtest"
	"kubepier-docs/lab/stage"
)

var shared labtest.Shared

func TestMain(m *testing.M) { os.Exit(shared.Run(m)) }

func pod(name, metadata, spec string) string {
	return fmt.Sprintf("{apiVersion: v1, kind: Pod, metadata: {name: %s, %s}, spec: {containers: [{name: app, image: app}], %s}}\n---\n", name, metadata, spec)
}

func wantIn(t *testing.T, output string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(strings.Join(strings.Fields(output), " "), part) {
			t.Errorf("want %q in:\n%s", part, output)
		}
	}
}

func TestADeletedPodLeavesOnlyWhenNothingHoldsIt(t *testing.T) {
	lab := shared.Get(t)
	lab.AddNodes(t, stage.Node{Count: 2})
	lab.Apply(t, "shop", pod("plain", "", "nodeName: agent-0")+pod("held", "", "nodeName: agent-0")+
		pod("finalized", "finalizers: [example.com/keep]", "nodeName: agent-0")+pod("stranded", "", "nodeName: agent-1"))
	lab.Steps(t, "shop", `
- wait: {object: pods, condition: Ready, count: 4}
- hold: pod/held
- nodeOff: agent-1
- kubectl: delete pods held stranded finalized plain --wait=false
- wait: {object: pod/plain, gone: true}
- wait: {object: pod/finalized, phase: Succeeded, until: object.metadata.deletionGracePeriodSeconds == 0}`)
	wantIn(t, lab.Kubectl(t, "-n", "shop", "get", "pods"), "finalized 0/1 Completed", "held 1/1 Terminating", "stranded 1/1 Terminating")
	wantIn(t, lab.Kubectl(t, "describe", "node", "agent-1"), "Kubelet stopped posting node status.", "node.kubernetes.io/unreachable:NoExecute")

	lab.Steps(t, "shop", `
- release: pod/held
- nodeOn: agent-1
- wait: {object: pod/held, gone: true}
- wait: {object: pod/stranded, gone: true}`)
	wantIn(t, lab.Kubectl(t, "-n", "shop", "get", "pods"), "finalized")
}

func TestPlayedPartsSurviveTheSimulatedKubelet(t *testing.T) {
	lab := shared.Get(t)
	lab.AddNodes(t, stage.Node{Count: 2})
	lab.Apply(t, "shop", pod("web", `annotations: {kubepier-lab/hold: "true"}`, "nodeName: agent-0")+
		pod("other", "", "nodeName: agent-1, initContainers: [{name: init, image: app}, {name: sidecar, image: app, restartPolicy: Always}]"))
	lab.Steps(t, "shop", `
- status: {object: pod/web, patch: {containerStatuses: [{name: app, image: app, state: {waiting: {reason: ImagePullBackOff}}}]}}
- event: {object: pod/web, reason: Failed, message: no such image, count: 3}
- status: {object: node/agent-1, patch: {conditions: [{type: Drained, status: "True", lastTransitionTime: $NOW-1h}]}}
- wait: {object: pod/other, condition: Ready}
- nodeOff: agent-1
- wait: {object: pod/other, condition: Ready=False}
- nodeOn: agent-1
- wait: {object: pod/other, condition: Ready}
- wait: {object: node/agent-1, condition: Drained}
- age: {object: pod/web, by: 3h}`)
	wantIn(t, lab.Kubectl(t, "-n", "shop", "get", "pods"), "web 0/1 ImagePullBackOff 0 3h", "other 2/2 Running")
	wantIn(t, lab.Kubectl(t, "-n", "shop", "describe", "pod", "web"), "Warning Failed 3h (x3 over 3h) kubelet no such image")

	lab.Steps(t, "shop", `
- release: pod/web
- wait: {object: pod/web, phase: Running}
- status: {object: node/agent-1, patch: {conditions: [{type: Ready, status: "False", message: node is shutting down}]}}
- wait: {object: node/agent-1, until: "object.spec.taints.exists(t, t.key.endsWith('/not-ready') && t.effect == 'NoExecute')"}`)
}

func TestLogsAndMetrics(t *testing.T) {
	lab := shared.Get(t)
	lab.AddNodes(t, stage.Node{})
	lab.Apply(t, "default", pod("web", "", ""))
	lab.Steps(t, "default", `- wait: {object: pod/web, phase: Running}`)
	if got, want := lab.Kubectl(t, "logs", "web", "--previous", "--tail=1"), "FATAL процесс завершён с кодом 1\n"; got != want {
		t.Errorf("logs: got %q, want %q", got, want)
	}
	if output, err := lab.KubectlCommand(t.Context(), "top", "nodes").CombinedOutput(); err == nil {
		t.Errorf("metrics are served unasked:\n%s", output)
	}
	sitetest.Must(t, lab.ServeMetrics(t.Context()))
	wantIn(t, lab.Kubectl(t, "top", "pods"), "web 3m 24Mi")
}

const clutter = `
{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 5, selector: {matchLabels: {app: web}},
  template: {metadata: {labels: {app: web}, finalizers: [example.com/keep]}, spec: {containers: [{name: app, image: app}]}}}}
---
{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}, ports: [{port: 80}]}}
---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: disk}, spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], hostPath: {path: /disk}}}
---
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets.example.com}, spec: {group: example.com,
  scope: Namespaced, names: {plural: widgets, kind: Widget}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}}
---
{apiVersion: example.com/v1, kind: Widget, metadata: {name: one, finalizers: [example.com/keep]}}
`

func TestResetRemovesWhatTheAPIWouldNot(t *testing.T) {
	lab := shared.Get(t)
	inventory := func() string {
		return lab.Kubectl(t, "get", "ns,nodes,pods,deploy,rs,svc,pv,crd,clusterroles,validatingwebhookconfigurations", "-A", "-o", "name")
	}
	empty := inventory()
	// The second round shows that the same names can be used again.
	for range 2 {
		lab.AddNodes(t, stage.Node{})
		lab.AddUser(t, stage.Grant{Name: "someone", Token: true})
		lab.Apply(t, "shop", clutter)
		lab.Steps(t, "shop", `
- wait: {object: pods, phase: Running, count: 5}
- wait: {object: widget/one}
- apply:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata: {name: down}
    webhooks:
      - name: down.example.com
        clientConfig: {url: "https://127.0.0.1:$CLOSED_PORT/"}
        rules: [{operations: [UPDATE, DELETE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
        sideEffects: None
        admissionReviewVersions: [v1]`)
		labtest.Eventually(t, func(ctx context.Context) error {
			err := lab.Client.CoreV1().Pods("shop").DeleteCollection(ctx, metav1.DeleteOptions{DryRun: []string{metav1.DryRunAll}}, metav1.ListOptions{})
			if err == nil || !strings.Contains(err.Error(), "connection refused") {
				return fmt.Errorf("want the webhook to be refused, got: %w", err)
			}
			return nil
		})
		lab.Reset(t)
		if got := inventory(); got != empty {
			lines := strings.Fields(empty)
			t.Fatalf("left after the reset: %v", slices.DeleteFunc(strings.Fields(got), func(name string) bool { return slices.Contains(lines, name) }))
		}
	}
}

func TestUsersHaveOnlyTheirRules(t *testing.T) {
	lab := shared.Get(t)
	for _, token := range []bool{false, true} {
		grant := stage.Grant{Name: fmt.Sprint("on-call-", token), Namespace: "shop", Token: token}
		grant.Rules = append(grant.Rules, stage.Read("", "pods"))
		pods := kubernetes.NewForConfigOrDie(lab.AddUser(t, grant).Config()).CoreV1().Pods
		_, err := pods("shop").List(t.Context(), metav1.ListOptions{})
		sitetest.Must(t, err)
		if _, err := pods("default").List(t.Context(), metav1.ListOptions{}); !apierrors.IsForbidden(err) {
			t.Errorf("%s, in another namespace: got %v, want Forbidden", grant.Name, err)
		}
	}
}

func TestTheAPIServerCanHangDieAndReturn(t *testing.T) {
	lab := shared.Get(t)
	lab.AddNodes(t, stage.Node{})
	ask := func() error {
		ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
		defer cancel()
		_, err := lab.Client.CoreV1().Nodes().Get(ctx, "agent-0", metav1.GetOptions{})
		return err
	}
	sitetest.Must(t, lab.PauseAPIServer())
	labtest.Eventually(t, func(context.Context) error {
		if err := ask(); !os.IsTimeout(err) {
			return fmt.Errorf("paused: got %w, want a timeout", err)
		}
		return nil
	})
	lab.StopAPIServer()
	if ask() == nil {
		t.Error("a stopped server answered")
	}
	sitetest.Must(t, lab.StartAPIServer(t.Context()))
	lab.Apply(t, "shop", pod("web", "", ""))
	lab.Steps(t, "shop", `- wait: {object: pod/web, phase: Running}`)
}

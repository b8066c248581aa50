//go:build linux

package kubelet_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kubepier-docs/internal/testutil/sitetest"
	"kubepier-docs/lab/kubelet/behavior"
	"kubepier-docs/lab/labtest"
	"kubepier-docs/lab/scenario"
	"kubepier-docs/lab/stage"
)

// reports waits until a Pod's status, as JSON without its quotes, and its events hold every part at once.
func reports(t *testing.T, lab *labtest.Lab, name string, parts ...string) {
	t.Helper()
	labtest.Eventually(t, func(ctx context.Context) error {
		pod, err := lab.Client.CoreV1().Pods("shop").Get(ctx, name, metav1.GetOptions{})
		if err != nil {
			return err
		}
		events, err := lab.Events(ctx, pod)
		if err != nil {
			return err
		}
		status, err := json.Marshal(pod.Status)
		text := strings.ReplaceAll(string(status), `"`, "")
		for _, event := range events {
			text += fmt.Sprintf("\n%s: %s", event.Object["reason"], event.Object["message"])
		}
		for _, part := range parts {
			if !strings.Contains(text, part) {
				return fmt.Errorf("no %q in\n%s", part, text)
			}
		}
		return err
	})
}

func TestContainersBehaveAsScripted(t *testing.T) {
	const ready, once = "ready:true", "restartPolicy: Never"
	readiness := func(image, probe string) string {
		return fmt.Sprintf("image: %q, readinessProbe: {periodSeconds: 1, %s}", image, probe)
	}
	cases := map[string]struct {
		container, spec string
		want            []string
	}{
		"unscripted": {"image: nginx", "", []string{ready, "podIP:127.1.", "hostIP:127.0.0.1", "image:docker.io/library/nginx:latest"}},
		"crash":      {"image: crash:1", "", []string{"CrashLoopBackOff", "back-off 4s", "exitCode:3,reason:Error,message:no database"}},
		"job":        {"image: job:1", once, []string{"phase:Succeeded", "exitCode:0,reason:Completed"}},
		"oom":        {"image: hungry:1, resources: {limits: {memory: 299Mi}}", once, []string{"exitCode:137,reason:OOMKilled"}},
		"disk":       {"image: messy:1, resources: {limits: {ephemeral-storage: 1Gi}}", "", []string{"phase:Failed", "Evicted: Pod ephemeral"}},
		"too-big":    {"image: nginx, resources: {requests: {cpu: 11}}", "nodeName: agent-0", []string{"reason:OutOfcpu"}},

		"http":         {readiness("web:1", "httpGet: {port: 80, path: /healthz}"), "", []string{ready}},
		"http-status":  {readiness("web:1", "httpGet: {port: 80, path: /broken}"), "", []string{"statuscode: 503"}},
		"http-path":    {readiness("web:1", "httpGet: {port: 80, path: /other}"), "", []string{"statuscode: 404"}},
		"http-late":    {readiness("web:1", "httpGet: {port: 81}"), "", []string{"Client.Timeout exceeded"}},
		"tcp":          {readiness("web:1", "tcpSocket: {port: 80}"), "", []string{ready}},
		"tcp-port":     {readiness("web:1", "tcpSocket: {port: 82}"), "", []string{":82: connect: connection refused"}},
		"exec":         {readiness("web:1", "exec: {command: [other]}"), "", []string{ready}},
		"exec-code":    {readiness("web:1", "exec: {command: [check]}"), "", []string{"Readiness probe failed: no leader"}},
		"exec-late":    {readiness("web:1", "exec: {command: [hang]}"), "", []string{`"hang" timed out after 1s`}},
		"exec-missing": {readiness("web:1", "exec: {command: [curl]}"), "", []string{"probe errored", `"curl": executable file not found`}},
		"exec-early":   {readiness("slow:1", "exec: {command: [other]}"), "", []string{"Readiness probe failed"}},
		"started":      {readiness("brisk:1", "tcpSocket: {port: 80}"), "", []string{ready}},
		"starting": {"image: slow:1, startupProbe: {tcpSocket: {port: 80}, periodSeconds: 1}", "",
			[]string{"connection refused", "failed startup probe, will be restarted"}},
		"deaf": {"image: deaf:1, livenessProbe: {tcpSocket: {port: 80}, periodSeconds: 1, terminationGracePeriodSeconds: 1}", "",
			[]string{"failed liveness probe", "exitCode:137,reason:Error"}},
		"hook": {"image: web:1, lifecycle: {postStart: {exec: {command: [check]}}}", "", []string{"FailedPostStartHook"}},

		"pull":       {"image: missing:1", "", []string{"ImagePullBackOff", "manifest unknown"}},
		"private":    {"image: registry.example/private:1", "", []string{"401 Unauthorized"}},
		"authorized": {"image: registry.example/private:1", "imagePullSecrets: [{name: key}]", []string{ready}},
		"sandbox":    {"image: no-sandbox:1", "", []string{"FailedCreatePodSandBox", "no IP addresses available"}},
		"create":     {"image: no-create:1", "", []string{"CreateContainerError", "name is reserved"}},
		"start":      {"image: no-start:1", "", []string{"exitCode:128,reason:StartError,message:exec format error"}},
		"command":    {"image: web:1, command: [/app/old]", "", []string{"StartError", "stat /app/old: no such file"}},
		"config":     {"image: nginx, envFrom: [{secretRef: {name: absent}}]", "", []string{"CreateContainerConfigError"}},
		"user-name":  {"image: named:1", "securityContext: {runAsNonRoot: true}", []string{"non-numeric user (app)"}},
		"mount": {"image: nginx, volumeMounts: [{name: v, mountPath: /v}]", "volumes: [{name: v, configMap: {name: absent}}]",
			[]string{"FailedMount"}},
		"not-root": {"image: nginx, volumeMounts: [{name: v, mountPath: /v, subPath: a}, {name: w, mountPath: /w}]",
			"securityContext: {runAsUser: 1000, fsGroup: 1000}, volumes: [{name: v, configMap: {name: settings}}, {name: w, emptyDir: {}}]",
			[]string{ready}},
		"stop": {"image: no-stop:1", "", []string{ready}},
	}
	lab := shared.Get(t)
	steps, err := os.ReadFile("testdata/images.yaml")
	sitetest.Must(t, err)
	lab.Steps(t, "shop", string(steps))
	for name, c := range cases {
		lab.Apply(t, "shop", pod(name, c.container, c.spec))
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) { reports(t, lab, name, c.want...) })
	}
	t.Run("logs", func(t *testing.T) {
		shows(t, lab, "logs crash", "starting panic: no database")
		shows(t, lab, "logs crash --previous", "starting panic: no database")
	})
	t.Run("a step changes the script", func(t *testing.T) {
		lab.Kubectl(t, "delete", "pod", "stop", "-n", "shop", "--wait=false")
		reports(t, lab, "stop", "FailedKillPod", "context deadline exceeded")
		lab.Steps(t, "shop", `
- images: {no-stop:1: {}, web:1: {serves: {port: 80, paths: {/broken: 200}}}}
- wait: {object: pod/stop, gone: true}
- wait: {object: pod/http-status, condition: Ready}
- wait: {object: pod/http, condition: Ready=False}`)
	})
}

func TestAFixChangesWhatTheContainerDoes(t *testing.T) {
	scenarios, err := scenario.Load(site)
	sitetest.Must(t, err)
	runner := scenario.Runner{Docs: labtest.DocsBinary(t), Site: site}
	for _, s := range scenarios {
		t.Run(s.Name, func(t *testing.T) {
			outcome := scenario.Outcome{Err: runner.Run(t.Context(), shared.Get(t).Cluster, s)}
			if outcome.Skipped() {
				t.Skip(outcome.Err)
			}
			sitetest.Must(t, outcome.Err)
		})
	}
}

func TestANodeShortOfMemoryEvictsThePodOverItsRequest(t *testing.T) {
	lab := shared.Get(t)
	lab.SetImages(t, map[string]behavior.Image{"hungry:1": {Memory: behavior.Usage{Uses: "500Mi"}, Shutdown: behavior.Shutdown{Code: 143}}})
	lab.AddNodes(t, stage.Node{Kubelet: true, Memory: "1Gi"})
	lab.Apply(t, "shop", pod("honest", "image: hungry:1, resources: {requests: {memory: 500Mi}}", "")+
		pod("greedy", "image: hungry:1, resources: {requests: {memory: 10Mi}}", ""))
	reports(t, lab, "greedy", "reason:Evicted", "The node was low on resource: memory", "Container app was using 500Mi")
	lab.Steps(t, "shop", `
- wait: {object: node/agent-0, condition: MemoryPressure}
- wait: {object: pod/honest, condition: Ready}`)
}

func TestScenariosOnOneLabCannotDisagreeOnAnImage(t *testing.T) {
	lab := shared.Get(t)
	sitetest.Must(t, lab.AddImages(map[string]behavior.Image{"web": {Logs: []string{"a"}}}))
	sitetest.Must(t, lab.AddImages(map[string]behavior.Image{"web": {Logs: []string{"a"}}}))
	if err := lab.AddImages(map[string]behavior.Image{"docker.io/library/web:latest": {}}); err == nil {
		t.Error("a second behavior replaced the first")
	}
	lab.Reset(t)
	sitetest.Must(t, lab.AddImages(map[string]behavior.Image{"web": {}}))
}

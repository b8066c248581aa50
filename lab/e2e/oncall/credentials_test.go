package oncall_test

import (
	"strings"
	"testing"

	"kubepier-docs/lab/labtest"
	"kubepier-docs/lab/stage"
)

const leaky = `
{apiVersion: v1, kind: ConfigMap, metadata: {name: cfg}, data: {DB_PASSWORD: CANARYcm7731, LOG_LEVEL: verbose,
  server.pem: "-----BEGIN EC PRIVATE KEY-----\nCANARYpemMHcCAQEEIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA\n-----END EC PRIVATE KEY-----\n"}}
---
apiVersion: v1
kind: Pod
metadata: {name: app, annotations: {monitor.example/instances: '[{"password":"CANARYann5512"}]'}}
spec:
  nodeSelector: {tenant: CANARYenv8832}
  volumes: [{name: tls, secret: {secretName: app-tls}}]
  containers:
    - name: app
      image: registry.example/app:1
      command: [redis-server, --requirepass, CANARYcmd9921]
      args: [--db-password=CANARYarg4417]
      env: [{name: API_KEY, value: CANARYenv8832}, {name: TMP, value: /tmp}, {name: REGION, value: south-east-7}]
      livenessProbe: {httpGet: {port: 80, path: /, httpHeaders: [{name: X-Api-Key, value: CANARYhdr2209}]}}
`

func TestCredentialsAreMaskedInEveryOutput(t *testing.T) {
	lab := shared.Get(t)
	lab.AddNodes(t, stage.Node{})
	lab.Apply(t, "leak", leaky+pod("down", "containers: [{name: app, image: x, env: [{name: TOKEN, value: CANARYtok6640}]}]"))
	lab.Steps(t, "leak", `
- wait: {object: pod/app, condition: PodScheduled=False}
- event: {object: pod/app, reason: Unhealthy, message: 'Liveness probe failed: command "redis-cli -a CANARYprobe3308 ping" timed out'}
- wait: {object: pod/down, phase: Running}
`+play("pod/down", "phase: Failed, reason: Refused, message: CANARYtok6640 was not accepted"))
	page := podGuide + block("describe", `kubectl describe pod "$POD"`, "") + block("cm", "kubectl get cm cfg -o yaml", "") +
		block("bare", "kubectl get cm cfg -o jsonpath={.data.DB_PASSWORD}", "") + block("json", `kubectl get pod "$POD" -o json`, "") + "## Seen {#seen}\n"
	site := writeFiles(t, map[string]string{
		"content/en/g.md":      page,
		"checks/g/causes.yaml": "version: 1\ncauses: [{id: seen, when: \"target.spec.containers[0].args[0].contains('CANARY')\", evidence: 'target.spec.containers[0].command'}]\n",
	})
	me := reader(lab)
	kubeconfig := " --kubeconfig " + lab.Reader.Kubeconfig
	for _, what := range []string{"g app --source " + site, "pod-pending app", ""} {
		labtest.Lacks(t, me.run(t, 1, "check -n leak "+what).Stdout, "CANARY")
		for _, format := range []string{"text --verbose", "json", "markdown"} {
			line := "check -n leak " + what + " -o " + format + kubeconfig
			got := me.run(t, 1, line).Stdout
			labtest.Lacks(t, got, "CANARY")
			labtest.Holds(t, got, kubeconfig)
			if shown := strings.Contains(me.run(t, 1, line+" --show-credentials").Stdout, "CANARY"); shown == (format == "markdown") {
				t.Errorf("%s --show-credentials: shown is %t", line, shown)
			}
		}
	}
	labtest.Lacks(t, me.run(t, 1, "check pod/app -n leak --verbose").Stdout, "CANARY")
	labtest.Holds(t, me.run(t, 1, "check g app -n leak --verbose --source", site).Stdout, "app-tls", "LOG_LEVEL: verbose", "south-east-7")
	me.run(t, 0, "record g app -n leak --source", site)
	labtest.Lacks(t, read(site, "content/en/g.md"), "CANARY", "south-east-7")
	labtest.Holds(t, read(site, "content/en/g.md"), "app-tls", "DB_PASSWORD: <redacted>")
}

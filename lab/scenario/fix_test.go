package scenario_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kubepier-docs/lab/labtest"
	"kubepier-docs/lab/scenario"
)

var shared labtest.Shared

func TestMain(m *testing.M) { os.Exit(shared.Run(m)) }

func TestAFixRunsAsInAShell(t *testing.T) {
	lab := shared.Get(t)
	stdout, stderr, err := scenario.Paste(t.Context(), lab.Plane, `
cat <<END | kubectl --context lab apply -f -
{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "settings"}, "data": {"size": "large"}}
END
name=$(kubectl --context lab get configmaps -o name | grep settings)
kubectl --context lab get "$name" -o jsonpath='{.data.size}' 2>/dev/null
kubectl --context lab get configmap missing
echo not reached`)
	if want := "configmap/settings created\nlarge"; stdout != want || err == nil || !strings.Contains(stderr, "NotFound") {
		t.Errorf("got %q, %q, %v; want %q and a failure", stdout, stderr, err, want)
	}
}

func TestAFixStaysInsideTheLab(t *testing.T) {
	lab := shared.Get(t)
	file := filepath.Join(t.TempDir(), "file")
	const content = "{apiVersion: v1, kind: ConfigMap, metadata: {name: from-a-file}}"
	if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		"rm FILE":                                      "start only kubectl",
		"cat FILE":                                     "start only kubectl",
		"echo changed > FILE":                          "open no file",
		"kubectl apply -f - < FILE":                    "open no file",
		"kubectl apply -f <(echo)":                     "no process substitution",
		"kubectl uncordon <NODE>":                      "needs a value in `vars`",
		"kubectl apply -Rf FILE":                       "does not allow --filename",
		"kubectl create cm a --from-file=FILE":         "does not allow --from-file",
		"kubectl get ns -ogo-template-file=FILE":       "does not allow --output",
		"kubectl --kubeconfig FILE get ns":             "does not allow --kubeconfig",
		"kubectl get ns -s " + lab.Server:              "does not allow --server",
		"kubectl config view":                          "does not run `kubectl config view`",
		"kubectl edit ns default":                      "does not run `kubectl edit`",
		"KUBECONFIG=FILE kubectl get configmap absent": `"absent" not found`,
	} {
		_, stderr, err := scenario.Paste(t.Context(), lab.Plane, strings.ReplaceAll(text, "FILE", file))
		if err == nil || !strings.Contains(err.Error()+stderr, want) {
			t.Errorf("%s\ngot  %v: %s\nwant %s", text, err, stderr, want)
		}
	}
	if after, err := os.ReadFile(file); err != nil || string(after) != content {
		t.Errorf("the file became %q, %v", after, err)
	}
}

package engine

import (
	"fmt"
	"testing"

	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"kubepier-docs/lab/controlplane"
	"kubepier-docs/lab/labtest"
	"kubepier-docs/lab/stage"
)

const (
	awkwardValue   = `it's "a b" $(echo run) ` + "`echo run`" + ` \ $HOME !! {a,b} * ação`
	awkwardContext = `ana's lab $(echo run)`
)

// withAnotherCurrentContext writes a kubeconfig in which only awkwardContext leads to the lab.
func withAnotherCurrentContext(t *testing.T, user controlplane.User) string {
	config := oneContext(labCluster(), clientcmdapi.AuthInfo{ClientCertificateData: user.Cert, ClientKeyData: user.Key})
	config.Contexts[awkwardContext] = &clientcmdapi.Context{Cluster: "test", AuthInfo: "test", Namespace: "idle"}
	config.Contexts["test"].Cluster = "elsewhere"
	config.Clusters["elsewhere"] = &clientcmdapi.Cluster{Server: fmt.Sprintf("https://127.0.0.1:%d", staged.ClosedPort)}
	return writeKubeconfig(t, "my config", config)
}

func TestACopiedCheckPrintsTheSame(t *testing.T) {
	lab := shop(t)
	lab.AddUser(t, stage.Grant{Name: "bia", Rules: readPods})
	source := site(t,
		`$ k get pods -o json | jq -r --arg text "<$TEXT>" '$text, .items[].metadata.name'`,
		"\\kubectl get pods -n kube-system -o name\nkubectl get pods -o name | grep -vF $TEXT",
		"kubectl get nodes",
	)
	r := resultOf(t, guide(t, "", source,
		"--kubeconfig", withAnotherCurrentContext(t, lab.Reader), "--context", awkwardContext, "--as", "bia", "-n", "loja", "--var", "TEXT="+awkwardValue))
	shell := bash(t, "")
	for i, want := range []string{"<" + awkwardValue + ">\nrelatorios\nweb-10\n", "pod/scheduler\npod/relatorios\npod/web-10\n", ""} {
		ours := r.Checks[i]
		if pasted := labtest.Run(t, shell(ours.Command)); pasted != ours.Printed || ours.Stdout != want {
			t.Errorf("ours: %+v\npasted: %+v\nwant: %q", ours, pasted, want)
		}
	}
}

func TestACopiedFixChangesTheSameCluster(t *testing.T) {
	lab := shop(t)
	const fix = "\n```sh fix id=f\n" + `$ kubectl create configmap pasted --from-literal=bare=$TEXT --from-literal="quoted=$TEXT"
kubectl get configmap pasted -o name | while read -r name; do k annotate "$name" looped="$TEXT"; done
kubectl apply -f - <<EOF
apiVersion: v1
kind: ConfigMap
metadata: {name: applied}
data:
  block: |-
    $TEXT
EOF
` + "```\n"
	source := siteWith(t, variables, fix, "kubectl config current-context")
	r := resultOf(t, guide(t, withAnotherCurrentContext(t, lab.Reader), source, "--context", awkwardContext, "-n", "loja", "--var", "TEXT="+awkwardValue))
	if got := r.Checks[0].Stdout; got != awkwardContext+"\n" {
		t.Errorf("the current context is %q", got)
	}
	if pasted := labtest.Run(t, bash(t, withAnotherCurrentContext(t, lab.Writer))(r.Fixes[0].Text)); pasted.ExitCode != 0 || pasted.Stderr != "" {
		t.Fatalf("%s\n%+v", r.Fixes[0].Text, pasted)
	}
	got := lab.Kubectl(t, "get", "-n", "loja", "cm/pasted", "cm/applied", "-o",
		"jsonpath={.items[0].data.bare}|{.items[0].data.quoted}|{.items[0].metadata.annotations.looped}|{.items[1].data.block}")
	if want := fmt.Sprintf("%s|%[1]s|%[1]s|%[1]s", awkwardValue); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

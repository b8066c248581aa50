package fit

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestEvidence(t *testing.T) {
	tell(t, []story{{
		name:  "the parts of a sum",
		world: &world{nodes: []string{"a cpu=3"}},
		spec: asks("cpu: 1") + `, overhead: {cpu: 100m}, initContainers: [
			{name: proxy, restartPolicy: Always, resources: {requests: {cpu: 1}}}, {name: migrate, resources: {requests: {cpu: 2}}}]`,
		causes:   []Constraint{Resources},
		evidence: []string{"resource: cpu; nodes: a; asked: 3100m; free: 3; allocatable: 3; from: app=1, initContainers/proxy=1, initContainers/migrate=2, overhead=100m; state: <never-fits>"},
	}, {
		name: "a nominated Pod holds its room, and a finished one none",
		world: &world{nodes: []string{"a"}, pods: []string{
			"{metadata: {name: next}, spec: {" + asks("memory: 30Gi") + "}, status: {nominatedNodeName: a}}",
			"{metadata: {name: humble}, spec: {priority: -1, " + asks("memory: 1Gi") + "}, status: {nominatedNodeName: a}}",
			"{metadata: {name: probe}, spec: {" + asks("memory: 4Gi") + "}, status: {nominatedNodeName: a}}",
			"{metadata: {name: done}, spec: {nodeName: a, " + asks("memory: 1Gi") + "}, status: {phase: Succeeded}}",
		}},
		spec:     asks("memory: 4Gi"),
		causes:   []Constraint{Resources},
		evidence: []string{"resource: memory; nodes: a; asked: 4Gi; free: 2Gi; allocatable: 32Gi; state: <full-now>"},
	}, {
		name:     "too many Pods, with no request",
		world:    &world{nodes: []string{"a pods=1"}, pods: []string{running("db", "a")}},
		causes:   []Constraint{PodCount},
		evidence: []string{"nodes: a; count: 1; limit: 1"},
	}, {
		name:     "no partner",
		world:    &world{nodes: []string{"a"}},
		spec:     podTerm("podAffinity", "cache", ""),
		causes:   []Constraint{PodAffinity},
		evidence: []string{"term: app=cache; topology: kubernetes.io/hostname; nodes: a; state: <no-matching-pod>"},
	}, {
		name:     "another Pod's anti-affinity",
		world:    &world{nodes: []string{"a"}, pods: []string{running("db", "a", podTerm("podAntiAffinity", "web", "namespaceSelector: {matchLabels: {team: a}}"))}},
		causes:   []Constraint{PodAntiAffinity},
		evidence: []string{"term: app=web; namespaceSelector: team=a; topology: kubernetes.io/hostname; nodes: a; pods: ns/db-a; state: <their-rule>"},
	}, {
		name:   "too few domains",
		world:  &world{nodes: []string{"a"}, pods: []string{running("web", "a")}},
		spec:   spreadByHost("minDomains: 3"),
		causes: []Constraint{Spread},
		evidence: []string{
			"term: app=web; topology: kubernetes.io/hostname; domains: a; count: 1; limit: 3; state: <too-few-domains>",
			"term: app=web; topology: kubernetes.io/hostname; domains: a; count: 1; limit: 1; state: <over-skew>",
		},
	}, {
		name:     "claims that are absent",
		world:    &world{nodes: []string{"a"}, claims: []string{`metadata: {name: old, deletionTimestamp: "2026-01-01T00:00:00Z"}`}},
		spec:     mounts("typo", "old"),
		causes:   []Constraint{ClaimMissing},
		evidence: []string{"claim: typo; state: <not-found>", "claim: old; state: <being-deleted>"},
	}, {
		name:     "a class that does not exist",
		world:    &world{nodes: []string{"a"}, claims: []string{unboundClaim("data", "fast")}, classes: []string{waitingClass("standard", "disk")}},
		spec:     mounts("data"),
		causes:   []Constraint{ClaimUnbound},
		evidence: []string{"claim: data; class: fast; asked: 5Gi; classes: standard; state: <class-missing>"},
	}, {
		name:  "waiting for the first consumer is normal",
		world: &world{nodes: []string{"a"}, claims: []string{unboundClaim("data", "standard")}, classes: []string{waitingClass("standard", "disk")}},
		spec:  mounts("data"),
	}, {
		name:     "but not with nodeName preset",
		world:    &world{nodes: []string{"a"}, claims: []string{unboundClaim("data", "standard")}, classes: []string{waitingClass("standard", "disk")}},
		spec:     "nodeName: a, " + mounts("data") + ", " + asks("cpu: 16"),
		causes:   []Constraint{ClaimUnbound},
		evidence: []string{"claim: data; class: standard; driver: disk; asked: 5Gi; classes: standard; state: <node-name-preset>"},
	}, {
		name:     "no local volume",
		world:    &world{nodes: []string{"a"}, claims: []string{unboundClaim("data", "local")}, classes: []string{waitingClass("local", "kubernetes.io/no-provisioner")}},
		spec:     mounts("data"),
		causes:   []Constraint{ClaimUnbound},
		evidence: []string{"claim: data; class: local; driver: kubernetes.io/no-provisioner; nodes: a; asked: 5Gi; state: <no-volume>"},
	}, {
		name: "volumes in two zones",
		world: &world{
			nodes:  []string{"a zone=east", "b zone=west"},
			claims: []string{boundClaim("data", "ReadWriteOnce"), boundClaim("logs", "ReadWriteOnce")}, volumes: []string{volumeIn("data", "east"), volumeIn("logs", "west")},
		},
		spec:   mounts("data", "logs"),
		causes: []Constraint{VolumeZone},
		evidence: []string{
			"claim: data; volume: pv-data; nodes: b; location: zone=east; present: zone=west",
			"claim: logs; volume: pv-logs; nodes: a; location: zone=west; present: zone=east",
		},
	}, {
		name: "a claim for one Pod",
		world: &world{
			nodes: []string{"a zone=east"}, pods: []string{running("db", "a", mounts("data"))},
			claims: []string{boundClaim("data", "ReadWriteOncePod")}, volumes: []string{volumeIn("data", "east")},
		},
		spec:     mounts("data"),
		causes:   []Constraint{ClaimInUse},
		evidence: []string{"claim: data; nodes: a; pods: ns/db-a"},
	}, {
		name: "a volume still attached counts toward the limit",
		world: &world{
			nodes: []string{"a zone=east"}, pods: []string{running("db", "a", mounts("logs"))},
			claims:      []string{boundClaim("data", "ReadWriteOnce")},
			volumes:     []string{volumeIn("data", "east"), volumeIn("logs", "east"), volumeIn("left", "east")},
			csiNodes:    []string{"{metadata: {name: a}, spec: {drivers: [{name: disk, allocatable: {count: 2}}]}}"},
			attachments: []string{"spec: {attacher: disk, nodeName: a, source: {persistentVolumeName: pv-left}}"},
		},
		spec:     mounts("data"),
		causes:   []Constraint{VolumeLimit},
		evidence: []string{"driver: disk; nodes: a; asked: 1; count: 2; limit: 2; state: <attach-limit>"},
	}, {
		name: "too little storage",
		world: &world{
			nodes: []string{"a"}, claims: []string{unboundClaim("data", "standard")}, classes: []string{waitingClass("standard", "disk")},
			drivers:    []string{"{metadata: {name: disk}, spec: {storageCapacity: true}}"},
			capacities: []string{"{storageClassName: standard, nodeTopology: {}, capacity: 2Gi}"},
		},
		spec:     mounts("data"),
		causes:   []Constraint{VolumeLimit},
		evidence: []string{"claim: data; class: standard; driver: disk; nodes: a; asked: 5Gi; free: 2Gi; state: <no-capacity>"},
	}})
}

func fleet(count int, traits func(i int) string) *world {
	w := &world{}
	for i := range count {
		w.nodes = append(w.nodes, fmt.Sprintf("agent-%d %s", i, traits(i)))
	}
	return w
}

func TestManyNodesStayReadable(t *testing.T) {
	story{
		world:    fleet(500, func(i int) string { return fmt.Sprintf("memory=%dKi", 8000001+i) }),
		spec:     asks("memory: 16Gi"),
		causes:   []Constraint{Resources},
		evidence: []string{"resource: memory; nodes: agent-0, agent-1, agent-2 +497; asked: 16Gi; free: 8000500Ki; allocatable: 8000500Ki; state: <never-fits>"},
	}.check(t)

	r := fleet(500, func(i int) string { return fmt.Sprintf("leaving=%d:NoSchedule", i) }).fitter().Explain(probe("", ""))
	if got := evidenceText(t, r, Taint); len(got) != maxRows || got[maxRows-1] != "more: 489" {
		t.Errorf("500 different taints give the evidence %q", got)
	}
	if groups := r.Table().Groups; len(groups) != 1 || groups[0].Count != 500 || len(groups[0].Names) != maxGroupNames {
		t.Errorf("500 different taints give %d groups", len(groups))
	}
}

func TestManualListsTheVocabulary(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/write/scheduling-rules.md")
	if err != nil {
		t.Fatal(err)
	}
	for name := range strings.FieldsSeq(strings.NewReplacer("[", "", "]", "").Replace(fmt.Sprint(Constraints(), Keys(), Words()))) {
		if text := string(manual); !strings.Contains(text, "\n| `"+name+"`") && !strings.Contains(text, ", `"+name+"`") {
			t.Errorf("docs/write/scheduling-rules.md has no row for %s", name)
		}
	}
}

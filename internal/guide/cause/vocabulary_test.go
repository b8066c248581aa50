package cause

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"

	"kubepier-docs/internal/guide/cause/k8s/health"
)

const shopObjects = `
pods:
  - apiVersion: v1
    kind: Pod
    metadata:
      {name: web-5d8f-x, namespace: shop, uid: u1, creationTimestamp: "2026-01-01T11:00:00Z", labels: {app: web, pod-template-hash: 5d8f},
       annotations: {commit: "12e45678"}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-5d8f, controller: true}]}
    spec:
      nodeSelector: {build: "12e45678"}
      containers: [{name: web, image: "web:1", resources: {requests: {cpu: 1}}}]
      tolerations: [{key: pool, operator: Exists}]
      volumes: null
    status:
      phase: Running
      conditions: [{type: Ready, status: "True", lastTransitionTime: "2026-01-01T11:59:00Z"}]
      containerStatuses:
        - {name: web, restartCount: 3, state: {running: {startedAt: "2026-01-01T11:59:30Z"}},
           lastState: {terminated: {exitCode: 137, reason: OOMKilled, startedAt: "2026-01-01T11:58:00Z", finishedAt: "2026-01-01T11:59:00Z"}}}
owners:
  - {kind: ReplicaSet, metadata: {name: web-5d8f, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: web, controller: true}]}}
  - {kind: Deployment, metadata: {name: web}, spec: {replicas: 2, template: {spec: {schedulerName: batch, containers: [{name: web}]}}}}
poddisruptionbudgets.policy:
  - {metadata: {name: web, namespace: shop}, spec: {selector: {}, minAvailable: 1}, status: {currentHealthy: 1, desiredHealthy: 1, expectedPods: 1}}
mutatingwebhookconfigurations:
  - metadata: {name: mesh}
    webhooks:
      - name: inject.example
        reinvocationPolicy: Never
        clientConfig: {service: {namespace: mesh, name: injector}}
        namespaceSelector: {matchLabels: {mesh: "on"}}
        rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
validatingwebhookconfigurations:
  - {metadata: {name: empty}, webhooks: null}
  - metadata: {name: guard}
    webhooks:
      - {name: guard.example, failurePolicy: Ignore, rules: [{operations: ["*"], apiGroups: ["*"], apiVersions: ["*"], resources: ["*/*"]}]}
services:
  - {metadata: {name: injector, namespace: mesh}, spec: {type: ClusterIP}}
endpointslices.discovery.k8s.io:
  - {endpoints: null}
namespaces:
  - metadata: {name: shop, labels: {mesh: "on"}}
events:
  - {involvedObject: {uid: u2}, reason: Other, lastTimestamp: "2026-01-01T11:59:00Z"}
  - {involvedObject: {uid: u1, fieldPath: "spec.containers{web}"}, reason: Killing, lastTimestamp: "2026-01-01T11:50:00Z"}
  - {involvedObject: {uid: u1}, reason: Started, eventTime: "2026-01-01T11:55:00.000000Z"}
`

// shop is a small cluster in which only the taint blocks, and the claims cannot be judged.
type shop struct {
	world
	objects map[string][]map[string]any
	locked  string
}

func newShop(t *testing.T) *shop {
	t.Helper()
	s := &shop{}
	encoded, err := yaml.YAMLToJSON([]byte(shopObjects))
	if err = errors.Join(err, json.Unmarshal(encoded, &s.objects)); err != nil {
		t.Fatal(err)
	}
	return s
}

func (s *shop) Find(query Query) ([]map[string]any, error) {
	if s.asked = append(s.asked, query); query.Resource == s.locked {
		return nil, errRefused
	}
	return s.objects[query.Resource], nil
}

func (s *shop) Controller(owned map[string]any) ([]map[string]any, error) {
	name := object(asList(object(owned["metadata"])["ownerReferences"])[0])["name"]
	return slices.DeleteFunc(slices.Clone(s.objects["owners"]), func(o map[string]any) bool { return object(o["metadata"])["name"] != name }), nil
}

func (s *shop) Events() ([]map[string]any, error) { return s.objects["events"], nil }

func (s *shop) Fit(_ map[string]any, constraint string) (map[string]any, error) {
	switch constraint {
	case "taint":
		return map[string]any{"blocks": true, "rank": 7, "evidence": []any{map[string]any{"taint": "a"}}}, nil
	case "claim-missing":
		return nil, errRefused
	default:
		return map[string]any{"blocks": false, "rank": 0, "evidence": []any{}}, nil
	}
}

func (s *shop) Health(map[string]any) (Health, error) {
	pod := s.objects["pods"][0]
	looping := Pod{Status: health.Status{State: health.CrashLoop}, Typed: health.PodOf(pod), Object: func() map[string]any { return pod }, Revision: "5d8f", Outdated: true}
	healthy := Pod{Status: health.Status{State: health.Healthy}, Typed: looping.Typed, Revision: "5d8f", Outdated: true}
	return Health{Status: looping.Status, Reason: health.Churning, Pod: &looping, Pods: []Pod{healthy, looping}}, nil
}

func (s *shop) causes(t *testing.T, text string) []Finding {
	t.Helper()
	subject := Subject{Target: s.objects["pods"][0], Namespace: "shop", Now: time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)}
	return mustParse(t, text).Begin(t.Context(), s, subject).Causes()
}

func showing(expression string) string {
	return "causes:\n  - id: a\n    when: 'true'\n    evidence: |\n      " + expression + "\n"
}

var vocabularyExamples = map[string]string{
	`[phase(target), phase({}), namespacedName(target), namespacedName({'metadata': {'name': 'a'}})]`: "[Running Pending shop/web-5d8f-x a]",
	`[label(target, 'app'), label(target, 'x'), annotation(target, 'commit')]`:                        "[web  12e45678]",
	`[controller(target).ref, controller({}).ref, workload(target).ref, workload(target).rollsOut]`:   "[ReplicaSet/web-5d8f  deployment/web true]",
	`[deletion(target).started, has(deletion(target).deadline)]`:                                      "[false false]",
	`now - deletion({'metadata': {'deletionTimestamp': '2026-01-01T11:00:00Z'}}).deadline`:            "[60m]",
	`conditionEvidence(target, ['Ready', 'Other'])`:                                                   "[map[condition:Ready=True since:2026-01-01T11:59:00Z] map[condition:Other=Unknown]]",
	`eventsFor(target, events).map(e, e.reason + ':' + e.container)`:                                  "[Started: Killing:web]",
	`[podState(target).idle, podState(target).scheduler, podState(target).volumeClaims]`:              "[30s default-scheduler ]",
	`containers(target).map(c, [c.role, c.looping, c.restarts + 1, c.runningFor, c.spec.image])`:      "[app, true, 4, 30s, web:1]",
	`containers(target)[0].lastExit`:                                                                  "[map[at:2026-01-01T11:59:00Z code:137 message: ranFor:60s reason:OOMKilled]]",
	`containers({'spec': {'jobTemplate': {'spec': {'template': target}}}}).map(c, c.name)`:            "[web]",
	`[askedByName(target), logTail(target, 'web')]`:                                                   "[false log of web-5d8f-x/web]",
	`logTail(target, 'other')`:           `the Pod has no container "other"`,
	`containers('web')`:                  `"web" is not an object`,
	`largestRequest(target, 'cpu').name`: "[web]",
	`largestRequest({}, 'cpu')`:          "largestRequest needs a Pod or a workload with containers",
	`startupWarnings({'spec': {'nodeName': 'a'}}, [{'type': 'Warning', 'reason': 'FailedMount'}])[0].step`:           "[mount]",
	`[fitEvidence(target).taint, fitEvidence({'kind': 'Pod'}).taint, fitEvidence({'kind': 'Pod'})['claim-missing']]`: `[ {"taint":"a"} ]`,
	`fitEvidence({'kind': 'Node'})`: "fitEvidence needs a Pod",
	`nodeState({'spec': {'taints': [{'key': 'pool', 'effect': 'NoSchedule'}]}}).taints.map(t, [t.text, toleratesByName(target, [t])])`: "[pool:NoSchedule, true]",
	`evictionRefusals(drainable([target])).map(r, [r.pod.metadata.name, r.reason, r.budgets, r.healthy, r.missingReplicas])`:           "[web-5d8f-x, no-disruptions, web, 1, 1]",

	`nodePlugins('disk', [{'spec': {'template': {'spec': {'volumes': [{'hostPath': {'path': '/plugins/disk'}}]}}}}, {}], ` +
		`{'spec': {'taints': [{'key': 'pool', 'effect': 'NoSchedule'}]}}).map(p, [p.selected, p.taints[0]])`: "[true, pool:NoSchedule]",

	`[taintPurpose('karpenter.sh/disrupted:NoSchedule'), injected('istio-proxy'), schedulerPatience('fargate-scheduler')]`:       "[leaving true 5m]",
	`[drainState(target, {}).needsFlag, drainState({}, {}).needsFlag]`:                                                           "[ --force]",
	`eventsFor({'kind': 'Node', 'metadata': {'name': 'a'}}, [{'involvedObject': {'uid': 'a'}, 'reason': 'Rebooted'}])[0].reason`: "[Rebooted]",
	`podGroup({'metadata': {'annotations': {'scheduling.k8s.io/group-name': 'train'}}})`:                                         "[train]",
	`[capacity(target, [{'reason': 'NotTriggerScaleUp'}])].map(c, [c.coming, c.declined, c.reports[0].answer])`:                  "[false, true, declined]",

	`endings(target, events).map(c, [c.name, c.ending])`: "[web, memory]",

	`probes({'spec': {'containers': [{'name': 'a', 'livenessProbe': {'tcpSocket': {'port': 80}}}]}}, []).map(p, [p.kind, p.action])`: "[liveness, tcp-socket :80]",

	`readiness({'spec': {'readinessGates': [{'conditionType': 'lb'}]}}).gates.map(g, g.gate)`: "[lb]",

	`[podTemplate(target)].map(t, [t.changeable, t.replicas, t.containers, t.spec.schedulerName])`: "[true, 2, web, batch]",
	`podTemplate({'kind': 'Pod'})`:                     "podTemplate takes the target, which must be a Pod",
	`[fitRemedies(target).taint] + otherNodes(target)`: "[a agent-1]",
	`size(preemptionVictims({'spec': {'priority': 1}, 'status': {'nominatedNodeName': 'a'}}, [target, {'metadata': {'deletionTimestamp': '2026-01-01T11:00:00Z'}, 'spec': {'nodeName': 'a'}}]))`: "[1]",

	`column(webhooks('CREATE', 'pods', {'metadata': {}}), 'configuration')`:                          "[mutatingwebhookconfiguration/mesh validatingwebhookconfiguration/guard]",
	`webhooks('CREATE', 'pods/eviction', target).map(w, [w.name, w.failurePolicy])`:                  "[guard.example, Ignore]",
	`column(webhooks('DELETE', 'certificates.cert-manager.io', target), 'name')`:                     "[guard.example]",
	`webhooks('PATCH', 'pods', target)`:                                                              `"PATCH" is not an operation; write CREATE, UPDATE, DELETE or CONNECT`,
	`webhooksNamed('inject.example').map(w, [w.service, w.failurePolicy])`:                           "[mesh/injector, Fail]",
	`createError({'status': {'conditions': [{'type': 'ReplicaFailure', 'message': 'no'}]}}, events)`: "[no]",
	`admissionError('exceeded quota: q, requested: a=1, used: a=2, limited: a=2').exceeded`:          "[map[hard:2 requested:1 resource:a used:2]]",

	`(webhooksNamed('inject.example') + webhooksNamed('guard.example')).map(w, webhookBackend(w))`:                               "[no-endpoints ]",
	`outOfRange(target, [{'spec': {'limits': [{'type': 'Container', 'min': {'cpu': '2'}}]}}])`:                                   "[web]",
	`deletion({'metadata': {'finalizers': ['batch.kubernetes.io/job-tracking', 'a']}, 'spec': {'nodeName': 'n'}}).dueFinalizers`: "[a]",

	`[health(target).state, health(target).trouble, health(target).outdated, health(target).endedAt]`:            "[crash-loop true true 2026-01-01T11:59:30Z]",
	`health({'kind': 'Job'}).pods.map(p, [p.pod.metadata.name, p.state])`:                                        "[web-5d8f-x, crash-loop]",
	`[health({'kind': 'Job'}).serving, health({'kind': 'Job'}).reason]`:                                          "[5d8f churn]",
	`[diagnosis(target).problem, diagnosis(target).cause]`:                                                       "[true of-web-5d8f-x]",
	`templateChanges({'data': {'spec': {'template': {'spec': {'hostPID': true}}}}}, {'spec': {'template': {}}})`: "[- hostPID: true]",

	`nearMisses({'spec': {'selector': {'app': 'wbe'}}}, [target], []).map(m, [m.pod, m.lacks, m.selector, m.deliberate])`: "[web-5d8f-x, app=wbe, app=web, false]",

	`column([{'a': 'x'}, {'b': 'y'}, {'a': ''}, {'a': 'z'}, {'a': 'x'}], 'a')`: "[x z]",
	`compact({'a': '', 'b': [], 'c': target.?absent, 'd': 0, 'e': false})`:     "[map[d:0 e:false]]",
	`[merge(target.metadata.labels, {'app': 'db'}), label(target, 'app')]`:     "[map[app:db pod-template-hash:5d8f] web]",
	`merge({}, 1)`: `"1" is not a map`,
	`[sum([]), sum([1, 2]), sum([1, 0.5]), sum([duration('1m'), duration('2m')])]`: "[0 3 1.5 3m]",
	`sum(['500m'])`:                 "sum needs numbers or durations; read a quantity with quantity()",
	`sum([9223372036854775807, 1])`: "sum cannot add item 1 to those before it: integer overflow",
}

func TestTheVocabulary(t *testing.T) {
	for expression, want := range vocabularyExamples {
		s := newShop(t)
		finding := s.causes(t, showing(expression))[0]
		got := fmt.Sprint(finding.Evidence)
		if finding.Err != nil {
			got = strings.TrimPrefix(finding.Err.Error(), "causes.yaml:5: ")
		}
		if got != want {
			t.Errorf("%s\n got %s\nwant %s", expression, got, want)
		}
		for _, query := range s.asked {
			if !slices.Contains(mustParse(t, showing(expression)).Reads(), Read{query.Resource, query.Name != ""}) {
				t.Errorf("%s reads %+v, and rbac would not say so", expression, query)
			}
		}
	}
}

func TestEveryFunctionIsInTheManualAndHasAnExample(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/write/functions.md")
	if err != nil {
		t.Fatal(err)
	}
	examples := strings.Join(slices.Collect(maps.Keys(vocabularyExamples)), " ")
	for name := range vocabulary {
		if !strings.Contains(string(manual), "`"+name+"(") || !strings.Contains(examples, name+"(") {
			t.Errorf("%s is not in both", name)
		}
	}
}

func TestTheManualsExamplesCompile(t *testing.T) {
	for _, page := range []string{"functions.md", "scheduling-rules.md"} {
		manual, err := os.ReadFile("../../../docs/write/" + page)
		if err != nil {
			t.Fatal(err)
		}
		blocks := strings.Split(string(manual), "```yaml\n")[1:]
		if len(blocks) == 0 {
			t.Fatalf("%s has no examples", page)
		}
		for _, block := range blocks {
			text, _, _ := strings.Cut(block, "```")
			if warnings := mustParse(t, text).Warnings(); len(warnings) > 0 {
				t.Error(warnings)
			}
		}
	}
}

func TestAFunctionReadsOnlyWhatItsAnswerDependsOn(t *testing.T) {
	for _, test := range []struct{ locked, expression, want string }{
		{"namespaces", `size(webhooks('DELETE', 'pods', target)) == 1`, "a=found"},
		{"namespaces", `size(webhooks('CREATE', 'pods', target)) == 2`, "a=unknown"},
		{"namespaces", `!readable(webhooks('CREATE', 'pods', target))`, "a=found"},
		{budgetsResource, `size(evictionRefusals([{'status': {'phase': 'Pending'}}])) == 0`, "a=found"},
		{budgetsResource, `size(evictionRefusals([target])) == 0`, "a=unknown"},
	} {
		s := newShop(t)
		s.locked = test.locked
		findings := s.causes(t, "causes:\n  - id: a\n    when: |\n      "+test.expression+"\n")
		if got := statuses(findings); got != test.want || findings[0].Err != nil && !errors.Is(findings[0].Err, errRefused) {
			t.Errorf("%s: got %s (%v)", test.expression, got, findings[0].Err)
		}
	}
}

func TestAFunctionsNameIsFreeForALetAnEntryOrALoop(t *testing.T) {
	for name := range vocabulary {
		for _, text := range []string{
			"let: {#: '[1]'}\ncauses: [{id: a, when: '#.all(x, x == 1) && #[0] == 1'}]",
			"related: {#: {resource: pods}}\ncauses: [{id: a, when: '#.size() == 1'}]",
			"causes: [{id: a, when: '[[1]].all(#, #.size() == 1)'}]",
		} {
			if got := statuses(newShop(t).causes(t, strings.ReplaceAll(text, "#", name))); got != "a=found" {
				t.Errorf("%s as in %q: %s", name, text, got)
			}
		}
	}
}

func TestACauseThatIsAConstraintOfTheFit(t *testing.T) {
	const rules = `causes:
  - {id: plain, when: 'true', rank: 6}
  - {id: taint, fit: taint}
  - {id: spread, fit: spread}
  - {id: claim, fit: claim-missing}
  - {id: unasked, fit: claim-missing, when: 'false'}
  - {id: own, fit: taint, when: 'true', rank: 1, evidence: "['mine']"}
`
	s := newShop(t)
	findings := s.causes(t, rules)
	if got := statuses(findings); got != "taint=found plain=found own=found spread=ruled-out claim=unknown unasked=ruled-out" {
		t.Error(got)
	}
	if got := fmt.Sprint(findings[0].Evidence, findings[2].Evidence, findings[4].Err); got != "[map[taint:a]] [mine] causes.yaml:5: refused" {
		t.Error(got)
	}
	object(s.objects["pods"][0]["spec"])["nodeName"] = "agent-0"
	if got := statuses(s.causes(t, rules)); got != "plain=found own=found taint=ruled-out spread=ruled-out claim=ruled-out unasked=ruled-out" {
		t.Errorf("with a node: %s", got)
	}
	if parsed := mustParse(t, "causes: [{id: a, fit: taint}]"); !parsed.UsesFit() || !parsed.NeedsTarget() {
		t.Error("the shorthand hides what it reads")
	}
	_, problems := Parse("causes.yaml", "causes:\n  - id: a\n    fit: taints\n")
	if len(problems) != 1 || !strings.Contains(problems.Err().Error(), `causes.yaml:3: fit cannot be "taints"; did you mean "taint"?`) {
		t.Errorf("got %v", problems)
	}
}

func TestTheVocabularyStaysWithinTheLimits(t *testing.T) {
	const lets = "  crowd: \"{'spec': {'containers': row.map(i, {'name': string(i)})}}\"\n  wide: row.transformMapEntry(i, v, {string(v):v})\n"
	for name, expression := range map[string]string{
		"empty containers":  `size(containers({'spec': {'containers': lists.range(400000)}}))`,
		"many calls":        `row.map(i, containers(crowd))`,
		"many decodings":    `row.all(i, !podState(crowd).ended)`,
		"a huge request":    `containers({'spec': {'containers': [{'resources': {'requests': {'cpu': '1e999999999'}}}]}})`,
		"a huge size limit": `podState({'spec': {'volumes': [{'emptyDir': {'sizeLimit': '1e-999999999'}}]}})`,
		"a tree as a time":  `deletion({'metadata': {'deletionTimestamp': {'a': many}}})`,
		"claims' names":     `podState({'metadata': {'name': m}, 'spec': {'volumes': row.map(i, {'ephemeral': {}})}})`,
		"taints as text":    `nodeState({'spec': {'taints': row.map(i, {'key': m})}})`,
		"tolerations":       `toleratesByName({'spec': {'tolerations': row.map(i, {'key': 'a'})}}, row.map(i, {'key': 'a'}))`,
		"labels as text":    `row.map(i, label({'metadata': {'labels': {'a': [m]}}}, 'a'))`,
		"events":            `eventsFor({}, row.map(i, {'involvedObject': {'name': m}}))`,
		"conditions":        `conditionEvidence({}, many)`,
		"a long refusal":    `row.map(i, admissionError('failed quota: q: must specify a for: ' + m.replace('a', ',')))`,
		"merges":            `size(row.map(i, merge(wide, wide)))`,
		"near misses":       `nearMisses({'spec': {'selector': {'a': m}}}, row.map(i, {'metadata': {'labels': {'a': 'b'}}}), [])`,
		"a column":          `column([{'a': many}], 'a')`,
	} {
		t.Run(name, func(t *testing.T) {
			var finding Finding
			if bytes := allocated(func() { finding = evidenceOf(t, bulky+lets, expression) }); bytes > 16*MaxMemory {
				t.Errorf("it allocated %d MiB", bytes>>20)
			}
			if !errors.Is(finding.Err, ErrTooCostly) {
				t.Errorf("got %d items, and %.200v", len(finding.Evidence), finding.Err)
			}
		})
	}
}

func TestACauseNamesWhatExplainsIt(t *testing.T) {
	for expression, want := range map[string]string{
		`[target, target, {'kind': 'Node', 'name': 'a'}]`: "[{Pod shop web-5d8f-x} {Node  a}] <nil>",
		`['web']`: "[] causes.yaml:5: explainedBy needs objects, or records with a kind and a name",
	} {
		found := newShop(t).causes(t, strings.Replace(showing(expression), "evidence", "explainedBy", 1))[0]
		if got := fmt.Sprint(found.Objects, found.Err); got != want || found.Status != Found {
			t.Errorf("%s: %s with %s, want %s", expression, found.Status, got, want)
		}
	}
}

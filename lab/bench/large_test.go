package bench

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"text/template"
	"time"

	"go.etcd.io/etcd/api/v3/mvccpb"
	clientv3 "go.etcd.io/etcd/client/v3"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"kubepier-docs/internal/testutil/sitetest"
	"kubepier-docs/lab/labtest"
	"kubepier-docs/lab/stage"
)

// The large cluster.
const (
	nodes       = 1000
	pods        = 20_000
	pendingPods = 1000
	crashing    = 500
	namespaces  = 50

	runningReplicas = 20
	brokenReplicas  = 10

	// shop is one more namespace, with shopPods Pods of which one is Pending.
	shop     = "shop"
	shopPods = 50
)

// deployment comes with a Service.
type deployment struct {
	Name, Namespace string
	Replicas        int
	CPU, Placement  string
	IsHeld          bool // the kubelet leaves its Pods' status to the benchmark
}

// crashes are the ways in which a Deployment's containers end, by the cause that a scan must name.
var crashes = []struct {
	cause, reason string
	exitCode      int32
}{{"app-error", "Error", 1}, {"oom-killed", "OOMKilled", 137}}

// obstacles are the ways in which a Deployment of the large cluster fits no node, by the cause that a scan must name.
var obstacles = []struct{ cause, placement string }{
	{"insufficient-resources", "nodeSelector: {pool: general}"},
	{"untolerated-taint", "nodeSelector: {pool: batch}"},
	{"node-selector", "nodeSelector: {pool: retired}"},
	{"pod-affinity", "affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: cache}}}]}}"},
	{"pod-anti-affinity", "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: topology.kubernetes.io/zone, labelSelector: {matchLabels: {version: v3}}}]}}"},
}

// pools are the large cluster's nodes.
var pools = []stage.Node{
	{Name: "general-a", Count: 450, Labels: map[string]string{"pool": "general", corev1.LabelTopologyZone: "a"}},
	{Name: "general-b", Count: 450, Labels: map[string]string{"pool": "general", corev1.LabelTopologyZone: "b"}},
	{Name: "batch", Count: 100, Labels: map[string]string{"pool": "batch", corev1.LabelTopologyZone: "a"}, Taints: []string{"batch=true:NoSchedule"}},
}

// stageLarge fills a lab. The Pods that are Pending are made by the real controllers, and refused by the real scheduler.
func stageLarge(b *testing.B, lab *labtest.Lab) {
	b.Helper()
	for i := range namespaces {
		sitetest.Must(b, lab.EnsureNamespace(b.Context(), namespace(i)))
	}
	for _, pool := range pools {
		pool.Count = 1
		lab.AddNodes(b, pool)
	}
	run(b, lab, deployment{"service-0", namespace(0), runningReplicas, "250m", "nodeName: general-a-0", false})
	multiply(b, lab)

	sitetest.Must(b, lab.EnsureNamespace(b.Context(), shop))
	run(b, lab, deployment{"web", shop, shopPods - 1, "1m", "nodeName: general-a-2", false})
	apply(b, lab, deployment{"reports", shop, 1, "9", obstacles[0].placement, false})
	stageCrashes(b, lab)
	for i := range pendingPods / brokenReplicas {
		cpu := 300 + i // no two alike
		if i%len(obstacles) == 0 {
			cpu += 6000
		}
		apply(b, lab, deployment{fmt.Sprint("waiting-", i), namespace(i), brokenReplicas, fmt.Sprint(cpu, "m"), obstacles[i%len(obstacles)].placement, false})
	}
	ctx, cancel := context.WithTimeout(b.Context(), 20*time.Minute)
	defer cancel()
	sitetest.Must(b, stage.Poll(ctx, func(ctx context.Context) error {
		events, err := lab.Client.CoreV1().Events("").List(ctx, metav1.ListOptions{FieldSelector: "reason=FailedScheduling"})
		refused := map[types.UID]bool{}
		for _, event := range events.Items {
			refused[event.InvolvedObject.UID] = true
		}
		if err == nil && len(refused) < pendingPods+1 {
			time.Sleep(5 * time.Second) // each look takes the scheduler's processor
			return fmt.Errorf("the scheduler has refused %d Pods", len(refused))
		}
		return err
	}))
}

// stageCrashes writes the status of the crashing Pods: a lab cannot run that many real kubelets.
func stageCrashes(b *testing.B, lab *labtest.Lab) {
	b.Helper()
	for i := range crashing / brokenReplicas {
		apply(b, lab, deployment{fmt.Sprint("crashing-", i), namespace(i), brokenReplicas, "10m", fmt.Sprint("nodeName: general-b-", i), true})
	}
	for i := range crashing / brokenReplicas {
		client, crash := lab.Client.CoreV1().Pods(namespace(i)), crashes[i%len(crashes)]
		var made *corev1.PodList
		labtest.Eventually(b, func(ctx context.Context) (err error) {
			if made, err = client.List(ctx, metav1.ListOptions{LabelSelector: fmt.Sprint("app=crashing-", i)}); err == nil && len(made.Items) < brokenReplicas {
				return fmt.Errorf("crashing-%d has %d Pods", i, len(made.Items))
			}
			return err
		})
		for _, pod := range made.Items {
			ended := metav1.Now()
			started := metav1.NewTime(ended.Add(-3 * time.Second))
			pod.Status.Phase, pod.Status.StartTime = corev1.PodRunning, &started
			pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionFalse, Reason: "ContainersNotReady", LastTransitionTime: ended}}
			pod.Status.ContainerStatuses = []corev1.ContainerStatus{{
				Name: "app", Image: pod.Spec.Containers[0].Image, RestartCount: 7,
				State:                corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: "CrashLoopBackOff"}},
				LastTerminationState: corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{Reason: crash.reason, ExitCode: crash.exitCode, StartedAt: started, FinishedAt: ended}},
			}}
			_, err := client.UpdateStatus(b.Context(), &pod, metav1.UpdateOptions{})
			sitetest.Must(b, err)
		}
	}
}

var uid = regexp.MustCompile(`"uid":"[0-9a-f]{8}`)

// multiply makes every node like the first of its pool, and gives most a Deployment like service-0, already running.
// It writes to etcd while the controllers are stopped: through them, 18,500 Pods take many minutes.
func multiply(b *testing.B, lab *labtest.Lab) {
	b.Helper()
	clusterIP := lab.Kubectl(b, "get", "service", "service-0", "-n", namespace(0), "-o", "jsonpath={.spec.clusterIP}")
	lab.StopAPIServer()
	stored := func(prefix string) []*mvccpb.KeyValue {
		response, err := lab.Etcd.Get(b.Context(), "/registry/"+prefix, clientv3.WithPrefix())
		sitetest.Must(b, err)
		return response.Kvs
	}
	workload := slices.Concat(stored("deployments/"), stored("replicasets/"), stored("pods/"),
		stored("services/specs/"+namespace(0)), stored("endpointslices/"+namespace(0)), stored("ipaddresses/"+clusterIP))
	copies := 0
	for _, pool := range pools {
		first := stored("minions/" + pool.Name)
		for i := range pool.Count {
			node, objects := fmt.Sprint(pool.Name, "-", i), first
			if copies < (pods-pendingPods-crashing)/runningReplicas {
				objects = slices.Concat(first, workload)
			}
			address := clusterIP
			if copies > 0 {
				address = fmt.Sprintf("10.96.%d.%d", 1+copies/250, 1+copies%250)
			}
			rename := strings.NewReplacer(pool.Name+"-0", node, "general-a-0", node, "service-0", fmt.Sprint("service-", copies), namespace(0), namespace(copies),
				clusterIP, address)
			var puts []clientv3.Op
			for _, object := range objects {
				value := uid.ReplaceAllString(rename.Replace(string(object.Value)), fmt.Sprintf(`"uid":"%08x`, copies))
				puts = append(puts, clientv3.OpPut(rename.Replace(string(object.Key)), value))
			}
			_, err := lab.Etcd.Txn(b.Context()).Then(puts...).Commit()
			sitetest.Must(b, err)
			copies++
		}
	}
	sitetest.Must(b, lab.StartAPIServer(b.Context()))
}

func namespace(i int) string { return fmt.Sprint("team-", i%namespaces) }

func apply(b *testing.B, lab *labtest.Lab, d deployment) {
	b.Helper()
	var manifest strings.Builder
	sitetest.Must(b, template.Must(template.ParseFiles("testdata/deployment.yaml.tmpl")).Execute(&manifest, d))
	lab.Apply(b, d.Namespace, manifest.String())
}

// run applies a Deployment, and waits until its Service leads to all its Pods.
func run(b *testing.B, lab *labtest.Lab, d deployment) {
	b.Helper()
	apply(b, lab, d)
	lab.Steps(b, d.Namespace, fmt.Sprintf(`
- wait: {object: deployment/%s, until: 'object.status.?availableReplicas.orValue(0) == %d', timeout: 10m}
- wait: {object: endpointslice -l kubernetes.io/service-name=%[1]s, until: 'object.endpoints != null && size(object.endpoints.filter(e, e.conditions.ready)) == %[2]d', timeout: 10m}`, d.Name, d.Replicas))
}

// breakOneOfEach gives the other shipped guides something to find in the large cluster.
func breakOneOfEach(b *testing.B, lab *labtest.Lab) {
	b.Helper()
	lab.Steps(b, "team-0", `
- apply:
    - apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: service-0}
      spec: {maxUnavailable: 0, selector: {matchLabels: {app: service-0}}}
    - apiVersion: v1
      kind: Pod
      metadata: {name: leaving, finalizers: [example.com/save-sessions]}
      spec: {nodeName: general-a-1, containers: [{name: app, image: registry.example/app:1}]}
    - apiVersion: v1
      kind: ResourceQuota
      metadata: {name: none, namespace: full}
      spec: {hard: {pods: 0}}
- wait: {object: pdb/service-0, until: object.status.currentHealthy > 0}
- wait: {object: pod/leaving, condition: Ready, timeout: 10m}
- wait: {object: resourcequota/none -n full, until: has(object.status.used)}
- apply:
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: refused, namespace: full}
    spec:
      selector: {matchLabels: {app: refused}}
      template:
        metadata: {labels: {app: refused}}
        spec: {containers: [{name: app, image: registry.example/app:1}]}
- kubectl: cordon general-a-0
- kubectl: delete pod leaving --wait=false
- age: {object: pod/leaving, by: 25m}
- wait: {object: replicaset/refused -n full, condition: ReplicaFailure}`)
}

package diagnose

import (
	"fmt"
	"reflect"
	"slices"
	"sync"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kubepier-docs/internal/guide/cause"
	"kubepier-docs/internal/guide/cause/k8s/health"
	"kubepier-docs/internal/kube/cluster"
)

// What the health check and the other guides make of an object, for rules that must agree with them.

// judged remembers what one reading of the cluster has worked out for the rules.
type judged struct {
	mu          sync.Mutex
	inventories map[string]*inventory           // by namespace
	pods        map[string]map[string]cause.Pod // by their controller's UID, and then by their own

	opinions   sync.Map // of opinionKey to cause.Diagnosis
	rereadings sync.Map // of cluster.Resource to func() *clusterView
}

func newJudged() *judged {
	return &judged{inventories: map[string]*inventory{}, pods: map[string]map[string]cause.Pod{}}
}

// Health judges a Pod or a workload as the health check of a scan does.
func (h host) Health(object cluster.Object) (cause.Health, error) {
	if isOf(pods, object) {
		return h.podHealth(object), nil
	}
	if !isWorkload(object) {
		return cause.Health{}, fmt.Errorf("health needs a Pod or a workload, not %.80q", cluster.Meta(object).GetKind())
	}
	found, failure := h.workloadHealth(object)
	if failure != nil {
		h.note(failure)
		return cause.Health{}, failure
	}
	unwell := 0
	for _, pod := range found.Pods {
		if pod.State != health.Healthy {
			unwell++
		}
	}
	if unwell > cause.MaxPodsListed {
		h.note(&cluster.Failure{Reason: cluster.TooLarge, Detail: fmt.Sprintf("%d of its Pods are not healthy, and its rules look at %d", unwell, cause.MaxPodsListed)})
	}
	return found, nil
}

// inventoryOf needs the lock of view.judged.
func (view *clusterView) inventoryOf(object cluster.Object) *inventory {
	namespace := cluster.Meta(object).GetNamespace()
	if view.judged.inventories[namespace] == nil {
		view.judged.inventories[namespace] = view.newInventory(namespace)
	}
	return view.judged.inventories[namespace]
}

func (view *clusterView) workloadHealth(object cluster.Object) (cause.Health, *cluster.Failure) {
	view.judged.mu.Lock()
	report, members, failure := view.inventoryOf(object).judgeMembers(object)
	view.judged.mu.Unlock()
	if failure != nil {
		return cause.Health{}, failure
	}
	// A Pod in trouble bears the trouble out, unless the workload has only just been changed.
	isBorneOut := health.IsObserved(object) && slices.ContainsFunc(report.Pods, health.Status.IsTrouble)
	if report.Unconfirmed && report.IsTrouble() && !isBorneOut && view.hasMovedOn(object) {
		report.State = health.UnderWay
	}
	return cause.Health{Status: report.Status, Reason: report.Reason, Pods: members}, nil
}

// judgeMembers works out the health of a workload and of each of its Pods.
func (v *inventory) judgeMembers(workload cluster.Object) (health.Report, []cause.Pod, *cluster.Failure) {
	sets, items, failure := v.members(workload)
	if failure != nil {
		return health.Report{}, nil, failure
	}
	report, members, unreadEvents := v.judgeItems(workload, items)
	hashLabel := appsv1.ControllerRevisionHashLabelKey
	if isOf(deployments, workload) {
		hashLabel = appsv1.DefaultDeploymentUniqueLabelKey
	}
	labels := make([]map[string]string, len(members))
	for i, member := range members {
		labels[i] = member.Typed.Labels
	}
	for i, isOutdated := range health.Outdated(workload, metadataOf(sets), labels) {
		members[i].Outdated, members[i].Revision = isOutdated, labels[i][hashLabel]
	}
	if report.LacksPods && report.IsTrouble() { // only the events could say why
		return report, members, unreadEvents
	}
	return report, members, nil
}

func (v *inventory) judgeItems(workload cluster.Object, items []*cluster.Item) (health.Report, []cause.Pod, *cluster.Failure) {
	typed := typedItems[corev1.Pod](items)
	report, unreadEvents := v.judge(workload, typed)
	members := make([]cause.Pod, len(items))
	for i, item := range items {
		members[i] = cause.Pod{Status: report.Pods[i], Typed: typed[i], Object: func() map[string]any {
			object, _ := item.Decode() // it has just been decoded as a Pod
			return object
		}}
	}
	return report, members, unreadEvents
}

// podHealth judges a Pod among its siblings, once for all of them: a workload may have thousands that failed.
func (view *clusterView) podHealth(object cluster.Object) cause.Health {
	pod := health.PodOf(object)
	view.judged.mu.Lock()
	defer view.judged.mu.Unlock()
	if health.DependsOnOwner(pod) {
		// One that has changed since its siblings were listed is judged alone.
		if listed, ok := view.siblingsOf(object, string(metav1.GetControllerOfNoCopy(pod).UID))[string(pod.UID)]; ok && listed.Typed.Status.Phase == pod.Status.Phase {
			return cause.Health{Status: listed.Status, Pod: &listed}
		}
	}
	alone := health.Workload{Pods: []*corev1.Pod{pod}}.Judge(view.now).Pods[0]
	return cause.Health{Status: alone, Pod: &cause.Pod{Status: alone, Typed: pod}}
}

// siblingsOf does without what cannot be read, as the health check does: a failed Pod then stays failed.
func (view *clusterView) siblingsOf(pod cluster.Object, uid string) map[string]cause.Pod {
	if known, ok := view.judged.pods[uid]; ok {
		return known
	}
	var members []cause.Pod
	chain, _ := view.controllers(pod)
	for _, owner := range slices.Backward(chain) {
		isItsWorkload := isOf(deployments, owner.object) || isWorkload(owner.object) && cluster.Field(owner.object, "metadata.uid") == uid
		if members == nil && isItsWorkload {
			_, members, _ = view.inventoryOf(pod).judgeMembers(owner.object)
		}
	}
	if members == nil {
		items, _ := view.inventoryOf(pod).controlledBy(pods, uid)
		_, members, _ = view.inventoryOf(pod).judgeItems(nil, items)
	}
	byUID := make(map[string]cause.Pod, len(members))
	for _, member := range members {
		byUID[string(member.Typed.UID)] = member
	}
	view.judged.pods[uid] = byUID
	return byUID
}

// confirmAfter is longer than a working controller takes to answer a change.
const confirmAfter = time.Second

// hasMovedOn reads a workload again. For a moment after a change, it looks like one that has long stood still. The
// objects of one kind were listed together, so they share the pause.
func (view *clusterView) hasMovedOn(workload cluster.Object) bool {
	known := slices.Concat(workloadResources, []cluster.Resource{controllers})
	resource := known[slices.IndexFunc(known, func(r cluster.Resource) bool { return isOf(r, workload) })]
	later, _ := view.judged.rereadings.LoadOrStore(resource, sync.OnceValue(func() *clusterView {
		select {
		case <-time.After(confirmAfter):
		case <-view.ctx.Done():
		}
		return view.sharing(view.isClusterWide)
	}))
	ref := refOf(workload)
	now, failure := later.(func() *clusterView)().find(cluster.Query{Resource: resource, Namespace: ref.Namespace, Name: ref.Name})
	return failure == nil && (len(now) == 0 || !reflect.DeepEqual(now[0]["status"], workload["status"]))
}

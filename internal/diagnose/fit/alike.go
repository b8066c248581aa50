package fit

import (
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// recentReports is enough because a list has replicas side by side. A report's size goes with the number of nodes.
const recentReports = 64

// forLike returns the one report of all the Pods that the fit cannot tell apart.
func (f *Fitter) forLike(pod *corev1.Pod) func() *Report {
	common := withoutIdentity(pod)
	// An ephemeral volume's claim is named after its Pod, and a nominated Pod is not in its own way.
	if f.isNominated(pod) || slices.ContainsFunc(pod.Spec.Volumes, func(v corev1.Volume) bool { return v.Ephemeral != nil }) {
		common.Name, common.UID = pod.Name, pod.UID
	}
	encoded, _ := common.Marshal() // it cannot fail, and sorts each map
	likeness := string(encoded)
	f.mu.Lock()
	defer f.mu.Unlock()
	report, ok := f.recent.Get(likeness)
	if !ok {
		report = sync.OnceValue(func() *Report { return f.explain(common) })
		f.recent.Add(likeness, report)
	}
	return report.(func() *Report)
}

// isNominated goes by the list of Pods, which may be newer than the Pod.
func (f *Fitter) isNominated(pod *corev1.Pod) bool {
	if !awaitsNode(pod) {
		return false
	}
	pods, err := f.readPods()
	return err == nil && slices.ContainsFunc(pods.nominated, func(p nominee) bool { return p.Name == pod.Name && p.Namespace == pod.Namespace })
}

// withoutIdentity drops what differs between replicas. It is this Pod that is judged, so nothing else can sway a report.
func withoutIdentity(pod *corev1.Pod) *corev1.Pod {
	common := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{GenerateName: pod.GenerateName, Namespace: pod.Namespace, Labels: pod.Labels},
		Spec:       pod.Spec,
		Status:     corev1.PodStatus{Phase: pod.Status.Phase},
	}
	for _, c := range pod.Status.Conditions {
		if c.Type == corev1.PodScheduled {
			common.Status.Conditions = append(common.Status.Conditions, corev1.PodCondition{Type: c.Type, Status: c.Status, Reason: c.Reason, Message: c.Message})
		}
	}
	// The volume of a service account's token has a random name.
	common.Spec.Volumes = keep(pod.Spec.Volumes, func(v corev1.Volume) bool { return v.Projected == nil })
	for _, containers := range []*[]corev1.Container{&common.Spec.InitContainers, &common.Spec.Containers} {
		*containers = slices.Clone(*containers)
		for i := range *containers {
			(*containers)[i].VolumeMounts = nil
		}
	}
	return common
}

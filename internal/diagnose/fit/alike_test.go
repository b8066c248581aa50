package fit

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

func TestOnlyReplicasShareAReport(t *testing.T) {
	fitter := New(Cluster{
		Nodes:  func() ([]*corev1.Node, error) { return []*corev1.Node{{}}, nil },
		Pods:   func(func(*corev1.Pod)) error { return nil },
		Claims: func(string) ([]*corev1.PersistentVolumeClaim, error) { return nil, nil },
	})
	replica := func(name string, changes ...func(*corev1.Pod)) *Report {
		pod := &corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{Name: name, UID: types.UID(name), Namespace: "loja"},
			Spec: corev1.PodSpec{
				Containers: []corev1.Container{{VolumeMounts: []corev1.VolumeMount{{Name: name}}}},
				Volumes:    []corev1.Volume{{Name: name, VolumeSource: corev1.VolumeSource{Projected: &corev1.ProjectedVolumeSource{}}}},
			},
			Status: corev1.PodStatus{Conditions: []corev1.PodCondition{{Type: corev1.PodScheduled, Status: corev1.ConditionFalse, LastTransitionTime: metav1.Now()}}},
		}
		for _, change := range changes {
			change(pod)
		}
		return fitter.Explain(pod)
	}
	if replica("a") != replica("b") {
		t.Error("two replicas were judged apart")
	}
	for what, change := range map[string]func(*corev1.Pod){
		"namespace": func(p *corev1.Pod) { p.Namespace = "other" },
		"labels":    func(p *corev1.Pod) { p.Labels = map[string]string{"app": "web"} },
		"spec":      func(p *corev1.Pod) { p.Spec.NodeSelector = map[string]string{"pool": "batch"} },
		"message":   func(p *corev1.Pod) { p.Status.Conditions[0].Message = "no" },
	} {
		if replica("a") == replica("a", change) {
			t.Errorf("Pods of different %s share a report", what)
		}
	}
	ephemeral := func(p *corev1.Pod) {
		p.Spec.Volumes = []corev1.Volume{{Name: "data", VolumeSource: corev1.VolumeSource{Ephemeral: &corev1.EphemeralVolumeSource{}}}}
	}
	if replica("a", ephemeral) == replica("b", ephemeral) {
		t.Error("replicas with a claim each share a report")
	}
}

package diagnose

import (
	"errors"
	"reflect"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"kubepier-docs/internal/diagnose/fit"
	"kubepier-docs/internal/diagnose/result"
	"kubepier-docs/internal/kube/cluster"
)

var (
	core    = corev1.SchemeGroupVersion.WithResource
	storage = storagev1.SchemeGroupVersion.WithResource

	deviceClasses = resourcev1.SchemeGroupVersion.WithResource("deviceclasses")
)

// FitResources is everything that the fit may list.
var FitResources = []schema.GroupVersionResource{
	core("nodes"), core("pods"), core("namespaces"), core("persistentvolumeclaims"), core("persistentvolumes"),
	storage("storageclasses"), storage("csinodes"), storage("csidrivers"), storage("csistoragecapacities"), storage("volumeattachments"),
	deviceClasses,
}

var namespacedForFit = []schema.GroupVersionResource{core("pods"), core("persistentvolumeclaims"), storage("csistoragecapacities")}

// fitReader lists for the fit, and remembers what was refused: the fit carries on without it.
type fitReader struct {
	reader *cluster.Reader

	mu       sync.Mutex
	failures []*cluster.Failure
}

func each[T any, P cluster.BuiltIn[T]](r *fitReader, resource schema.GroupVersionResource, query cluster.Query, omitted []string, visit func(*T)) error {
	query.Resource = cluster.Resource{GroupVersionResource: resource, Kind: reflect.TypeFor[T]().Name(), Namespaced: slices.Contains(namespacedForFit, resource)}
	failure := cluster.EachTyped[T, P](r.reader, query, omitted, visit)
	// A server older than 1.34 has no device classes, and so none that serves a resource.
	if failure == nil || resource == deviceClasses && failure.Reason == cluster.NotFound {
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.failures = append(r.failures, failure)
	return failure
}

func listIn[T any, P cluster.BuiltIn[T]](r *fitReader, resource schema.GroupVersionResource, namespace string, omitted ...string) (items []*T, err error) {
	err = each[T, P](r, resource, cluster.Query{Namespace: namespace}, omitted, func(item *T) { items = append(items, item) })
	return items, err
}

func listAll[T any, P cluster.BuiltIn[T]](r *fitReader, resource schema.GroupVersionResource, omitted ...string) func() ([]*T, error) {
	return func() ([]*T, error) { return listIn[T, P](r, resource, "", omitted...) }
}

func (r *fitReader) newFitter(now time.Time) *fit.Fitter {
	return fit.New(fit.Cluster{
		Nodes: listAll[corev1.Node](r, core("nodes"), "status.images"),
		Pods: func(visit func(*corev1.Pod)) error {
			return each(r, core("pods"), cluster.Query{Fields: "status.phase!=Succeeded,status.phase!=Failed"}, fit.UnreadOfPods(), visit)
		},
		Namespaces: listAll[corev1.Namespace](r, core("namespaces")),
		Claims: func(namespace string) ([]*corev1.PersistentVolumeClaim, error) {
			return listIn[corev1.PersistentVolumeClaim](r, core("persistentvolumeclaims"), namespace)
		},
		Volumes:           listAll[corev1.PersistentVolume](r, core("persistentvolumes")),
		StorageClasses:    listAll[storagev1.StorageClass](r, storage("storageclasses")),
		CSINodes:          listAll[storagev1.CSINode](r, storage("csinodes")),
		CSIDrivers:        listAll[storagev1.CSIDriver](r, storage("csidrivers")),
		StorageCapacities: listAll[storagev1.CSIStorageCapacity](r, storage("csistoragecapacities")),
		VolumeAttachments: listAll[storagev1.VolumeAttachment](r, storage("volumeattachments")),
		DeviceClasses:     listAll[resourcev1.DeviceClass](r, deviceClasses),
		Now:               now,
	})
}

func (r *fitReader) refused() []*cluster.Failure {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.failures[:len(r.failures):len(r.failures)]
}

func (h host) Fit(pod cluster.Object, constraint string) (map[string]any, error) {
	report, err := h.explain(pod)
	if err != nil {
		return nil, err
	}
	finding, err := report.Finding(fit.Constraint(constraint))
	if err != nil {
		return nil, err
	}
	evidence := make([]any, len(finding.Evidence))
	for i, record := range finding.Evidence {
		worded := make(map[string]any, len(record))
		for key, value := range record {
			if word, ok := value.(fit.Word); ok {
				value = h.Word(string(word))
			}
			worded[key] = value
		}
		evidence[i] = worded
	}
	return map[string]any{"blocks": finding.Blocks, "rank": finding.Rank, "evidence": evidence}, nil
}

func (h host) Remedies(pod cluster.Object) (map[string]any, error) {
	report, err := h.explain(pod)
	if err != nil {
		return nil, err
	}
	remedies := report.Remedies()
	return runtime.DefaultUnstructuredConverter.ToUnstructured(&remedies)
}

func (h host) OtherNodes(object cluster.Object) ([]string, error) {
	var pod corev1.Pod
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(object, &pod); err != nil {
		return nil, err
	}
	names, err := h.fitter.OtherNodes(&pod)
	h.note(cluster.AsFailure(err))
	return names, err
}

func (r *run) explain(object cluster.Object) (*fit.Report, error) {
	if cluster.Field(object, "kind") != "Pod" {
		return nil, errors.New("fit needs a Pod")
	}
	uid := cluster.Field(object, "metadata.uid")
	if report, ok := r.fits[uid]; ok {
		return report, nil
	}
	var pod corev1.Pod
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(object, &pod); err != nil {
		return nil, err
	}
	r.fits[uid] = r.fitter.Explain(&pod)
	if pod.Spec.NodeName == "" {
		for _, failure := range r.fitReader.refused() {
			r.note(failure)
		}
	}
	return r.fits[uid], nil
}

// fitTable is the target's table of nodes, if the rules asked for its fit.
func (r *run) fitTable() *result.Fit {
	if report, ok := r.fits[cluster.Field(r.result.object, "metadata.uid")]; ok {
		return report.Table()
	}
	return nil
}

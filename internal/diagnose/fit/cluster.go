package fit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/lru"

	"kubepier-docs/internal/guide/cause/k8s"
)

// Cluster is what the fit reads. Each func is called only when a Pod needs it, and at most once
// (Claims: once per namespace). Any may fail.
type Cluster struct {
	Nodes             func() ([]*corev1.Node, error)
	Pods              func(visit func(*corev1.Pod)) error // of all namespaces, one by one: they are too many to hold
	Namespaces        func() ([]*corev1.Namespace, error)
	Claims            func(namespace string) ([]*corev1.PersistentVolumeClaim, error)
	Volumes           func() ([]*corev1.PersistentVolume, error)
	StorageClasses    func() ([]*storagev1.StorageClass, error)
	CSINodes          func() ([]*storagev1.CSINode, error)
	CSIDrivers        func() ([]*storagev1.CSIDriver, error)
	StorageCapacities func() ([]*storagev1.CSIStorageCapacity, error) // of all namespaces
	VolumeAttachments func() ([]*storagev1.VolumeAttachment, error)
	DeviceClasses     func() ([]*resourcev1.DeviceClass, error)

	Now time.Time // by the cluster's clock
}

// A Fitter explains any number of Pods against one reading of a cluster. It is safe for concurrent use.
type Fitter struct {
	readNodes         func() ([]*node, error)
	readPods          func() (*podIndex, error)
	readNamespaces    func() (map[string]*corev1.Namespace, error)
	readClaims        func(namespace string) (map[string]*corev1.PersistentVolumeClaim, error)
	readVolumes       func() (*volumeIndex, error)
	readClasses       func() (map[string]*storagev1.StorageClass, error)
	readCSINodes      func() (map[string]*storagev1.CSINode, error)
	readDrivers       func() (map[string]*storagev1.CSIDriver, error)
	readCapacities    func() (map[string][]capacity, error)
	readAttachments   func() (map[attachPoint]*attached, error)
	readDeviceClasses func() (sets.Set[corev1.ResourceName], error)
	asOf              time.Time

	mu     sync.Mutex
	recent *lru.Cache // of likeness to func() *Report
}

// New returns a Fitter that reads nothing until a Pod needs it.
func New(c Cluster) *Fitter {
	f := &Fitter{
		readNamespaces:    indexed("namespaces", c.Namespaces, byName),
		readClaims:        claimsByNamespace(c.Claims),
		readClasses:       indexed("storageclasses", c.StorageClasses, byName),
		readCSINodes:      indexed("csinodes", c.CSINodes, byName),
		readDrivers:       indexed("csidrivers", c.CSIDrivers, byName),
		readDeviceClasses: indexed("deviceclasses", c.DeviceClasses, indexDeviceClasses),
		asOf:              c.Now,
		recent:            lru.New(recentReports),
	}
	f.readNodes = indexed("nodes", c.Nodes, f.indexNodes)
	f.readPods = withNodes(f, func(nodes []*node) (*podIndex, error) { return indexPods(c.Pods, nodes) })
	f.readCapacities = withNodes(f, func(nodes []*node) (map[string][]capacity, error) {
		items, err := list("csistoragecapacities", c.StorageCapacities)
		return indexCapacities(items, nodes), err
	})
	f.readVolumes = indexed("persistentvolumes", c.Volumes, f.indexVolumes)
	f.readAttachments = sync.OnceValues(func() (map[attachPoint]*attached, error) {
		return f.indexAttachments(c.VolumeAttachments)
	})
	return f
}

func list[T any](resource string, read func() ([]T, error)) ([]T, error) {
	items, err := read()
	if err != nil {
		return nil, fmt.Errorf("list %s: %w", resource, err)
	}
	return items, nil
}

func indexed[T, I any](resource string, read func() ([]T, error), index func([]T) I) func() (I, error) {
	return sync.OnceValues(func() (none I, _ error) {
		items, err := list(resource, read)
		if err != nil {
			return none, err
		}
		return index(items), nil
	})
}

// withNodes spares the read when there are no nodes to judge its objects against.
func withNodes[I any](f *Fitter, index func([]*node) (I, error)) func() (I, error) {
	return sync.OnceValues(func() (none I, _ error) {
		nodes, err := f.readNodes()
		if err != nil {
			return none, err
		}
		return index(nodes)
	})
}

func claimsByNamespace(read func(string) ([]*corev1.PersistentVolumeClaim, error)) func(string) (map[string]*corev1.PersistentVolumeClaim, error) {
	var readers sync.Map
	return func(namespace string) (map[string]*corev1.PersistentVolumeClaim, error) {
		here := func() ([]*corev1.PersistentVolumeClaim, error) { return read(namespace) }
		reader, _ := readers.LoadOrStore(namespace, indexed("persistentvolumeclaims", here, byName))
		return reader.(func() (map[string]*corev1.PersistentVolumeClaim, error))()
	}
}

func byName[T metav1.Object](items []T) map[string]T {
	index := make(map[string]T, len(items))
	for _, item := range items {
		index[item.GetName()] = item
	}
	return index
}

type node struct {
	*corev1.Node
	index       int
	allocatable amounts
	taints      []k8s.Taint
	isLeaving   bool
}

func (f *Fitter) indexNodes(items []*corev1.Node) []*node {
	nodes := make([]*node, len(items))
	for i, item := range items {
		nodes[i] = &node{Node: item, taints: k8s.TaintsOf(item, f.asOf), isLeaving: k8s.IsLeaving(item)}
		nodes[i].allocatable.add(item.Status.Allocatable)
	}
	slices.SortFunc(nodes, func(a, b *node) int { return compareNames(a.Name, b.Name) })
	for i, n := range nodes {
		n.index = i
	}
	return nodes
}

// compareNames puts agent-2 before agent-10.
func compareNames(a, b string) int {
	stem := func(name string) string {
		return strings.TrimRightFunc(name, func(r rune) bool { return '0' <= r && r <= '9' })
	}
	return cmp.Or(cmp.Compare(stem(a), stem(b)), cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
}

func keep[T any](items []T, wanted func(T) bool) []T {
	var kept []T
	for i, item := range items {
		if !wanted(item) {
			continue
		}
		if kept == nil {
			kept = make([]T, 0, len(items)-i)
		}
		kept = append(kept, item)
	}
	return kept
}

package fittest

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/component-helpers/storage/volume"
)

const ephemeralVolume = "scratch"

type claim struct {
	*corev1.PersistentVolumeClaim
	volume  *corev1.PersistentVolume // to bind it to
	deleted bool
}

// addStorage adds a CSI driver, a class that it provisions, a class of local volumes, and claims in every state.
func (c *cluster) addStorage() {
	driver := c.driverName()
	c.drivers = []*storagev1.CSIDriver{{ObjectMeta: metav1.ObjectMeta{Name: driver}, Spec: storagev1.CSIDriverSpec{
		AttachRequired: new(false), StorageCapacity: new(c.chance(50)), PreventPodSchedulingIfMissing: new(c.chance(40)),
	}}}
	for _, n := range c.nodes {
		if c.chance(80) {
			installed := storagev1.CSINodeDriver{Name: driver, NodeID: n.Name, Allocatable: &storagev1.VolumeNodeResources{Count: new(pick[int32](c, 1, 2, 25))}}
			c.csiNodes = append(c.csiNodes, &storagev1.CSINode{ObjectMeta: metav1.ObjectMeta{Name: n.Name}, Spec: storagev1.CSINodeSpec{Drivers: []storagev1.CSINodeDriver{installed}}})
		}
	}
	dynamic, local := c.addClass(driver), c.addClass(volume.NotSupportedProvisioner)
	if c.chance(40) {
		dynamic.AllowedTopologies = []corev1.TopologySelectorTerm{{MatchLabelExpressions: []corev1.TopologySelectorLabelRequirement{{Key: zone, Values: zones[:2]}}}}
	}
	for i, z := range zones[:2] {
		c.capacities = append(c.capacities, &storagev1.CSIStorageCapacity{
			ObjectMeta: metav1.ObjectMeta{Name: c.name("capacity", i)}, StorageClassName: dynamic.Name,
			NodeTopology: &metav1.LabelSelector{MatchLabels: map[string]string{zone: z}},
			Capacity:     new(c.quantity("2Gi", "50Gi")), MaximumVolumeSize: pick(c, nil, nil, new(c.quantity("3Gi"))),
		})
	}
	// Sizes all differ, since the scheduler breaks ties at random.
	for i := range 1 + c.IntN(3) {
		pv := c.volume(c.name("free", i), local.Name, 2+2*i, pick(c, corev1.ReadWriteOnce, corev1.ReadWriteOnce, corev1.ReadWriteMany))
		pv.Spec.Local, pv.Spec.NodeAffinity = &corev1.LocalVolumeSource{Path: "/data"}, volumeAffinity(host, c.nodeName())
		c.freeVolumes = append(c.freeVolumes, pv)
	}
	for range 2 {
		c.addBoundClaim(driver)
	}
	for _, size := range []int{pick(c, 1, 3), pick(c, 4, 5)} {
		c.addClaim(pick(c, dynamic, local).Name, size, corev1.ReadWriteOnce)
	}
	if c.chance(50) {
		c.addOddClaim(dynamic.Name)
	}
}

func (c *cluster) driverName() string { return c.name("csi", 0) + ".example.com" }

func (c *cluster) addClass(provisioner string) *storagev1.StorageClass {
	class := &storagev1.StorageClass{
		ObjectMeta: metav1.ObjectMeta{Name: c.name("class", len(c.classes))}, Provisioner: provisioner,
		VolumeBindingMode: new(storagev1.VolumeBindingWaitForFirstConsumer),
	}
	c.classes = append(c.classes, class)
	return class
}

func gibibytes(n int) corev1.ResourceList {
	return corev1.ResourceList{corev1.ResourceStorage: *resource.NewQuantity(int64(n)<<30, resource.BinarySI)}
}

func (c *cluster) volume(name, class string, size int, mode corev1.PersistentVolumeAccessMode) *corev1.PersistentVolume {
	return &corev1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: corev1.PersistentVolumeSpec{
		StorageClassName: class, Capacity: gibibytes(size), AccessModes: []corev1.PersistentVolumeAccessMode{mode},
	}}
}

func volumeAffinity(key, value string) *corev1.VolumeNodeAffinity {
	return &corev1.VolumeNodeAffinity{Required: &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{
		MatchExpressions: []corev1.NodeSelectorRequirement{{Key: key, Operator: corev1.NodeSelectorOpIn, Values: []string{value}}},
	}}}}
}

func claimSpec(class string, size int, mode corev1.PersistentVolumeAccessMode) corev1.PersistentVolumeClaimSpec {
	return corev1.PersistentVolumeClaimSpec{
		StorageClassName: &class, AccessModes: []corev1.PersistentVolumeAccessMode{mode},
		Resources: corev1.VolumeResourceRequirements{Requests: gibibytes(size)},
	}
}

func (c *cluster) addClaim(class string, size int, mode corev1.PersistentVolumeAccessMode) *claim {
	c.claims = append(c.claims, claim{PersistentVolumeClaim: &corev1.PersistentVolumeClaim{
		ObjectMeta: metav1.ObjectMeta{Name: c.name("claim", len(c.claims))}, Spec: claimSpec(class, size, mode),
	}})
	return &c.claims[len(c.claims)-1]
}

func (c *cluster) addBoundClaim(driver string) {
	mode := pick(c, corev1.ReadWriteOnce, corev1.ReadWriteOnce, corev1.ReadWriteOncePod)
	bound := c.addClaim("", 1, mode)
	pv := c.volume(bound.Name, "", 1, mode)
	pv.Spec.CSI = &corev1.CSIPersistentVolumeSource{Driver: driver, VolumeHandle: pv.Name}
	switch c.IntN(3) {
	case 0:
		pv.Spec.NodeAffinity = volumeAffinity(zone, pick(c, zones...))
	case 1:
		pv.Labels = map[string]string{pick(c, zone, corev1.LabelFailureDomainBetaZone): pick(c, "a", "b", "a__c")}
	}
	bound.Spec.VolumeName, bound.volume = pv.Name, pv
}

func (c *cluster) addOddClaim(class string) {
	odd := c.addClaim(class, 7, corev1.ReadWriteOnce)
	switch c.IntN(5) {
	case 0:
		odd.deleted, odd.Finalizers = true, []string{"example.com/hold"}
	case 1:
		odd.Spec.StorageClassName = new(pick(c, "", "no-such-class"))
	case 2:
		odd.Spec.VolumeName, odd.Annotations = "no-such-volume", map[string]string{volume.AnnBindCompleted: "yes"}
	case 3:
		odd.Spec.VolumeName = "no-such-volume"
	case 4:
		odd.Annotations = map[string]string{volume.AnnSelectedNode: c.nodeName()}
	}
}

func (c *cluster) boundClaims() (names []string) {
	for _, claim := range c.claims {
		if claim.volume != nil {
			names = append(names, claim.Name)
		}
	}
	return names
}

func mount(pod *corev1.Pod, claimName string) {
	pod.Spec.Volumes = append(pod.Spec.Volumes, corev1.Volume{
		Name:         fmt.Sprint("data", len(pod.Spec.Volumes)),
		VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claimName}},
	})
}

func (c *cluster) addVolumes(pod *corev1.Pod) {
	for _, i := range c.Perm(len(c.claims))[:pick(c, 1, 1, 2, 2, 3)] {
		mount(pod, c.claims[i].Name)
	}
	switch {
	case c.chance(4):
		mount(pod, "no-such-claim")
	case c.chance(8):
		template := &corev1.PersistentVolumeClaimTemplate{Spec: claimSpec(pick(c, c.classes...).Name, 2, corev1.ReadWriteOnce)}
		pod.Spec.Volumes = append(pod.Spec.Volumes, corev1.Volume{
			Name: ephemeralVolume, VolumeSource: corev1.VolumeSource{Ephemeral: &corev1.EphemeralVolumeSource{VolumeClaimTemplate: template}},
		})
	}
}

func hasEphemeralVolume(pod *corev1.Pod) bool {
	return slices.ContainsFunc(pod.Spec.Volumes, func(v corev1.Volume) bool { return v.Ephemeral != nil })
}

package stage

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"kubepier-docs/lab/controlplane"
)

// Node describes a node, or several alike. Its zero value is agent-0, with 10 CPUs, 32Gi of memory and room for 110 Pods.
type Node struct {
	// Name is the node's name; with a Count it is the stem of NAME-0, NAME-1 and so on.
	Name  string `yaml:"name"`
	Count int    `yaml:"count"`
	// These are allocatable quantities. Resources holds any other, such as nvidia.com/gpu.
	CPU       string            `yaml:"cpu"`
	Memory    string            `yaml:"memory"`
	Pods      string            `yaml:"pods"`
	Resources map[string]string `yaml:"resources"`
	// Labels are added to the hostname, os and arch labels of a kubelet.
	Labels map[string]string `yaml:"labels"`
	// Taints are written as for kubectl: KEY=VALUE:EFFECT or KEY:EFFECT.
	Taints   []string `yaml:"taints"`
	Cordoned bool     `yaml:"cordoned"`
}

// Objects returns the Node objects that n describes.
func (n Node) Objects() ([]*corev1.Node, error) {
	if n.Count < 0 || n.Count > 5000 {
		return nil, fmt.Errorf("count is %d: write a number from 1 to 5000", n.Count)
	}
	capacity, err := n.capacity()
	if err != nil {
		return nil, err
	}
	taints, err := parseTaints(n.Taints)
	if err != nil {
		return nil, err
	}
	nodes := make([]*corev1.Node, max(n.Count, 1))
	for i := range nodes {
		name := n.Name
		if n.Count > 0 || name == "" {
			name = fmt.Sprintf("%s-%d", cmp.Or(name, "agent"), i)
		}
		labels := map[string]string{
			corev1.LabelHostname: name, corev1.LabelOSStable: "linux", corev1.LabelArchStable: "amd64",
			"beta.kubernetes.io/os": "linux", "beta.kubernetes.io/arch": "amd64",
		}
		maps.Copy(labels, n.Labels)
		nodes[i] = &corev1.Node{
			ObjectMeta: metav1.ObjectMeta{Name: name, Labels: labels},
			Spec:       corev1.NodeSpec{Taints: slices.Clone(taints), Unschedulable: n.Cordoned},
			Status:     corev1.NodeStatus{Capacity: capacity.DeepCopy(), Allocatable: capacity.DeepCopy()},
		}
	}
	return nodes, nil
}

func (n Node) capacity() (corev1.ResourceList, error) {
	amounts := map[string]string{
		"cpu": cmp.Or(n.CPU, "10"), "memory": cmp.Or(n.Memory, "32Gi"), "pods": cmp.Or(n.Pods, "110"), "ephemeral-storage": "100Gi",
	}
	maps.Copy(amounts, n.Resources)
	capacity := corev1.ResourceList{}
	for name, amount := range amounts {
		quantity, err := resource.ParseQuantity(amount)
		if err != nil {
			return nil, fmt.Errorf("%s is %q: write a quantity, such as 4, 500m or 16Gi", name, amount)
		}
		capacity[corev1.ResourceName(name)] = quantity
	}
	return capacity, nil
}

func parseTaints(specs []string) ([]corev1.Taint, error) {
	var taints []corev1.Taint
	for _, spec := range specs {
		pair, effect, _ := strings.Cut(spec, ":")
		key, value, _ := strings.Cut(pair, "=")
		if key == "" || !slices.Contains([]string{"NoSchedule", "PreferNoSchedule", "NoExecute"}, effect) {
			return nil, fmt.Errorf("%q is no taint: write KEY=VALUE:EFFECT, with NoSchedule, PreferNoSchedule or NoExecute", spec)
		}
		taints = append(taints, corev1.Taint{Key: key, Value: value, Effect: corev1.TaintEffect(effect)})
	}
	return taints, nil
}

// AddNodes adds nodes as CreateNodes does.
func (c *Cluster) AddNodes(ctx context.Context, nodes ...Node) (created []string, err error) {
	var all []*corev1.Node
	for _, node := range nodes {
		objects, err := node.Objects()
		if err != nil {
			return nil, err
		}
		all = append(all, objects...)
	}
	return c.CreateNodes(ctx, all...)
}

// CreateNodes returns once the nodes are Ready, and rid of the taint that every new node gets. A node that exists
// already is left as it is, so that scenarios can share it; the names of the others are returned. A node needs at least
// one label for its kubelet to notice it.
func (c *Cluster) CreateNodes(ctx context.Context, nodes ...*corev1.Node) (created []string, err error) {
	for _, node := range nodes {
		_, err := c.Client.CoreV1().Nodes().Create(ctx, node, metav1.CreateOptions{})
		if err == nil {
			created = append(created, node.Name)
		} else if unlessExists(err) != nil {
			return nil, err
		}
	}
	return created, c.awaitNodes(ctx, created, usable)
}

// NodeOff stops a node's kubelet, and returns once the node controller has marked the node Unknown and tainted it.
func (c *Cluster) NodeOff(ctx context.Context, name string) error {
	if err := c.setOffLabel(ctx, name, `"true"`); err != nil {
		return err
	}
	return c.awaitNodes(ctx, []string{name}, func(node *corev1.Node, all []corev1.Node) error {
		// With no node Ready, the controller suspects itself, and evicts nothing.
		evicts := slices.ContainsFunc(all, func(n corev1.Node) bool { return readiness(&n) == corev1.ConditionTrue })
		if readiness(node) != corev1.ConditionUnknown || !tainted(node, corev1.TaintNodeUnreachable, corev1.TaintEffectNoSchedule) ||
			evicts && !tainted(node, corev1.TaintNodeUnreachable, corev1.TaintEffectNoExecute) {
			return fmt.Errorf("node %s is not marked unreachable: Ready is %q, its taints are %v", name, readiness(node), node.Spec.Taints)
		}
		return nil
	})
}

// NodeOn undoes NodeOff, and returns once the node can take Pods again.
func (c *Cluster) NodeOn(ctx context.Context, name string) error {
	if err := c.setOffLabel(ctx, name, "null"); err != nil {
		return err
	}
	return c.awaitNodes(ctx, []string{name}, usable)
}

func (c *Cluster) setOffLabel(ctx context.Context, name, valueJSON string) error {
	patch := fmt.Appendf(nil, `{"metadata":{"labels":{%q:%s}}}`, controlplane.OffLabel, valueJSON)
	_, err := c.Client.CoreV1().Nodes().Patch(ctx, name, types.MergePatchType, patch, metav1.PatchOptions{})
	return err
}

func (c *Cluster) awaitNodes(ctx context.Context, names []string, check func(node *corev1.Node, all []corev1.Node) error) error {
	return Poll(ctx, func(ctx context.Context) error {
		list, err := c.Client.CoreV1().Nodes().List(ctx, metav1.ListOptions{})
		if err != nil {
			return err
		}
		for _, name := range names {
			i := slices.IndexFunc(list.Items, func(node corev1.Node) bool { return node.Name == name })
			if i < 0 {
				return fmt.Errorf("there is no node %s", name)
			}
			if err := check(&list.Items[i], list.Items); err != nil {
				return err
			}
		}
		return nil
	})
}

func usable(node *corev1.Node, _ []corev1.Node) error {
	lingering := slices.ContainsFunc(node.Spec.Taints, func(taint corev1.Taint) bool {
		return taint.Key == corev1.TaintNodeNotReady || taint.Key == corev1.TaintNodeUnreachable
	})
	if readiness(node) != corev1.ConditionTrue || lingering ||
		node.Spec.Unschedulable != tainted(node, corev1.TaintNodeUnschedulable, corev1.TaintEffectNoSchedule) {
		return fmt.Errorf("node %s is not ready: Ready is %q, its taints are %v", node.Name, readiness(node), node.Spec.Taints)
	}
	return nil
}

func readiness(node *corev1.Node) corev1.ConditionStatus {
	for _, condition := range node.Status.Conditions {
		if condition.Type == corev1.NodeReady {
			return condition.Status
		}
	}
	return ""
}

func tainted(node *corev1.Node, key string, effect corev1.TaintEffect) bool {
	return slices.ContainsFunc(node.Spec.Taints, func(taint corev1.Taint) bool { return taint.Key == key && taint.Effect == effect })
}

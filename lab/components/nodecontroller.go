package components

import (
	"context"
	"time"

	utilfeature "k8s.io/apiserver/pkg/util/feature"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/kubernetes/pkg/controller/nodelifecycle"
	"k8s.io/kubernetes/pkg/controller/podgc"
	"k8s.io/kubernetes/pkg/features"
)

const (
	monitorPeriod = 200 * time.Millisecond
	// A node that is off turns Unknown after monitorGrace; in a real cluster that is 50 s.
	monitorGrace = 700 * time.Millisecond
	startupGrace = time.Minute
	// Taints are never rationed, however many nodes are down.
	evictionsPerSecond, largeCluster, unhealthyZone = 1000, 0, 0.55

	// Pods on an out-of-service node are collected within collectPeriod, not 20 s. Those of a deleted node wait as usual.
	collectPeriod     = 500 * time.Millisecond
	missingNodeWait   = 40 * time.Second
	terminatedPodsCap = 12500
)

// runNodeController runs two of kube-controller-manager's controllers, unchanged, in a way that its flags cannot: see
// heartbeats.
func runNodeController(ctx context.Context, kubeconfig string) error {
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	if err != nil {
		return err
	}
	config.QPS = -1
	client, err := kubernetes.NewForConfig(config)
	if err != nil {
		return err
	}
	// The breaker would compare the heartbeats with the Lease objects, and take the difference for a stale cache.
	if err := utilfeature.DefaultMutableFeatureGate.SetFromMap(map[string]bool{string(features.NodeControllerLeaseCircuitBreaker): false}); err != nil {
		return err
	}
	factory := informers.NewSharedInformerFactory(client, 0)
	pods, nodes := factory.Core().V1().Pods(), factory.Core().V1().Nodes()
	beats := heartbeats{LeaseInformer: factory.Coordination().V1().Leases(), nodes: nodes.Lister()}
	lifecycle, err := nodelifecycle.NewNodeLifecycleController(ctx, beats, pods, nodes, factory.Apps().V1().DaemonSets(), client,
		monitorPeriod, startupGrace, monitorGrace, evictionsPerSecond, evictionsPerSecond, largeCluster, unhealthyZone)
	if err != nil {
		return err
	}
	collector := podgc.NewPodGCInternal(ctx, client, pods, nodes, terminatedPodsCap, collectPeriod, missingNodeWait)
	factory.Start(ctx.Done())
	go collector.Run(ctx)
	go beats.publish(ctx, client)
	lifecycle.Run(ctx)
	return nil
}

apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
clientConnection: {kubeconfig: ../lab-control-plane.kubeconfig, qps: 1000, burst: 2000}
leaderElection: {leaderElect: false}
# A refused Pod is tried again within a second of a fix, however often it was refused before.
podMaxBackoffSeconds: 1

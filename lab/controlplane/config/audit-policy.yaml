apiVersion: audit.k8s.io/v1
kind: Policy
rules:
  - level: None
    users: [lab-control-plane, "system:apiserver"]
  - level: Metadata

label.capacity: Installed
label.limit: Limit
label.log: Last lines of the log
label.message: Message
label.node: Node
label.node-fault: a fault of the node
label.node-gone: its node no longer exists
label.node-joining: the node is joining
label.node-leaving: the node is leaving
label.node-reserved: reserved by the platform
label.not-advertised: no node advertises it
label.phase: Phase
label.reason: Reason
label.resource: Resource
label.since: Since
label.unhealthy: unhealthy devices
label.webhook: Webhook

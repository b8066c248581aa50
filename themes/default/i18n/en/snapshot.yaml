reason.not-captured: Not in the snapshot
snapshot.from: Snapshot from {time}
snapshot.scan: What was wrong in the cluster
snapshot.output: In the snapshot
snapshot.saved: Saved {file} ({size})
snapshot.nothing: Nothing was saved.
snapshot.holds: What it holds
snapshot.count: Count
snapshot.namespaces: Namespaces
snapshot.many-namespaces:
  one: "{count} namespace"
  other: "{count} namespaces"
snapshot.masked: Credentials and env values are masked. Names, images, addresses and the rest of the logs are not, so share it as you would share those.
snapshot.left-out: "Whole guides ran for the first {limit} findings. For the others ({rest}) it has the causes, and may lack the checks' output."
snapshot.manual: "These checks run only on request, and did not; --manual ID saves one: {ids}"
snapshot.altered: Masking changes these findings, so the snapshot gives them as not checked
snapshot.unread: What could not be read
snapshot.open: Open it anywhere, with no cluster

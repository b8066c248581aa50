version: 1
shows: A scenario that expects what is not so.
target: node/agent-0
steps:
  - nodes: {name: agent-0}
  - expect: {causes: cordoned}

version: 1
shows: A feature of a release that is yet to come.
needs: 1.99
target: node/agent-0
steps:
  - nodes: {name: agent-0}
  - expect: clear

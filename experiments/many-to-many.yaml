title: Many-to-many
about: >
  Broadcast (MNB) and scatter (MNS) from some terminals to others, with the two groups apart, overlapping or the same.
  The other terminals only forward.
claims: bound-mostly-met
collective: [MNB, MNS]
routing: minimal
seeds: 10
time: 2s
models:
  - {senders: 0-7, receivers: 8-15}
  - {senders: 0-7, receivers: 0-15}
  - {senders: 0-7, receivers: 0-7}
cases:
  - {network: octagon+fat:2, ports: 1}
  - {network: [hypercube:4, mesh:4x4], ports: all}

title: Single faults
about: >
  Each network intact, and with each single link or node failed, once for all the failures that a symmetry makes alike.
  A failed node leaves the collective, and routes are the shortest that remain. AAB is allgather and AAS all-to-all.
claims: bound-mostly-met
network: [octagon, petersen, "kautz:3,2", heawood, hypercube:4, mesh:4x4]
collective: [AAB, AAS]
routing: minimal
seeds: 10
time: 3s
cases:
  - fail-link: [none, each]
  - fail-node: each

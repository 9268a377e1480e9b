title: Hypercubes
about: Hypercubes of 8 to 256 nodes, one-port and all-port. OAB is broadcast, OAS scatter, AAB allgather and AAS all-to-all.
claims: bound-mostly-met
collective: [OAB, OAS, AAB, AAS]
ports: [1, all]
routing: minimal
seeds: 5
time: 2s
cases:
  - network: [hypercube:3, hypercube:4, hypercube:5, hypercube:6]
  - {network: [hypercube:7, hypercube:8], seeds: 3, time: 10s}

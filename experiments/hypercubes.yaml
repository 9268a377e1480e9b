title: Hypercubes
about: Hypercubes of 8 to 256 nodes, one-port and all-port. OAB is broadcast, OAS scatter, AAB allgather and AAS all-to-all.
claims: bound-mostly-met
network: [hypercube:3, hypercube:4, hypercube:5, hypercube:6, hypercube:7, hypercube:8]
collective: [OAB, OAS, AAB, AAS]
ports: [1, all]
routing: minimal
seeds: 10
time: 5s

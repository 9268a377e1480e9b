title: Tori
about: Tori of 16 to 64 nodes, one-port and all-port. OAB is broadcast, OAS scatter, AAB allgather and AAS all-to-all.
claims: bound-mostly-met
network: [torus:4x4, torus:5x5, torus:6x6, torus:8x8]
collective: [OAB, OAS, AAB, AAS]
ports: [1, all]
routing: minimal
seeds: 10
time: 5s

title: Diameter-degree networks
about: Networks of degree 3 with many nodes for their diameter, all-port. OAB is broadcast, OAS scatter, AAB allgather and AAS all-to-all.
claims: bound-mostly-met
network: [octagon, petersen, "kautz:3,2", heawood, levi, "kautz:3,3"]
collective: [OAB, OAS, AAB, AAS]
routing: minimal
seeds: 10
time: 5s

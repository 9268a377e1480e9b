title: Multistage networks and trees
about: Terminals on switches that only forward. OAB is broadcast, OAS scatter, AAB allgather and AAS all-to-all.
claims: bound-mostly-met
network: [omega:8, omega:16, butterfly:8, butterfly:16, "clos:3,3,4", tree:8, tree:16, fattree:16]
collective: [OAB, OAS, AAB, AAS]
routing: minimal
seeds: 10
time: 5s

title: Spidergons and their fat variants
about: >
  All-port. With +fat:2, each node is a router with two terminals, each on a link of its own.
  OAB is broadcast, OAS scatter, AAB allgather and AAS all-to-all.
claims: bound-mostly-met
network: [spidergon:12, spidergon:16, spidergon:24, spidergon:32, spidergon:8+fat:2, spidergon:12+fat:2, spidergon:16+fat:2]
collective: [OAB, OAS, AAB, AAS]
routing: minimal
seeds: 10
time: 5s

title: Rings
about: >
  Rings, one-port and all-port. OAB is broadcast, OAS scatter, AAB allgather and AAS all-to-all.
  The all-port AAS stands beside the known formula, ceil(floor(N²/4)/2) steps on N nodes.
claims: bound-mostly-met
published: published/rings.csv
routing: minimal
seeds: 10
time: 5s
cases:
  - {network: [ring:8, ring:16, ring:32], collective: [OAB, OAS, AAB, AAS], ports: [1, all]}
  - {network: [ring:5, ring:6, ring:7, ring:9, ring:10, ring:12, ring:15, ring:24], collective: AAS, ports: all}

title: Meshes
about: Square meshes, one-port and all-port, with the root at a corner, on an edge and at the centre. OAB is broadcast, OAS scatter, AAB allgather and AAS all-to-all.
claims: bound-mostly-met
collective: [OAB, OAS]
ports: [1, all]
routing: minimal
seeds: 10
time: 5s
cases:
  - {network: [mesh:4x4, mesh:6x6, mesh:8x8], label: corner, root: 0}
  - {network: mesh:4x4, label: edge, root: 1}
  - {network: mesh:6x6, label: edge, root: 2}
  - {network: mesh:8x8, label: edge, root: 3}
  - {network: mesh:4x4, label: centre, root: 5}
  - {network: mesh:6x6, label: centre, root: 14}
  - {network: mesh:8x8, label: centre, root: 27}
  - {network: [mesh:4x4, mesh:6x6, mesh:8x8], collective: [AAB, AAS]}

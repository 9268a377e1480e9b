title: Minimal against non-minimal routing
about: The same cases on shortest paths alone, and with detours allowed. OAS is scatter and AAS all-to-all.
claims: detours-help
routing: [minimal, any]
seeds: 10
time: 5s
cases:
  - {network: mesh:4x4, collective: OAS, root: 1}
  - {network: mesh:6x6, collective: OAS, root: 2}
  - {network: "kautz:3,3", collective: [OAS, AAS]}
  - {network: [petersen, heawood], collective: AAS, fail-link: 0-1}
  - {network: [topologies/damaged-mesh.edges, topologies/irregular-20.edges], collective: [OAS, AAS]}
  - {network: [torus:4x4, spidergon:16], collective: AAS}

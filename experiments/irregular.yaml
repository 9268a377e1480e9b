title: Irregular networks
about: >
  All-to-all on random regular graphs and on tori and meshes with links removed, where counting says little and the flow
  bound takes over.
collective: alltoall
seeds: 3
time: 10s
cases:
  - network: ["random:16,3", "random:24,3", "random:24,4", "random:36,3", "random:36,4", "random:36,5"]
  - network: ["random:48,3", "random:48,4", "random:64,3", "random:64,4", "random:64,6"]
  - {network: [mesh:6x6, torus:6x6], fail-link: [[1-2, 8-14, 20-21, 27-33]]}
  - {network: [mesh:8x8, torus:8x8], fail-link: [[1-2, 10-18, 27-28, 35-43, 45-46, 54-62]]}

title: Large networks
about: All-port wormhole schedules on 256 to 1,024 nodes, with up to a million transfers.
keep: 100000
seeds: 3
time: 40s
cases:
  - {network: [mesh:16x16, torus:16x16, torus:8x8x8, hypercube:10], collective: alltoall}
  - {network: [torus:32x32, hypercube:10], collective: allgather}

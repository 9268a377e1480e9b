title: TDM all-to-all
about: >
  Periods in slots of an all-to-all on a time-division network, with one port and shortest paths.
  Our length counts the slot of the last ejection. The code behind the greedy, ALNS and GRASP figures stops one slot
  earlier, so the comparison cannot flatter us. Its runs took two hours, and its bi-torus is our torus.
  The ILP's model is not exactly ours, so a length below its figure is no record.
published: published/tdm.csv
collective: alltoall
switching: tdm
routing: minimal
cases:
  - {network: [mesh:2x2, mesh:3x3, mesh:4x4, mesh:5x5, mesh:6x6], seeds: 3, time: 10s}
  - {network: [mesh:7x7, mesh:8x8, mesh:9x9, mesh:10x10], seeds: 3, time: 20s}
  - {network: mesh:15x15, seeds: 2, time: 120s}
  - {network: [torus:3x3, torus:4x4, torus:5x5, torus:6x6], seeds: 3, time: 10s}
  - {network: [torus:7x7, torus:8x8, torus:9x9, torus:10x10], seeds: 3, time: 20s}
  - {network: torus:15x15, seeds: 2, time: 90s}

title: Does evolution earn its place on trees?
about: >
  The methods of the ablation with the same CPU budget, on six problems in steps whose chunks are shared or summed, and
  for which no construction meets the bound.
method: [memetic, no-crossover, no-symmetry, no-crossover-no-symmetry, local, greedy]
seeds: 15
cpu-time: 1s
keep: 300
quick: 6
cases:
  - {network: mesh:4x4, collective: allreduce, chunks: 3}
  - {network: mesh:8x8, collective: allreduce}
  - {network: mesh:5x5, collective: allreduce, switching: store-and-forward, chunks: 4}
  - {network: ring:64, collective: broadcast, chunks: 16}
  - {network: mesh:6x6, collective: broadcast, switching: tdm, chunks: 8}
  - {network: "random:48,4", collective: allgather, switching: store-and-forward, duplex: half, ports: 2}

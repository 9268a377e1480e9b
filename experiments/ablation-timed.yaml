title: Does evolution earn its place in time?
about: >
  The methods of the ablation with the same CPU budget, on three problems in cycles and three in microseconds for which
  no construction meets the bound.
method: [memetic, no-crossover, no-symmetry, no-crossover-no-symmetry, local, greedy]
seeds: 15
cpu-time: 2s
keep: 300
quick: 6
cases:
  - {network: mesh:4x4, collective: alltoall, sync: timed, flits: 4}
  - {network: "random:24,3", collective: allgather, sync: timed, ports: 1}
  - {network: mesh:5x5, collective: allreduce, sync: timed}
  - {network: topologies/a100x2.edges, collective: allgather, size: 1MB}
  - {network: topologies/mi250x1.edges, collective: allreduce, size: 1MB, startup: 2us}
  - {network: networks/mesh6x6-failed.edges, collective: alltoall, size: 1MB}

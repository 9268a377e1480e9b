title: DGX-1
about: Store-and-forward schedules on the NVLinks of a DGX-1. A step here is a round of msccl-tools.
published: published/dgx1.csv
network: topologies/dgx1.edges
switching: store-and-forward
seeds: 10
time: 5s
cases:
  - {collective: allgather, chunks: [1, 2, 6]}
  - {collective: alltoall, chunks: 3}

title: Other synthesisers
about: >
  Store-and-forward with one chunk, beside the steps that msccl-tools and TACOS gave when we ran them, on one core of a
  busy two-core machine. These figures are measured, not published. msccl-tools timed out on the allgather of hypercube:5.
published: published/peers.csv
switching: store-and-forward
seeds: 10
time: 5s
cases:
  - {network: [ring:8, hypercube:3], collective: alltoall}
  - network: [ring:16, hypercube:4, hypercube:5, hypercube:6, mesh:4x4, mesh:16x16, torus:8x8, torus:16x16]
    collective: allgather

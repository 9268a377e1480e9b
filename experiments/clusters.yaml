title: Clusters in microseconds
about: >
  GPU machines, tori and meshes whose links have bandwidths and latencies, beside the algorithms of collective libraries
  and four other synthesisers. Each synthesiser has a model of its own, so read its figures with these cautions.
  TACOS has no switches, so each became a one-way ring, which handicaps it. Its latency holds the link and it packs
  nothing, as in the rows with hold-latency. As shipped it may forward a chunk that has not yet arrived
  (synthesizer.cpp, line 221); these runs mend that.
  TE-CCL's allgathers have one chunk and multicast in switches, a switch's last hop takes no time, and its all-to-alls
  are fractional. TACCL's network is inferred and its model unstated. The solve times of both are from their authors'
  machines. ForestColl is fluid and has no latency, so its figure is a limit that no schedule here can reach.
published: published/clusters.csv
textbook: true
time: 10s
keep: 300
quick: 4
cases:
  - network:
      - topologies/dgx1.edges
      - topologies/a100x2.edges
      - topologies/a100x4.edges
      - topologies/mi250x1.edges
      - topologies/mi250x2.edges
      - networks/torus4x4x4.edges
      - networks/torus4x4x4-het.edges
      - networks/rfs2x4x8.edges
      - networks/chiplet8x8.edges
      - networks/mesh5x5-het.edges
      - networks/mesh6x6-failed.edges
    models:
      - {collective: allgather, size: 1MB, chunks: 1, hold-latency: on, packing: off}
      - {collective: allgather, size: 1MB}
      - {collective: [allgather, allreduce, alltoall], size: 1GB}
  - network:
      - topologies/dgx2x2.edges
      - topologies/ndv2x2.edges
    models:
      - {collective: allgather, size: 1MB, chunks: 1, hold-latency: on, packing: off}
      - {collective: [allgather, alltoall], size: [1MB, 1GB]}
  - network:
      - topologies/ndv2x4.edges
    models:
      - {collective: allgather, size: 1MB, chunks: 1, hold-latency: on, packing: off}
      - {collective: allgather, size: 1MB}
      - {collective: [allgather, alltoall], size: 1GB}
  - {network: networks/ndv2x2-15.edges, collective: [allgather, alltoall], size: [937.5KB, 937.5MB]}

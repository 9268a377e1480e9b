title: The fewest cycles
about: >
  Timed schedules of worms, in which each transfer has its own start cycle, on the default router. Each stands against
  the schedule with the fewest steps and against the textbook's, simulated flit by flit on the same machine.
  On torus:4x4 and mesh:8x8 the schedule in steps is the faster of one with barriers and one without.
textbook: true
time: 10s
keep: 250
quick: 6
models: [{sync: timed}, {sync: [barrier, none], time: 2s}]
cases:
  - network: [petersen, mesh:4x4, hypercube:5]
    collective: [allgather, alltoall]
    flits: [4, 16, 64]
    models: [{sync: timed}, {sync: barrier, time: 2s}]
  - network: torus:8x8
    flits: [4, 16, 64]
    models:
      - {collective: allgather, sync: timed}
      - {collective: alltoall, sync: timed, time: 30s}
      - {collective: [allgather, alltoall], sync: barrier, time: 2s}
  - {network: torus:4x4, collective: [broadcast, scatter, allgather, alltoall], ports: [1, all], flits: [4, 16, 64]}
  - {network: torus:4x4, collective: [broadcast, scatter, allgather, alltoall], ports: [1, all], flits: 16, startup: 50}
  - {network: mesh:8x8, collective: [broadcast, scatter, allgather], ports: [1, all], flits: [4, 16, 64]}
  - {network: mesh:8x8, collective: [broadcast, scatter, allgather], ports: [1, all], flits: 16, startup: 50}
  - {network: mesh:8x8, collective: alltoall, ports: [1, all], flits: [4, 16, 64], time: 30s}
  - {network: mesh:8x8, collective: alltoall, ports: [1, all], flits: 16, startup: 50, time: 30s}

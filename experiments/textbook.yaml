title: Evolved against textbook schedules
about: >
  The best evolved schedule of each case and the algorithms of message-passing libraries, simulated flit by flit on
  the same network, as by lockstep compare.
claims: time-follows-steps
flits: [4, 16, 64, 256, 1024]
seeds: 3
time: 2s
cases:
  - {network: [mesh:4x4, torus:4x4], collective: [broadcast, allgather, alltoall]}
  - {network: torus:8x8, collective: [broadcast, alltoall]}

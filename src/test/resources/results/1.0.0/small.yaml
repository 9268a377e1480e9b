title: A small experiment
cases:
  - {network: ring:4, collective: alltoall, time: 1s, seeds: 2}
  - {network: mesh:3, collective: broadcast, ports: 1, objective: cycles, generations: 2}
  - {network: mesh:2x2, collective: allgather, method: local, steps: 3, time: 500ms, generations: 5}
  - {network: ring:5, collective: shift:2, routing: minimal, sync: none, vcs: 1, generations: 1}

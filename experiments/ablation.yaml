title: Does evolution earn its place?
about: >
  Seven methods with the same CPU budget, on all-to-alls of three symmetric and three irregular networks.
  memetic is the full algorithm, and the three no- methods are it without crossover, without symmetry and product
  seeds, and without both. local is its local search with no population, classic a textbook genetic algorithm with a
  gene for each transfer and conflicts as fitness, and greedy the construction from which all the others start.
network: [torus:4x4x4, hypercube:5, levi, "random:32,3", "random:48,4", "random:64,5"]
collective: alltoall
method: [memetic, no-crossover, no-symmetry, no-crossover-no-symmetry, local, classic, greedy]
seeds: 15
cpu-time: 1s

title: Random small problems
about: >
  Seeded problems of up to 16 terminals: meshes, tori, rings, stars, random graphs and leaf-spines; every collective but
  pairs; every switching and duplex; 1, 2 or all ports; 1 to 3 chunks.
sample: 300
time: 1s
keep: 150
quick: 20

lines:
  - n m
  - {graph: n, edges: m, directed: true, acyclic: true, lines: [u v]}
values: {n: 1..30, m: 0..10**5}

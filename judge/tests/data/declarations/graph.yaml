lines:
  - n m
  - {graph: n, edges: m, connected: true, first: 0, lines: [u v]}
values: {n: 1..60, m: 0..500}
require: u < v

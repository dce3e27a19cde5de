lines: [n m x y]
values: {n: 1..20, m: 1..20, x: 0..20, y: 0..20}
require:
  - not (x == 0 and y == 0)
  - not (x == n and y == m)

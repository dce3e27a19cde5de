lines:
  - n q
  - a[n]
  - {repeat: q, lines: [l r]}
values: {n: 2..300, q: 1..300, a: -2**63..2**64 - 1, l: 1..n, r: 1..n}
require: [l < r, sum(a) != 0]

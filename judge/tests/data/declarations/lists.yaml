lines:
  - a[0..6 until 0] k
  - w[1..4]
  - {repeat: k, distinct: x y, lines: [x y]}
values:
  a: -3..20
  k: 1..4
  w: {chars: a-c, some: b, length: 1..5, total: 12 - i, index: i}
  x: 1..2
  y: {range: 0.00..0.20, decimals: 0..2}

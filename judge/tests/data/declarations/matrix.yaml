lines:
  - n
  - {repeat: n, index: i, lines: ["d[n]"]}
values:
  n: 1..6
  d: {range: (i != j) * 1..(i != j) * 50, index: j, symmetric: true}

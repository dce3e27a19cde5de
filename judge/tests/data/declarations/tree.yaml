lines:
  - n root
  - colour[n]
  - {tree: n, lines: [u v w]}
values: {n: 1..200, root: 1..n, colour: 0..1, w: 1..1000}

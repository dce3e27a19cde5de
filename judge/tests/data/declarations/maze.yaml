lines:
  - n m
  - {repeat: n, lines: [row]}
values:
  n: 1..30
  m: 2..30
  row: {chars: "...#", length: m, once: ST}

lines:
  - {repeat: 1..100, until: 0 0, lines: [a b]}
values: {a: 0..1, b: 0..2}

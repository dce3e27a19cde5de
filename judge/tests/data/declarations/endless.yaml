lines:
  - {repeat: 1..100, until: end, lines: [a b]}
values: {a: -10**9..10**9, b: a..10**9}

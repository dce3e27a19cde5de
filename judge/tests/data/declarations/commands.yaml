lines:
  - title
  - ""
  - {repeat: 0..50, until: stop, lines: ["op base name x[op == 'push']"]}
values:
  title: {chars: "a-z ,", length: 0..20}
  op: [push, pop, stop]
  base: [16, 2, 8]
  name: {chars: a-z, length: 1..5, distinct: true}
  x: 0..base - 1

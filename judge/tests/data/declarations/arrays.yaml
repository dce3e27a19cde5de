lines:
  - n
  - up[n]
  - down[n]
  - apart[n]
  - p[n]
  - parent[n - 1]
values:
  n: 1..200
  up: {range: -50..50, sorted: true}
  down: {range: 1..200, sorted: descending, distinct: true}
  apart: {range: 0..10**9, distinct: true}
  p: permutation
  parent: {range: 1..i, index: i}

lines:
  - t
  - repeat: t
    lines:
      - n k
      - {repeat: n, index: i, lines: ["a[i]"]}
values: {t: 1..20, n: {range: 1..40, total: 60}, k: 0..n, a: -9.99..9.99}

# Shows decimals in the input, and a tolerance on the output.
title: {en: The length of a route, zh: 折线的长度}
statement: {en: statement.md, zh: statement.zh.md}
time_limit: 1s
memory_limit: 128MB
tolerance: 1e-6
reference: reference.c
testdata: ../../testdata/route-length
solutions: ../../solutions/route-length

input:
  lines:
    - n
    - {repeat: n, lines: [x y]}
  values:
    n: 2..1000
    x: -10000.00..10000.00
    y: -10000.00..10000.00

tests:
  - group: samples
    cases:
      - input: |
          3
          0 0
          3 4
          3.5 4.5
        output: 5.707106781
  - group: short
    hint:
      en: Print at least six decimals, and keep the coordinates in `double`.
      zh: 至少输出六位小数，坐标要用 `double` 保存。
    cases:
      - |
        2
        1.5 -2
        1.5 -2
      - |
        2
        9999.98 -9999.99
        9999.99 -9999.97
    random: 2
    values: {n: 2..5, x: -10.00..10.00, y: -10.00..10.00}
  - group: long
    random: 2
    size: max

# Shows rows whose length follows their index.
title: {en: The number triangle, zh: 数字三角形}
statement: {en: statement.md, zh: statement.zh.md}
time_limit: 1s
memory_limit: 128MB
reference: reference.c
testdata: ../../testdata/number-triangle
solutions: ../../solutions/number-triangle

input:
  lines:
    - n
    - {repeat: n, index: i, lines: ["a[i]"]}
  values: {n: 1..100, a: 0..99}

tests:
  - group: samples
    cases:
      - input: |
          4
          3
          7 4
          2 4 6
          1 5 2 9
        output: 22
  - group: small
    hint:
      en: The larger of the next two numbers need not lead to the best path.
      zh: 每一步都选较大的数，不一定得到最优的路径。
    cases:
      - |
        1
        7
      - |
        3
        1
        2 3
        9 1 1
    random: 3
    values: {n: 4..10}
  - group: large
    hint:
      en: A hundred rows have 2^99 paths; work out each position's best sum once.
      zh: 100 行共有 2^99 条路径；每个位置的最大和只应计算一次。
    random: 2
    extremes: 3
    size: max

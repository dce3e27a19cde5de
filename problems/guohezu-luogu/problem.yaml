# The same problem as Luogu sets it: scored by test, and the knight may stand anywhere.
extends: ../guohezu
id: P1002
rules: noip
statement: {en: statement.md, zh: statement.zh.md}
testdata: ../../testdata/guohezu-luogu
solutions: ../../solutions/guohezu-luogu

input:
  require: []

tests:
  - group: samples
    cases:
      - {input: 6 6 3 3, output: 6}

  - group: official
    cases:
      - {input: 14 16 7 5, output: 39217645}
      - {input: 19 19 1 0, output: 2203961430}
      - {input: 20 20 4 0, output: 56477364570}
      - {input: 10 10 4 4, output: 6802}
      - {input: 8 6 0 4, output: 1617}

  - group: edges
    hint:
      en: Mind the borders, jumps that leave the board, a controlled B, and counts past 32 bits.
      zh: 注意边界、棋盘之外的落点、B 是控制点的情况，以及超出 32 位的路径数。
    cases: [
      1 1 0 2, 1 1 2 0, 1 1 2 2, 1 1 3 1, 1 2 0 1, 1 2 1 0, 1 2 1 1, 1 2 1 4, 1 2 2 3, 2 1 0 2,
      2 1 1 0, 1 3 0 1, 1 3 3 4, 2 2 0 1, 2 2 0 20, 1 15 0 15, 1 20 3 0, 1 20 3 19, 1 20 19 0,
      20 1 1 1, 20 1 19 3, 7 3 2 5, 6 6 0 6, 18 2 20 0, 3 13 4 7, 2 20 2 0, 2 20 3 18, 20 2 18 0,
      20 3 18 3, 5 19 2 20, 17 17 0 8, 17 17 20 20, 20 15 18 0, 20 15 19 1, 17 18 0 9,
      17 18 19 20, 16 20 1 18, 16 20 2 19, 20 16 1 19, 19 17 20 19, 19 19 0 1, 19 20 20 20,
      20 19 20 20, 20 20 0 10, 20 20 0 20, 20 20 2 2, 20 20 20 1]

  - group: knight-on-goal
    hint:
      en: If the knight stands on B, the answer is 0.
      zh: 如果马就在 B 点，答案为 0。
    cases: [1 1 1 1, 7 5 7 5]

  - group: blocked-start
    owns: x * y == 2 or x + y == 0
    hint:
      en: If the knight controls A, the answer is 0.
      zh: 如果 A 是控制点，答案为 0。
    disputed:
      en: >-
        The official tests would accept this program: none of them has the knight controlling A,
        and published solutions disagree about that case.
      zh: 官方数据会判这个程序正确：其中没有马控制 A 点的情况，公开的题解对此也说法不一。
    cases: [1 1 0 0, 1 1 1 2, 6 6 0 0, 6 6 1 2, 20 20 2 1]

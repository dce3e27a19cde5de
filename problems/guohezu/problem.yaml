id: 1013
title: 过河卒
time_limit: 1s
memory_limit: 128MB
rules: shuoj
statement: {en: statement.md, zh: statement.zh.md}
reference: reference.c
drawer: draw.c
testdata: ../../testdata/guohezu
solutions: ../../solutions/guohezu

input:
  lines: [n m x y]
  values: {n: 1..20, m: 1..20, x: 0..20, y: 0..20}
  require:
    - not (x == 0 and y == 0)
    - not (x == n and y == m)

# The first failure is the verdict, so the order matters. The fixed cases make each of the knight's
# nine points decide an answer on each border of the board.
tests:
  - group: samples
    cases:
      - {input: 6 6 3 2, output: 17}
      - {input: 6 6 3 3, output: 6}

  - group: official
    hint:
      en: >-
        These are the tests of NOIP 2002. The largest have billions of paths: too many for 32 bits,
        or to walk one by one.
      zh: 这是 NOIP 2002 的原始数据。最大的有数十亿条以上的路径，32 位整数存不下，也不能逐条搜索。
    cases:
      - {input: 14 16 7 5, output: 39217645}
      - {input: 19 19 1 0, output: 2203961430}
      - {input: 20 20 4 0, output: 56477364570}
      - {input: 10 10 4 4, output: 6802}
      - {input: 8 6 0 4, output: 1617}

  - group: thin-board
    hint:
      en: With n or m of 1 the board has two rows or columns, and each is a border.
      zh: n 或 m 为 1 时，棋盘只有两行或两列，每个点都在边界上。
    cases: [1 2 0 1, 1 2 1 0, 1 2 1 1, 2 1 1 0, 1 15 0 15, 20 1 1 1]

  - group: knight-near-edge
    hint:
      en: Some jumps leave the board, and a controlled point cuts off the rest of its border.
      zh: 马的某些落点在棋盘之外；边界上有控制点时，它后面的边界点就走不到了。
    cases: [6 6 0 6, 2 20 2 0, 20 3 18 3]

  - group: knight-outside
    hint:
      en: The knight may stand outside the rectangle, and may still control points inside it.
      zh: 马可以在矩形之外，这时它仍可能控制矩形内的点。
    cases: [
      1 1 0 2, 1 1 2 0, 1 1 3 1, 1 2 1 4, 2 2 0 20, 1 20 3 0, 1 20 19 0, 7 3 2 5, 18 2 20 0,
      3 13 4 7, 5 19 2 20]

  - group: blocked-goal
    hint:
      en: If the knight controls B, the answer is 0.
      zh: 如果 B 是控制点，答案为 0。
    cases: [2 1 0 2, 1 3 0 1, 1 3 3 4, 2 2 0 1, 1 20 3 19, 20 1 19 3, 2 20 3 18, 19 17 20 19]

  - group: walled-in
    hint:
      en: A and B are free, but every path is cut. A count of 0 is a result like any other.
      zh: A、B 都不是控制点，但所有路径都被挡住了。路径数为 0 也是一个正常的结果。
    cases: [1 1 2 2, 1 2 2 3, 20 2 18 0, 20 20 2 2]

  - group: beyond-32-bits
    hint:
      en: The count can exceed 32 bits.
      zh: 路径数可能超出 32 位整数的范围。
    cases: [17 17 0 8, 17 18 0 9, 20 20 0 10, 20 20 0 20]
    random: 2
    where: answer >= 2**32 and 2 < x < n and 2 < y < m

  - group: large-board
    hint:
      en: Coordinates run from 0 to 20, and jumps from -2 to 22. Are the arrays large enough?
      zh: 坐标从 0 到 20，马的落点从 -2 到 22。数组够大吗？
    cases: [
      17 17 20 20, 20 15 18 0, 20 15 19 1, 17 18 19 20, 16 20 1 18, 16 20 2 19, 20 16 1 19,
      19 19 0 1, 19 20 20 20, 20 19 20 20, 20 20 20 1]

  - group: blocked-start
    owns: x * y == 2
    hint:
      en: If the knight controls A, the answer is 0.
      zh: 如果 A 是控制点，答案为 0。
    disputed:
      en: >-
        The official tests would accept this program: none of them has the knight controlling A,
        and published solutions disagree about that case.
      zh: 官方数据会判这个程序正确：其中没有马控制 A 点的情况，公开的题解对此也说法不一。
    cases: [1 1 1 2, 1 2 2 1, 6 6 1 2, 20 20 2 1]

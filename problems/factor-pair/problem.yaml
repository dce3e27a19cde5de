# Shows a checker, for a question with many right answers, and subtasks.
title: {en: A pair of factors, zh: 分解成两个因数}
statement: {en: statement.md, zh: statement.zh.md}
time_limit: 1s
memory_limit: 128MB
rules: noip
checker: check.c
reference: reference.c
testdata: ../../testdata/factor-pair
solutions: ../../solutions/factor-pair

input:
  lines: [n]
  values: {n: 2..10**12}

tests:
  - group: samples
    points: 0
    cases: [12, 7]
  - group: small
    points: 40
    all_or_nothing: true
    hint:
      en: The square of a prime has one pair of factors, and 2 is a prime.
      zh: 质数的平方恰有一对因数；2 是质数。
    cases: [2, 3, 4, 9, 994009, 999983, 1000000]
    random: 2
    values: {n: 2..10**6}
  - group: large
    points: 60
    all_or_nothing: true
    needs: [small]
    hidden: true
    hint:
      en: n needs 64 bits, and the smaller factor is at most its square root.
      zh: n 需要 64 位整数；较小的因数不超过 n 的平方根。
    cases:
      - 4294967297 # 641 * 6700417
      - 999966000289 # 999983 squared
      - 999962000357 # 999979 * 999983
      - 999999999989 # the largest prime in range
      - 1000000000000
    random:
      - {where: answer == "prime"}
      - {count: 2}

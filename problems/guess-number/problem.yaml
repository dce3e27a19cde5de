# Shows an interactor. Only the interactor reads a test; the submission is told n alone.
title: {en: Guess the number, zh: 猜数}
statement: {en: statement.md, zh: statement.zh.md}
time_limit: 1s
memory_limit: 128MB
interactor: interact.c
reference: reference.c
testdata: ../../testdata/guess-number
solutions: ../../solutions/guess-number

input:
  lines: [n secret]
  values: {n: 1..10**9, secret: 1..n}

tests:
  - group: samples
    cases: [10 7]
  - group: ends
    hint:
      en: The number may be 1 or n.
      zh: 要猜的数可能是 1，也可能是 n。
    cases: [1 1, 2 1, 2 2, 1000000000 1, 1000000000 1000000000]
  - group: random
    hint:
      en: Thirty guesses are enough only if each halves what is left.
      zh: 只有每次把范围缩小一半，30 次才够用。
    random: 4
    values: {n: max}

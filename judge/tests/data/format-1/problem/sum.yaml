# Frozen at format 1, like the results beside it. Later releases must open both as they are.
id: 7
title: {en: Sum, zh: 求和}
time_limit: 1s
memory_limit: 64MB
rules: classroom
reference: reference.c
testdata: tests
input:
  lines: [a b]
  values: {a: 0..9, b: 0..9}
tests:
  - group: samples
    points: 40
    cases: [{input: 1 2, output: 3}]
  - group: carry
    points: 60
    hidden: true
    hint: The sum can have two digits.
    random: 1
    where: answer >= 10

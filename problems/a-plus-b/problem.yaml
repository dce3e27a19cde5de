# Shows cases that go on until the end of the input.
id: 1000
title: {en: A + B, zh: A + B 问题}
statement: {en: statement.md, zh: statement.zh.md}
time_limit: 1s
memory_limit: 128MB
reference: reference.c
testdata: ../../testdata/a-plus-b
solutions: ../../solutions/a-plus-b

input:
  lines:
    - {repeat: 1..1000, until: end, lines: [a b]}
  values:
    a: -2*10**9..2*10**9
    b: -2*10**9..2*10**9

tests:
  - group: samples
    cases:
      - input: |
          1 2
          10 -30
        output: |
          3
          -20
  - group: small
    hint:
      en: Read until the input ends; a line of zeros is a case like any other.
      zh: 要一直读到输入结束；全是 0 的一行也是一组普通的数据。
    cases:
      - 5 7
      - |
        0 0
        -1 -1
        4 -4
        0 9
    random: 2
    values: {a: -1000..1000, b: -1000..1000}
  - group: large
    hint:
      en: A sum can exceed 32 bits, and there can be 1,000 lines.
      zh: 和可能超出 32 位整数的范围，数据最多有 1000 行。
    extremes: 2
    random: 1
    size: max

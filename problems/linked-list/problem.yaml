# Shows a lab with a given header and driver, and marks for clean memory.
title: {en: Linked list, zh: 链表}
statement: {en: statement.md, zh: statement.zh.md}
rules: classroom
languages: [C]
provide: [list.h, driver.c]
reference: reference.c
testdata: ../../testdata/linked-list
solutions: ../../solutions/linked-list

input:
  lines: [n, {repeat: n, lines: [operation value]}]
  values:
    n: 1..200
    operation: 1..3
    value: 0..9

tests:
  - group: samples
    points: 0
    cases:
      - input: |
          4
          1 5
          1 7
          3 0
          2 5
        output: |
          5
          7 5
          5 7
          7
  - group: operations
    points: 70
    hint:
      en: Try removing the first node, the last node, and a value that is not there.
      zh: 试试删除第一个结点、最后一个结点，以及链表中没有的值。
    cases:
      - "3\n2 1\n3 0\n1 1\n"
      - "6\n1 4\n1 4\n1 2\n1 4\n2 4\n2 2\n"
    random: 2
  - group: memory
    points: 30
    memory: clean
    hint:
      en: Free each node exactly once, and read nothing from it afterwards.
      zh: 每个结点恰好释放一次，释放之后不要再读取它。
    cases:
      - "4\n1 1\n1 2\n1 3\n2 2\n"
    random: 1

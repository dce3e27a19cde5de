# Shows a function exercise with rules about the source.
title: {en: Palindrome, zh: 回文}
statement: {en: statement.md, zh: statement.zh.md}
rules: classroom
languages: [C]
provide: driver.c
forbid: [strlen, string.h, goto]
recursive: [is_palindrome]
reference: reference.c
testdata: ../../testdata/palindrome
solutions: ../../solutions/palindrome

tests:
  - group: samples
    cases:
      - {input: level, output: 5 yes}
  - group: words
    hint:
      en: Try words of even length, and words that differ only in the middle.
      zh: 试试长度为偶数的单词，以及只在中间不对称的单词。
    cases: [a, ab, noon, abca, abcdba, racecar]

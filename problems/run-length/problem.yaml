# Shows a command-line tool: arguments, exit statuses, and files that are given and written.
title: {en: Run-length packing, zh: 游程压缩}
statement: {en: statement.md, zh: statement.zh.md}
rules: classroom
reference: reference.c
testdata: ../../testdata/run-length
solutions: ../../solutions/run-length

tests:
  - group: usage
    points: 20
    hint:
      en: Check the number of arguments, and whether the file opened.
      zh: 要检查参数的个数，以及文件是否打开成功。
    cases:
      - {args: [], exit: 1, output: {regex: "^[Uu]sage"}}
      - {args: [a, b, c], exit: 1, output: {regex: "^[Uu]sage"}}
      - {args: [absent.bin, out.rle], exit: 2, output: {regex: 'absent\.bin'}}
  - group: packing
    points: 50
    args: [in.bin, out.rle]
    cases:
      - given: {in.bin: data/stripes.bin}
        writes: {out.rle: data/stripes.rle}
        output: 15 10
      - given: {in.bin: {text: aaabccdddd}}
  - group: edges
    points: 30
    hint:
      en: A file may be empty, and a run may be longer than one byte can count.
      zh: 文件可能是空的，一段连续字节也可能长到一个字节记不下。
    args: [in.bin, out.rle]
    cases:
      - given: {in.bin: {text: ""}}
      - given: {in.bin: data/long-run.bin}

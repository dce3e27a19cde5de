"""Usage: pseudo.py <TEMPLATE. Prints a catalogue for tests, in which every vowel has an accent.

A word with a plain vowel in the judge's output then either is data, or was never translated.
"""

import re
import sys

ACCENTED = str.maketrans("aeiouyAEIOUY", "àéîöüÿÀÉÎÖÜŸ")
# Conversions, escapes, markup and placeholders must stay as they are.
KEPT = re.compile(r"(%%|%[-+#0-9.*$]*[lzh]*(?:<\w+>|[a-z])|\\.|<[^<>]*>|\{\w+\})")
HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\nPlural-Forms: nplurals=2; plural=n != 1;\\n"\n'


def translation(entry: str, keyword: str) -> str:
    """Of the string that follows `keyword`, which may take several lines. Empty if there is none."""
    found = re.search(rf'^{keyword} ((?:".*"\n)+)', entry, re.M)
    text = "".join(line[1:-1] for line in found[1].splitlines()) if found else ""
    return "".join(part if i % 2 else part.translate(ACCENTED) for i, part in enumerate(KEPT.split(text)))


def main() -> None:
    sys.stdout.buffer.write(HEADER.encode())
    for entry in sys.stdin.buffer.read().decode().split("\n\n")[1:]:
        entry = entry[: entry.index("\nmsgstr") + 1]
        one, many = translation(entry, "msgid"), translation(entry, "msgid_plural")
        forms = f'msgstr[0] "{one}"\nmsgstr[1] "{many}"' if many else f'msgstr "{one}"'
        sys.stdout.buffer.write(f"\n{entry}{forms}\n".encode())


if __name__ == "__main__":
    main()

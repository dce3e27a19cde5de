"""Usage: type_names.py SOURCES. Fails if two types share a name, even in different files."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from sources import read_sources

COMMENT_OR_LITERAL = re.compile(r"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'""", re.S)
TAG = re.compile(r"\b(?:struct|union|enum)\s+(\w+)\s*\{")
FORWARD = re.compile(r"typedef\s+(?:struct|union)\s+(\w+)\s+\1\s*$")
ATTRIBUTE = re.compile(r"__attribute__\s*\(\((?:[^()]|\([^()]*\))*\)\)")
POINTER_TO_FUNCTION = re.compile(r"\(\s*\*\s*(\w+)\s*\)\s*\(")
DECLARATOR = re.compile(r"(\w+)\s*(?:\((?:[^()]|\([^()]*\))*\)|(?:\[[^]]*\]\s*)+)?\s*$")


def bare_code(text: str) -> str:
    """Without comments and literals, and with each line where it was."""
    return COMMENT_OR_LITERAL.sub(lambda found: " " + "\n" * found[0].count("\n"), text)


def outline(code: str, start: int) -> str:
    """The declaration that begins at `start`, without what is in braces and without its semicolon."""
    depth, kept = 0, ""
    for character in code[start:]:
        if character == ";" and not depth:
            break
        depth += character == "{"
        kept += " " if depth else character
        depth -= character == "}"
    return kept


def definitions(code: str) -> Iterator[tuple[str, int]]:
    """Each type's name and line. `typedef struct X X` only names a type that is defined elsewhere."""
    for tag in TAG.finditer(code):
        yield tag[1], code.count("\n", 0, tag.start()) + 1
    for typedef in re.finditer(r"\btypedef\b", code):
        text = ATTRIBUTE.sub("", outline(code, typedef.start()))
        name = POINTER_TO_FUNCTION.search(text) or DECLARATOR.search(text)
        if name and not FORWARD.match(text):
            yield name[1], code.count("\n", 0, typedef.start()) + 1


def main() -> int:
    places: dict[str, set[str]] = defaultdict(set)
    for path, text in read_sources(Path(sys.argv[1])).items():
        for name, line in definitions(bare_code(text)):
            places[name].add(f"{path}:{line}")
    shared = {name: found for name, found in places.items() if len(found) > 1}
    for name, found in sorted(shared.items()):
        print(f"{len(found)} types are named {name}: {', '.join(sorted(found))}")
    return 1 if shared else 0


if __name__ == "__main__":
    sys.exit(main())

"""Usage: cycles.py SOURCES [OBJECTS]. Fails if files depend on each other in a circle.

x.c and x.h count as one file. A file depends on the headers that it includes. Given the folder of
objects, it also depends on the files whose symbols it uses, which a shared header would hide.
"""

import os
import re
import subprocess
import sys
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from sources import read_sources

# A file, one that it depends on, and why.
Edge = tuple[Path, Path, str]
Graph = dict[Path, dict[Path, str]]


def includes(sources: dict[Path, str]) -> Iterator[Edge]:
    for path, text in sources.items():
        for name in re.findall(r'^\s*#\s*include\s*"([^"]+)"', text, re.M):
            beside = Path(os.path.normpath(path.parent / name))
            header = beside if beside in sources else Path(name)
            if header in sources:
                yield path, header, f"{path} includes {header}"


def uses(sources: dict[Path, str], folder: Path) -> Iterator[Edge]:
    """Code in an `embedded` folder has no object, as it is not linked with the rest."""
    objects = [path.with_suffix(".o") for path in sources if path.suffix == ".c"]
    built = [str(path) for path in objects if (folder / path).exists()]
    if not built:
        sys.exit(f"no objects in {folder}")
    listing = subprocess.check_output(["nm", "-A", "-P", "-g", *built], cwd=folder, text=True)
    symbols = re.findall(r"^(.*)\.o: (\S+) (\w)", listing, re.M)
    homes = {name: file for file, name, kind in symbols if kind not in "Uw"}
    for file, name, kind in symbols:
        if kind == "U" and name in homes:
            yield Path(f"{file}.c"), Path(f"{homes[name]}.c"), f"{file}.c uses {name} of {homes[name]}.c"


def shortest_cycle(graph: Graph, start: Path) -> list[Path]:
    """From `start` back to it; empty if there is no way."""
    seen, ways = set(), deque([[start]])
    while ways:
        way = ways.popleft()
        for file in graph[way[-1]]:
            if file == start:
                return [*way, start]
            if file not in seen:
                seen.add(file)
                ways.append([*way, file])
    return []


def main() -> int:
    sources = read_sources(Path(sys.argv[1]))
    graph: Graph = {path.with_suffix(""): {} for path in sources}
    for path, needed, why in [*includes(sources), *(uses(sources, Path(sys.argv[2])) if sys.argv[2:] else [])]:
        if path.with_suffix("") != needed.with_suffix(""):
            graph[path.with_suffix("")].setdefault(needed.with_suffix(""), why)
    cycles = {frozenset(cycle): cycle for file in graph if (cycle := shortest_cycle(graph, file))}
    for cycle in cycles.values():
        print("cycle:", " -> ".join(map(str, cycle)))
        for file, needed in zip(cycle, cycle[1:]):
            print(f"    {graph[file][needed]}")
    return 1 if cycles else 0


if __name__ == "__main__":
    sys.exit(main())

"""The C sources that the checks of structure read."""

import sys
from pathlib import Path


def read_sources(top: Path) -> dict[Path, str]:
    """Each C file and header at any depth of `top`, by its path in it."""
    sources = {path.relative_to(top): path.read_text(encoding="utf-8") for path in sorted(top.rglob("*.[ch]"))}
    if not sources:
        sys.exit(f"no C sources in {top}")
    return sources

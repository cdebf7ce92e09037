"""Reads the *.grammar files.

`[name]` starts the rules of a symbol. A rule is `WEIGHT TAG... : TEMPLATE | TEMPLATE ...`, and is
open when all its tags hold. In a template, `$name` is a symbol and `\\n` a new line.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

SYMBOL = re.compile(r"\$([A-Za-z_]+)")


@dataclass(frozen=True)
class Rule:
    weight: int
    tags: frozenset[str]
    templates: tuple[str, ...]


def read_rules() -> dict[str, list[Rule]]:
    symbols: dict[str, list[Rule]] = {}
    rules: list[Rule] = []
    paths = Path(__file__).parent.glob("*.grammar")
    # The others' `setup` uses what that of the statements has made.
    for path in sorted(paths, key=lambda path: (path.stem != "statements", path)):
        for line in path.read_text().splitlines():
            if line.startswith("["):
                rules = symbols.setdefault(line.strip("[]"), [])
            elif line and not line.startswith("#"):
                head, templates = line.replace("\\n", "\n").split(": ", 1)
                weight, *tags = head.split()
                rules.append(Rule(int(weight), frozenset(tags), tuple(templates.split(" | "))))
    return symbols


RULES = read_rules()

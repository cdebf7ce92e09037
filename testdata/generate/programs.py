"""Makes the program of a seed by expanding the grammar.

A program has several independent parts, so that one C build tests them all. Each part draws its own
few features: with all of them at once, nearly every part would end at its first statement.
"""

from __future__ import annotations

import random
import re
from dataclasses import dataclass, replace
from pathlib import Path

from .grammar import RULES, SYMBOL
from .tree import Block, Program, Statement

CLASSES = Path(__file__).parent / "classes"  # which a program needs beside it
PARTS = 6
NESTING = 3
EXPRESSION_DEPTH = 3

# The chance that a part has each feature.
FEATURES = {
    "opaque": 0.5, "jumps": 0.5, "rounding": 0.4, "rows": 0.4, "try": 0.35, "matrix": 0.3,
    "calls": 0.3, "changes": 0.3, "integer": 0.3, "logical": 0.3, "limits": 0.25, "special": 0.25,
    "domain": 0.25, "struct": 0.25, "overrun": 0.2, "growth": 0.2, "global": 0.2, "effects": 0.2,
    "cell": 0.15, "closure": 0.15, "single": 0.15, "complex": 0.15, "errors": 0.15, "char": 0.1,
    "whole": 0.3, "affine": 0.3, "watch": 0.3, "shapes": 0.1, "small": 0.3, "strips": 0.3,
    "queues": 0.2, "deletion": 0.1, "unassigned": 0.1, "mistakes": 0.03, "pins": 0.2, "spans": 0.1,
    "splices": 0.2,
}
# The chance that a program has each of these. Half of its parts then do.
PROGRAM_FEATURES = {"handles": 0.15, "values": 0.15, "sparse": 0.15}
NOT_IN_HELPERS = {"calls", "matrix", "struct", "cell", "closure", "growth", "unassigned", "walk",
                  "small", "strips", "queues", "pins", "spans", "splices", *PROGRAM_FEATURES}
INTEGERS = ("int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64")
RECURSIVE = {"scalar", "row", "mask", "matrix", "condition", "whole", "factor", "column", "square",
             "long", "flags", "short"}
BLOCK = re.compile(r"\n\$(block|inner_loop|counted|walked|repeated)\n")


@dataclass(frozen=True)
class Scope:
    tags: frozenset[str]
    depth: int = 0
    scalars: tuple[str, ...] = ("x", "y", "z")
    counters: tuple[str, ...] = ()

    @property
    def new_counter(self) -> str:
        return f"k{self.depth + 1}"

    @property
    def new_element(self) -> str:
        return f"e{self.depth + 1}"

    def inside(self, kind: str) -> Scope:
        """The scope of a block of that kind."""
        inner = replace(self, depth=self.depth + 1)
        if kind in ("counted", "walked"):
            inner = replace(inner, tags=inner.tags | {"loop", "counter"},
                            counters=(*self.counters, self.new_counter))
        if kind == "walked":
            inner = replace(inner, tags=inner.tags - {"walk"})
        if kind == "repeated":
            inner = replace(inner, tags=inner.tags | {"loop"},
                            scalars=(*self.scalars, self.new_element))
        return inner if inner.depth < NESTING else replace(inner, tags=inner.tags - {"nest"})


class Part:
    def __init__(self, seed: int, number: int) -> None:
        self.chance = random.Random(seed * PARTS + number)
        self.number = number
        self.integer = self.chance.choice(INTEGERS)
        features = {name for name, odds in FEATURES.items() if self.chance.random() < odds}
        whole = random.Random(f"program {seed}")
        features |= {name for name, odds in PROGRAM_FEATURES.items()
                     if whole.random() < odds and self.chance.random() < 0.5}
        self.scope = Scope(frozenset(features | {"nest", "walk"}))

    def body(self, scope: Scope) -> Block:
        work = (*self.block(scope, 0, 2), self.statement("loop", scope), *self.block(scope, 0, 2))
        if self.chance.random() < 0.4:
            work = (catching(work),)
        return (*self.every("setup", scope), *work, *self.every("report", scope))

    def function(self) -> Statement:
        scope = replace(self.scope, tags=self.scope.tags | {"return"})
        return Statement((f"function part{self.number}()", self.body(scope), "end"))

    def helpers(self) -> Block:
        scope = Scope((self.scope.tags - NOT_IN_HELPERS) | {"return"}, NESTING - 1)
        descend = f"descend{self.number}"
        frames = (
            (f"function [x, v] = blend{self.number}(x, y, v)", ""),
            (f"function v = edit{self.number}(v, y, x)", "    v(2) = x;\n"),
            (f"function x = {descend}(depth, x)\n    if depth <= 0, return; end\n"
             "    y = depth; v = 1:3;",
             f"    x = {descend}(depth - 1, x) + {descend}(depth - 2, y);\n"))
        helpers = tuple(
            Statement((head, self.every("helper_setup", scope) + self.block(scope, 1, 2),
                       f"{tail}end")) for head, tail in frames)
        return (*helpers, self.short_helper(scope)) if "splices" in self.scope.tags else helpers

    def short_helper(self, scope: Scope) -> Statement:
        scope = replace(scope, tags=scope.tags - {"nest", "global"})
        return Statement((f"function [x, v] = weigh{self.number}(x, v, p)\n    y = p.a;",
                          self.every("helper_setup", scope) + self.block(scope, 0, 2),
                          "    x = x + y * p.v(1);\nend"))

    def every(self, symbol: str, scope: Scope) -> Block:
        return tuple(Statement((self.expand(rule.templates[0], scope, {}, 1),))
                     for rule in RULES[symbol] if rule.tags <= scope.tags)

    def block(self, scope: Scope, least: int, most: int) -> Block:
        count = self.chance.randint(least, most)
        return tuple(self.statement("statement", scope) for _ in range(count))

    def statement(self, symbol: str, scope: Scope) -> Statement:
        template = self.choose(symbol, scope, EXPRESSION_DEPTH)
        if template == "$loop":
            return self.statement("loop", scope)
        pieces: list[str | Block] = []
        bound: dict[str, str] = {}
        for place, piece in enumerate(BLOCK.split(template)):
            if place % 2 == 0:
                pieces.append(self.expand(piece, scope, bound, EXPRESSION_DEPTH))
            elif piece == "inner_loop":
                pieces.append((self.statement("loop", scope),))
            else:
                pieces.append(self.block(scope.inside(piece), 1, 2 if piece == "block" else 4))
        return Statement(tuple(pieces))

    def choose(self, symbol: str, scope: Scope, budget: int) -> str:
        options = [(template, rule.weight / len(rule.templates))
                   for rule in RULES[symbol] if rule.tags <= scope.tags
                   for template in rule.templates
                   if budget > 0 or RECURSIVE.isdisjoint(SYMBOL.findall(template))]
        templates, weights = zip(*options)
        return str(self.chance.choices(templates, weights)[0])

    def expand(self, template: str, scope: Scope, bound: dict[str, str], budget: int) -> str:
        """$x, $v, $m and $k are any variable of a kind; in capitals, one for the statement."""
        variables = {"x": scope.scalars, "v": ("v", "w"), "m": ("A", "B"), "k": scope.counters}
        fixed = {"id": str(self.number), "int": self.integer, "new": scope.new_counter,
                 "element": scope.new_element}

        def substitute(match: re.Match[str]) -> str:
            symbol = match[1]
            if symbol in fixed:
                return fixed[symbol]
            if symbol.lower() in variables:
                name = self.chance.choice(variables[symbol.lower()])
                return bound.setdefault(symbol, name) if symbol.isupper() else name
            left = budget - (symbol in RECURSIVE)
            return self.expand(self.choose(symbol, scope, left), scope, bound, left)

        return SYMBOL.sub(substitute, template)


def catching(block: Block) -> Statement:
    return Statement(("try", block, "catch err\n    caught(err);\nend"))


def generate(seed: int) -> Program:
    script: list[Statement] = []
    functions: list[Statement] = []
    for number in range(PARTS):
        part = Part(seed, number)
        functions += part.helpers()
        if number == PARTS - 1:
            script.append(catching(part.body(part.scope)))
        else:
            functions.append(part.function())
            script.append(catching((Statement((f"disp('part {number}'); part{number}();",)),)))
    return Program(tuple(script), tuple(functions))

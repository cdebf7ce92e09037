"""Random programs, each of which must print the same at -O0 and optimised."""

from __future__ import annotations

import shutil
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from generate.programs import CLASSES, generate

from . import program
from .cases import difference
from .job import Job, Sandbox, Tally, abridge

SEEDS_IN_EVERY_RUN = range(8)
SECONDS = 30


@dataclass(frozen=True)
class Fault:
    kind: str  # a smaller program has the same fault if this is the same
    details: str


def jobs(seeds: Iterable[int] = SEEDS_IN_EVERY_RUN) -> Iterator[Job]:
    return (Job(f"random/{seed}", partial(_run, seed)) for seed in seeds)


def find_fault(text: str, box: Sandbox) -> Fault | None:
    (box.folder / "main.m").write_text(text)
    shutil.copytree(CLASSES, box.folder, dirs_exist_ok=True)
    outputs = []
    for variant in (program.GENERAL, program.OPTIMISED):
        try:
            done = program.execute(box, variant, seconds=SECONDS)
        except program.Broken as broken:
            summary, _, details = str(broken).partition("\n")
            return Fault(f"{variant.name}: {summary}", details)
        if done.status != 0:
            return Fault(f"{variant.name}: {done.ending()}", abridge(done.stderr))
        outputs.append(done.stdout)
    general, optimised = outputs
    if general != optimised:
        return Fault("the outputs differ", difference(general, optimised, "O0", "optimised"))
    return None


def _run(seed: int, box: Sandbox) -> Tally:
    fault = find_fault(generate(seed).text(), box)
    if fault is None:
        return Tally(passed=1)
    advice = f"`testdata/fuzz.py --shrink {seed}` prints a small program with this fault"
    return Tally(failed=1, report=f"{fault.kind}\n{fault.details}\n{advice}")

"""The MPI programs in testdata/mpi, run as separate jobs. See docs/testing.md."""

from __future__ import annotations

import shutil
import threading
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from . import coupling
from .cases import difference
from .job import ROOT, TESTDATA, Job, Sandbox, Tally, sandbox
from .program import Broken, link_settings

FOLDER = TESTDATA / "mpi"
HARNESS = (FOLDER / "harness.c", FOLDER / "support.c")
CASES = (FOLDER / "cases", ROOT / "docs/examples")
RANKS = 5
LAST_LINE = "finalized"

# The MPI of each job, the job of each rank, and the routers of each route.
MIXES = {
    "openmpi": {"a": "openmpi", "b": "openmpi", "c": "openmpi"},
    "mpich": {"a": "mpich", "b": "mpich", "c": "mpich"},
    "mixed": {"a": "openmpi", "b": "mpich", "c": "openmpi"},
}
PLACES = {"halves": "aabbb", "interleaved": "ababa", "three": "acbcb"}
ROUTERS = {"local": 0, "tcp": 0, "relay": 1, "relay2": 2}

_reference_locks: defaultdict[Path, threading.Lock] = defaultdict(threading.Lock)


@dataclass(frozen=True)
class Layout:
    mix: str
    places: str
    route: str

    def __str__(self) -> str:
        return f"{self.mix}-{self.places}-{self.route}"

    def spawns(self) -> bool:
        """Or else meets through ports, as it must for each job to have its own router."""
        return self.route in ("local", "relay")


def jobs(prefix: Path, every_layout: bool) -> Iterator[Job]:
    has_mpich = "mpich" in coupling.installed_mpis(prefix)
    for source in sorted([*FOLDER.glob("compared/*.c"), *FOLDER.glob("checked/*.c")]):
        mixes = list(MIXES) if has_mpich else ["openmpi"] * len(MIXES)
        for layout in _all_layouts(mixes) if every_layout else _some_layouts(source.stem, mixes):
            yield _job(f"{source.stem}:{layout}", partial(_run_program, source, layout))
    for case in sorted(runs.parent for suite in CASES for runs in suite.glob("*/runs")):
        for number, line in enumerate((case / "runs").read_text().splitlines(), 1):
            for route in ("local", "relay") if has_mpich or ".mpich" not in line else ():
                yield _job(f"{case.name}/{number}:{route}", partial(_run_case, case, line, route))


def _all_layouts(mixes: Sequence[str]) -> list[Layout]:
    return [Layout(mix, places, route)
            for mix in dict.fromkeys(mixes) for places in PLACES for route in ROUTERS]


def _some_layouts(name: str, mixes: Sequence[str]) -> list[Layout]:
    """Every mix and every placing once. The name decides how they pair up, and on which routes."""
    turn, places, routes = zlib.crc32(name.encode()), list(PLACES), list(ROUTERS)
    return [Layout(mix, places[(turn + i) % len(places)], routes[(turn + i) % len(routes)])
            for i, mix in enumerate(mixes)]


def _job(name: str, test: Callable[[Sandbox], None]) -> Job:
    def run(box: Sandbox) -> Tally:
        try:
            test(box)
        except Broken as broken:
            return Tally(failed=1, report=str(broken))
        return Tally(passed=1)

    return Job(f"mpi/{name}", run, uses_mpi=True)


@contextmanager
def _routed(box: Sandbox, route: str, least_bytes: int = 1) -> Iterator[list[Mapping[str, str]]]:
    """The settings of each site. Afterwards, each router must have carried its share."""
    settings = coupling.private_settings(box)
    with ExitStack() as stack:
        routers = [stack.enter_context(coupling.router(box, settings))
                   for _ in range(ROUTERS[route])]
        yield [router.settings for router in routers] or [{**settings, "ISTHMUS_ROUTE": route}]
        for router in routers:
            if (count := router.relayed_bytes()) < least_bytes:
                raise Broken(f"a router relayed {count} bytes, and not {least_bytes} or more")


def _run_program(source: Path, layout: Layout, box: Sandbox) -> None:
    expected = _reference(source, box.prefix) if source.parent.name == "compared" else None
    places = PLACES[layout.places]
    mpis = {job: MIXES[layout.mix][job] for job in sorted(set(places))}
    for mpi in set(mpis.values()):
        coupling.build(box, _sources(source), mpi, mpi)

    def command(job: str, join: str) -> list[str]:
        ranks = str(places.count(job))
        return ["isthmus", "run", "-np", ranks, f"./{mpis[job]}", join, places, job]

    faults = []
    try:
        with _routed(box, layout.route) as sites:
            if layout.spawns():
                children = [f"./{mpi}" for mpi in mpis.values()][1:]
                coupling.run_together(box, [(command("a", "spawn") + children, sites[0])])
            elif expected and layout.route == "tcp":  # the others outlive jobs, as no world does
                jobs = [word for job in mpis for word in (":", *command(job, "world")[2:])]
                coupling.run_together(box, [(["isthmus", "run", *jobs[1:]], sites[0])])
            else:
                coupling.run_together(box, [(command(job, "ports"), sites[i % len(sites)])
                                            for i, job in enumerate(mpis)])
    except Broken as broken:
        faults.append(str(broken))
    logs = _logs(box)
    faults += _unfinished(logs)
    if expected and not faults and logs != expected:
        faults.append(difference("\n".join(sum(expected, [])), "\n".join(sum(logs, [])),
                                 "plain Open MPI", str(layout)))
    if faults:
        raise Broken("\n".join(faults))


def _sources(program: Path) -> list[Path]:
    uses_trials = "testdata/mpi/trial.h" in program.read_text()
    return [program, *HARNESS, *([FOLDER / "trial.c"] if uses_trials else [])]


def _reference(source: Path, prefix: Path) -> list[list[str]]:
    with _reference_locks[source]:
        return _run_natively(source, prefix)


@cache
def _run_natively(source: Path, prefix: Path) -> list[list[str]]:
    mpirun = link_settings(prefix)["ISTHMUS_MPIRUN_openmpi"]
    with sandbox(prefix) as box:
        coupling.build(box, _sources(source), "openmpi", "openmpi")
        command = [mpirun, "-np", str(RANKS), "./openmpi", "native"]
        coupling.run_together(box, [(command, coupling.private_settings(box))])
        return _logs(box)


def _logs(box: Sandbox) -> list[list[str]]:
    paths = [box.folder / f"{rank}.log" for rank in range(RANKS)]
    return [[f"{path.stem}: {line}" for line in path.read_text().splitlines()]
            if path.exists() else [] for path in paths]


def _unfinished(logs: Sequence[Sequence[str]]) -> Iterator[str]:
    for rank, lines in enumerate(logs):
        if not lines or lines[-1] != f"{rank}: {LAST_LINE}":
            yield f"rank {rank} stopped after {len(lines)} lines: {list(lines[-2:])}"


def _run_case(case: Path, line: str, route: str, box: Sandbox) -> None:
    shutil.copytree(case, box.folder, dirs_exist_ok=True)
    for mpi in coupling.installed_mpis(box.prefix):
        for source in case.glob("*.c"):
            coupling.build(box, [source], mpi, f"{source.stem}.{mpi}".removesuffix(".openmpi"))
    least = case / "relayed"
    with _routed(box, route, int(least.read_text()) if least.exists() else 1) as sites:
        done, = coupling.run_together(box, [(["bash", "-c", line], sites[0])])
    if done.stdout != (expected := (case / "expected").read_text()):
        raise Broken(difference(expected, done.stdout, "expected", "printed"))

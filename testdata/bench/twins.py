"""Benchmarks against hand-written C that computes the same result, and times itself."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator, Sequence
from statistics import median

from measuring import HERE, MM2MPI, Bench, Failure, Figure, Times, launcher
from octave import estimated_seconds

TWIN_FLAGS = ["-O3", "-march=native", "-ffp-contract=off", "-Wl,--as-needed"]


def against_twin(name: str, ranks: int, target: float | None, bench: Bench,
                 memory_target: float | None = None, **variables: str) -> Iterator[Figure]:
    program, twin = bench.build(name), _build_c(bench, name, "hand")
    ours, twins = _times(bench, [[*launcher(ranks), each] for each in (program, twin)], **variables)
    yield _time_figure(ours, twins, target, estimated_seconds(name, bench))
    if memory_target:
        yield _memory_figure(bench, program, twin, ranks, memory_target)


def in_driver(name: str, mpi: str, target: float, bench: Bench) -> Iterator[Figure]:
    """A two-rank program as the second job of a driver, against the same under mpirun."""
    if not (mpirun := launcher(2, mpi)):
        return
    (bench.folder / "nothing.m").write_text("MPI_Init;\n")
    (bench.folder / "driver.m").write_text(
        "eval(MPI_Run('nothing', 3, {}));\neval(MPI_Run('main', 2, {}));\n")
    for script, folder in (("driver.m", "driven"), (str(HERE / name / "main.m"), "out")):
        bench.run([MM2MPI, "translate", script, "-I", str(HERE / name), "--mpi", mpi, "-o", folder])
        bench.run(["make", "-s", "-C", folder])
    driven, launched = _times(bench, [["driven/driver"], [*mpirun, "out/main"]])
    yield Figure("/ mpirun", _ratio(driven, launched), "x", target,
                 f"{median(driven):.3f} s against {median(launched):.3f} s")


def data_parallel(name: str, target: float, memory_target: float | None,
                  bench: Bench) -> Iterator[Figure]:
    """An NCX program against its MPI twin on two ranks, and against a sequential program."""
    program, twin = bench.build(name), _build_c(bench, name, "hand")
    commands = [[*launcher(2), program], [*launcher(2), twin], [program],
                [_build_c(bench, name, "sequential")]]
    two, twins, one, sequential = _times(bench, commands)
    yield _time_figure(two, twins, target, None)
    for ranks, ours in (("1 rank", one), ("2 ranks", two)):
        yield Figure("speed-up", _ratio(sequential, ours), "x", None,
                     f"on {ranks}, over sequential C at {median(sequential):.3f} s")
    yield _memory_figure(bench, program, twin, 2, memory_target)


def _time_figure(ours: Sequence[float], twins: Sequence[float], target: float | None,
                 octave: float | None) -> Figure:
    times = Times(median(ours), median(twins), octave)
    return Figure("time / C", _ratio(ours, twins), "x", target,
                  f"{times.ours:.3f} s against {times.twin:.3f} s", times=times)


def _memory_figure(bench: Bench, program: str, twin: str, ranks: int,
                   target: float | None) -> Figure:
    (_, our_peak), (_, twin_peak) = bench.cost([program], ranks), bench.cost([twin], ranks)
    return Figure("memory / C", our_peak / twin_peak, "x", target,
                  f"{our_peak:.1f} MB a rank against {twin_peak:.1f} MB")


def _build_c(bench: Bench, name: str, stem: str) -> str:
    libraries = shlex.split(bench.run(["pkg-config", "--cflags", "--libs", "ompi-c", "openblas"]))
    bench.run(["cc", *TWIN_FLAGS, str(HERE / name / f"{stem}.c"), "-o", stem, *libraries, "-lm"])
    return f"./{stem}"


def _times(bench: Bench, commands: Sequence[Sequence[str]], **variables: str) -> list[list[float]]:
    """The seconds of each command in each round. They run in turn."""
    times: list[list[float]] = [[] for _ in commands]
    results = set()
    for _ in range(bench.rounds):
        for command, seconds in zip(commands, times):
            output = bench.run(command, **variables)
            report = re.fullmatch(r"result (\S+)\nseconds (\S+)\n", output)
            if not report:
                raise Failure(f"{command[-1]} printed {output!r}")
            results.add(report[1])
            seconds.append(float(report[2]))
    if len(results) > 1:
        raise Failure(f"the results differ: {', '.join(sorted(results))}")
    return times


def _ratio(first: Sequence[float], second: Sequence[float]) -> float:
    return median(a / b for a, b in zip(first, second))

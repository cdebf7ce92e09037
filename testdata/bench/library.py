"""Library calls against GNU Octave, and their growth with the size of the data."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from measuring import HERE, Bench, Failure, Figure
from octave import octave_command

MOST_OF_OCTAVE = 1.1
MOST_ROUNDS = 3  # each is the best of many runs already
# Ten times the data falls out of a cache, and a logarithm may grow too.
MOST_OF_EXPECTED_GROWTH = 2.5


@dataclass(frozen=True)
class Kernel:
    name: str
    size: int
    exponent: float = 1  # the work is the size to this power


KERNELS = [
    Kernel("sort", 1000000), Kernel("sort_index", 1000000), Kernel("sort_text", 50000),
    Kernel("sortrows", 200000), Kernel("unique", 1000000), Kernel("unique_index", 1000000),
    Kernel("unique_text", 50000), Kernel("find", 2000000), Kernel("find_rows", 2000000),
    Kernel("assembly", 1000000), Kernel("sparse_vector", 500000),
    Kernel("sparse_product", 200000), Kernel("solve", 500000, 1.5),
    Kernel("solve_spd", 500000, 1.5), Kernel("solve_tall", 500000, 1.5),
    Kernel("solve_band", 500000), Kernel("solve_sparse", 40000, 1.5),
    Kernel("solve_skew", 40000, 1.5), Kernel("fft", 1000000), Kernel("fft_complex", 1000000),
    Kernel("fft2", 1500000, 1.2), Kernel("conv2", 1000000), Kernel("cellfun", 100000),
    Kernel("cellfun_named", 100000), Kernel("cellfun_legacy", 100000), Kernel("append", 20000),
    Kernel("strjoin", 50000), Kernel("sprintf", 100000), Kernel("map_text", 3000),
    Kernel("map_number", 3000),
]


def timed(bench: Bench, command: Sequence[str], name: str, size: int,
          least_runs: int = 1) -> tuple[float, float]:
    output = bench.run(command, KERNEL=name, SIZE=str(size), LEAST_RUNS=str(least_runs))
    seconds, digest = map(float, output.split())
    return seconds, digest


def measure(bench: Bench, ours: list[str], octave: list[str], kernel: Kernel) -> Iterator[Figure]:
    pairs = []
    for _ in range(min(bench.rounds, MOST_ROUNDS)):
        (mine, digest), (theirs, expected) = (timed(bench, command, kernel.name, kernel.size)
                                              for command in (ours, octave))
        if not math.isclose(digest, expected, rel_tol=1e-7):
            raise Failure(f"{kernel.name} gives {digest}, and Octave {expected}")
        pairs.append((mine, theirs))
    mine, theirs = (median(times) for times in zip(*pairs))
    yield Figure(f"{kernel.name:20}", median(a / b for a, b in pairs), "x", MOST_OF_OCTAVE,
                 f"{mine * 1e3:.2f} ms, Octave {theirs * 1e3:.2f} ms")
    # A first run also plans and takes fresh pages, which the small size was not charged for.
    large, _ = timed(bench, ours, kernel.name, 10 * kernel.size, least_runs=3)
    expected = 10 ** kernel.exponent
    yield Figure(f"{kernel.name + ' x 10':20}", large / mine, "x",
                 round(MOST_OF_EXPECTED_GROWTH * expected), f"{expected:.0f} times the work")


def against_octave(bench: Bench) -> Iterator[Figure]:
    folder = HERE / "library"
    octave = octave_command("--path", str(folder), str(folder / "main.m"))
    ours = [bench.build("library")]
    for kernel in KERNELS:
        yield from measure(bench, ours, octave, kernel)

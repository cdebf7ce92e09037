"""GNU Octave's time for a benchmark. At full size it takes too long, so it runs a shorter form."""

from __future__ import annotations

import re
import shutil

from measuring import HERE, Bench, Failure

# How many times the shorter form's work goes into the whole, and the texts that make it shorter.
SHORTER: dict[str, tuple[float, dict[str, str]]] = {
    "mandel": (400, {"n = 1000;": "n = 50;"}),
    "fib": (1364, {"fib(39)": "fib(24)"}),
    "nbody": (400, {"p.n = 2000; p.steps = 12;": "p.n = 200; p.steps = 3;"}),
    "heat": (10, {"steps = 400;": "steps = 40;"}),
    "wavelet": (1, {}),
    "lorenz": (1000, {"1:10000000": "1:10000"}),
    "fields": (1500, {"1:3000": "1:2"}),
    "particles": (500, {"1:20000": "1:40"}),
    "adjacency": (400, {"source = 1:n": "source = 1:5"}),
    "heap": (1000, {"1:50000": "1:500", "1:1500000": "1:1500"}),
    "orbits": (200, {"1:200": "1:1"}),
    "elements": (300, {"1:3000": "1:10"}),
    "julia": (100, {"n = 400;": "n = 40;"}),
    "dijkstra": (100, {"n = 50000;": "n = 500;"}),
    "text": (100, {"n = 1000000;": "n = 10000;", "1:4000": "1:400", "4001:8000": "401:800"}),
    "csr": (600, {"m = 200;": "m = 100;", "1:150": "1:1"}),
    "growth": (100, {"trial = 1:100": "trial = 1:1"}),
    "montecarlo": (2000, {"1:10000000": "1:5000", "1:2000000": "1:1000"}),
    "sieve": (500, {"n = 5000000;": "n = 10000;", "1:50000": "1:100", "m = 500000;": "m = 1000;"}),
    "quicksort": (150, {"n = 1000000;": "n = 10000;"}),
    "elimination": (50, {"1:50": "1:1"}),
    "clusters": (200, {"n = 20000;": "n = 4000;", "1:40": "1:1"}),
    "viterbi": (100, {"steps = 200000;": "steps = 2000;"}),
    "gradients": (1, {}),
    "alignment": (1000, {"n = 4000;": "n = 126;", "room = 100000;": "room = 450;"}),
}


def octave_command(*arguments: str) -> list[str]:
    if not shutil.which("octave-cli"):
        raise Failure("GNU Octave is not installed; run `make setup WITH=bench`")
    return ["octave-cli", "--quiet", "--norc", *arguments]


def estimated_seconds(name: str, bench: Bench) -> float | None:
    """None for a program that needs MPI, and where there is no Octave."""
    if name not in SHORTER or not shutil.which("octave-cli"):
        return None
    factor, changes = SHORTER[name]
    source = (HERE / name / "main.m").read_text()
    for old, new in changes.items():
        if source.count(old) != 1:
            raise Failure(f"{name}/main.m no longer says '{old}' once")
        source = source.replace(old, new)
    # Octave knows a script's functions only once it has passed them.
    script, *functions = re.split(r"^(?=function )", source, flags=re.M)
    (bench.folder / "shorter.m").write_text("".join(["1;\n", *functions, script]))
    output = bench.run(octave_command("--path", str(HERE / name), "shorter.m"))
    return factor * float(output.split()[-1])

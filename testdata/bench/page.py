"""Writes figures into the manual's page. The rows of other benchmarks stay as they are."""

from __future__ import annotations

import os
import platform
import re
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from measuring import HERE, Figure

PAGE = HERE.parents[1] / "docs/benchmarks.md"
START, END = "<!-- `make bench` writes from here -->\n", "<!-- to here. -->\n"
TIMES = "| Name | Ours | C | Ratio | Target | Octave, estimated |\n|---|---|---|---|---|---|\n"
OTHERS = "| Name | Figure | Value | Target | Detail |\n|---|---|---|---|---|\n"


def first_line(*command: str) -> str:
    try:
        return subprocess.run(command, capture_output=True, text=True).stdout.partition("\n")[0]
    except OSError:
        return ""


def machine() -> str:
    model = re.search(r"^model name\s*: (.*)$", Path("/proc/cpuinfo").read_text(), re.M)
    versions = {"cc": first_line("cc", "-dumpfullversion"),
                "Open MPI": first_line("pkg-config", "--modversion", "ompi-c"),
                "OpenBLAS": first_line("pkg-config", "--modversion", "openblas"),
                "Octave": first_line("octave-cli", "--version").rpartition(" ")[2]}
    parts = [f"{os.cpu_count()} cores of {model[1] if model else platform.machine()}",
             platform.freedesktop_os_release()["PRETTY_NAME"],
             *(f"{name} {version}" for name, version in versions.items() if version)]
    return f"The machine: {', '.join(parts)}.\n"


def row(name: str, figure: Figure) -> str:
    target = figure.target_text() + (", **missed**" if figure.misses() else "")
    value = f"{figure.value:.2f} {figure.unit}".strip()
    cells = [figure.what.strip(), value, target, figure.detail]
    if times := figure.times:
        cells = [f"{times.ours:.3f} s", f"{times.twin:.3f} s", f"{figure.value:.2f}", target,
                 f"{float(f'{times.octave:.2g}'):g} s" if times.octave else ""]
    return f"| `{name}` | {' | '.join(cells)} |\n"


def update(order: Sequence[str], measured: Mapping[str, Sequence[Figure]]) -> None:
    before, _, rest = PAGE.read_text().partition(START)
    old, _, after = rest.partition(END)
    old_times, _, old_others = old.partition(OTHERS)
    tables = []
    for heading, kept in ((TIMES, old_times), (OTHERS, old_others)):
        rows = [heading]
        for name in order:
            if name in measured:
                rows += [row(name, figure) for figure in measured[name]
                         if bool(figure.times) == (heading == TIMES)]
            else:
                rows += re.findall(rf"^\| `{name}` .*\n", kept, re.M)
        tables.append("".join(rows))
    PAGE.write_text("\n".join([before + START + machine(), *tables, END + after]))

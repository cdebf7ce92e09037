"""MatlabMPI and NCX cases with their ranks split over the two sites, on one MPI at each.

SITES_CASES names other cases than the usual few: folders that hold them, with colons between.
"""

from __future__ import annotations

import os
import shutil
from pathlib import Path

from jobs import OTHER_MPI
from runner.job import ROOT
from two_sites import TwoSites
from workspace import MM2MPI, PREFIX

USUAL = f"{ROOT}/docs/examples/midpoint:{ROOT}/docs/examples/jacobi"
NCX_RANKS = 3


def prints_the_same_on_any_hosts(case: Path) -> bool:
    asks_for_hosts = any("machine_id" in path.read_text() for path in case.glob("*.m"))
    return not asks_for_hosts and not (case / "status").exists()


class Cases(TwoSites):
    def build(self, case: Path, mpi: str) -> str:
        if (case / "main.ncx").exists():
            sources = sorted(path.name for path in case.glob("*.ncx"))
            self.call(str(PREFIX / "bin/ncxc"), "compile", "--mpi", mpi, *sources, "-o", mpi)
            return f"./{mpi}"
        self.call(MM2MPI, "translate", "--mpi", mpi, "main.m", "-o", mpi)
        self.call("make", "-s", "-C", mpi, "EXTRA_CFLAGS=-O1")
        return f"{mpi}/main"

    def run_case(self, case: Path, ranks: int) -> None:
        shutil.copytree(case, self.folder, copy_function=shutil.copyfile)
        near, far = self.build(case, "openmpi"), self.build(case, OTHER_MPI)
        self.describe(hosts=f"node-b:{ranks}")
        done = self.finish(self.launch("--host", f"node-a:{ranks}", "-np", str(ranks // 2), near,
                                       ":",
                                       "--site", "b", "-np", str(ranks - ranks // 2), far))
        self.assertEqual(done.stdout, (case / "expected").read_text())

    def test_each_prints_what_it_does_in_one_job(self) -> None:
        base, count = self.folder, 0
        for suite in os.environ.get("SITES_CASES", USUAL).split(":"):
            for case in sorted(path.parent for path in Path(suite).rglob("expected")):
                given = case / "ranks"
                ranks = NCX_RANKS if (case / "main.ncx").exists() else 1
                if given.exists():
                    ranks = max(map(int, given.read_text().split()))
                if ranks > 1 and prints_the_same_on_any_hosts(case):
                    count += 1
                    self.folder = base / str(count)
                    with self.subTest(case.name):
                        self.run_case(case, ranks)
        self.assertGreater(count, 0)

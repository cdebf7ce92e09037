"""A test whose user sits at gate-a of a testbed, and which must leave nothing at a site."""

from __future__ import annotations

import contextlib
import tempfile
import time
from pathlib import Path

from jobs import ISTHMUS, Jobs
from runner.process import Running
from runner.testbed import Testbed
from workspace import PREFIX

HOME = {"gateway": "gate-a"}
FAR = {"host": "b.test", "gateway": "gate-b"}


class TwoSites(Jobs):
    with_slurm = False
    bed: Testbed

    @classmethod
    def setUpClass(cls) -> None:
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.bed = Testbed(Path(scratch.name), PREFIX)
        cls.addClassCleanup(cls.bed.close)
        cls.bed.build(cls.with_slurm)

    def setUp(self) -> None:
        super().setUp()
        self.temporary = self.bed.folder / "tmp"
        self.describe()

    def describe(self, **keys: str) -> None:
        """Gives site b these keys too."""
        self.bed.write_sites({"local": HOME, "b": {**FAR, **keys}})

    def start(self, *command: str, **variables: str) -> Running:
        running = self.bed.start("gate-a", *command, folder=self.folder, **variables)
        self.addCleanup(running.__exit__)
        return running

    def doctor(self, *arguments: str, status: int = 0, **variables: str) -> str:
        return self.finish(self.start(ISTHMUS, "doctor", *arguments, **variables), status).stdout

    def processes(self) -> dict[int, list[str]]:
        return {process: words.split() for process, words in self.bed.processes().items()}

    def assert_nothing_is_left(self) -> None:
        def left() -> list[object]:
            files = [*self.temporary.glob("isthmus*"),
                     *self.bed.folder.glob("home-*/.cache/isthmus/jobs/*")]
            queue = self.bed.call("gate-b", "squeue", "--noheader") if self.with_slurm else ""
            return [*self.processes().values(), *files, *queue.splitlines()]

        with contextlib.suppress(AssertionError):
            self.until(lambda: not left(), 30)
        self.assertEqual(left(), [])

    def stream(self, *far_options: str, **variables: str) -> tuple[Running, dict[int, int]]:
        """Two ranks that talk until the file `stop` exists, and their processes."""
        job = [self.program("chat"), "stream", str(self.folder / "stop")]
        running = self.launch(*job, ":", "--site", "b", *far_options, *job, **variables)
        found = self.printed(running, r"rank \d streams as \d+", 2)
        return running, {int(line.split()[1]): int(line.split()[-1]) for line in found}

    def await_more_rounds(self, running: Running) -> None:
        time.sleep(0.2)  # for what was on its way
        self.printed(running, "round", running.so_far().stdout.count("round") + 1)

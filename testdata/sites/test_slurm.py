"""Jobs that wait in a real Slurm's queue at the far site."""

from __future__ import annotations

import os
import signal

from jobs import OTHER_MPI
from runner.process import Running
from two_sites import TwoSites


class Batch(TwoSites):
    with_slurm = True

    def slurm(self, *command: str) -> str:
        return self.bed.call("gate-b", *command)

    def waiting(self, *arguments: str) -> tuple[Running, str]:
        running = self.launch(*arguments, ISTHMUS_TIMEOUT="8")
        pattern = r"site b: batch job (\d+) waits in the queue: PENDING \(PartitionDown\), after 0:"
        return running, self.printed(running, pattern)[0]

    def test_a_job_waits_and_then_joins_its_world(self) -> None:
        running, job = self.waiting(self.program("chat"), "roll", ":", "--site", "b", "--queue",
                                    "closed", "-np", "2",
                                    self.program("chat", OTHER_MPI), "roll", "it's $x")
        self.slurm("scontrol", "update", f"job={job}", "partition=main")
        done = self.finish(running)
        self.assertRegex(done.stdout, r"\n2 of 3: job 1 on node-b .* \[it's \$x\]\n$")
        self.assertIn(f"batch job {job} has started", done.stderr)

    def test_output_and_status_come_home(self) -> None:
        self.describe(queue="main", sbatch="--comment='a b' --time=5")
        script = 'squeue --noheader --format="%k %l %P %C"; echo oh >&2; exit 4'
        done = self.finish(self.launch("--site", "b", "sh", "-c", script), 4)
        self.assertEqual(done.stdout, "a b 5:00 main 1\n")
        self.assertIn("oh\n", done.stderr)

    def test_a_spawn_takes_the_keys_of_stampi(self) -> None:
        lines = self.lines(self.program("chat"), "spawn", "host=b", "nqsq=main", "node=1",
                           "wdir=/usr")
        self.assertRegex(lines[2], "2 of 3: job 0 on node-b in usr")

    def test_a_site_may_have_commands_of_its_own(self) -> None:
        self.describe(submit='sbatch -n "$JOB_RANKS" -p "$JOB_QUEUE" -o "$JOB_LOG" "$JOB_SCRIPT"',
                      queue="closed",
                      status='squeue -h -j "$JOB_ID" -o "my %t"',
                      cancel=f'touch {self.folder}/cancelled; scancel "$JOB_ID"')
        running = self.launch("--site", "b", "true")
        self.printed(running, "waits in the queue: my PD")
        running.leader.terminate()
        self.finish(running, -signal.SIGTERM)
        self.assertTrue((self.folder / "cancelled").exists())

    def test_a_rejected_job_gives_the_cause(self) -> None:
        chat = self.program("chat")
        for queue in ("absent", "$(touch here)"):
            done = self.finish(self.launch(chat, "roll", ":", "--site", "b", "--queue", queue, chat,
                                           "roll"), 1)
            self.assertIn("site b: the batch job was refused: sbatch: error: invalid partition "
                          f"specified: {queue}", done.stderr)
        self.describe(queue="absent")
        self.assertRegex(self.doctor("b", status=1), "FAULT queue +it would refuse a job")
        self.describe(queue="main")
        self.assertRegex(self.doctor("--submit", "b"), "ok +job +a process started")

    def test_a_job_that_vanishes_is_missed(self) -> None:
        chat = self.program("chat")
        running, job = self.waiting(chat, "roll", ":", "--site", "b", "--queue", "closed", chat,
                                    "roll")
        self.slurm("scancel", job)
        self.assertIn(f"batch job {job} left the queue without running",
                      self.finish(running, 1).stderr)

    def test_a_job_that_is_cancelled_as_it_runs_ends_the_world(self) -> None:
        running, _ = self.stream("--queue", "main")
        self.slurm("scancel", "--me")
        self.assertRegex(self.finish(running, None).stderr,
                         "CANCELLED|the scheduler stopped|lost chat")

    def test_nothing_stays_in_the_queue(self) -> None:
        for number in (signal.SIGINT, signal.SIGKILL):
            running, _ = self.waiting("--site", "b", "--queue", "closed", "true")
            os.killpg(running.leader.pid, number)
            self.finish(running, -number)
            if number == signal.SIGINT:
                self.assertEqual(self.slurm("squeue", "--noheader"), "")
            self.assert_nothing_is_left()
        running, _ = self.stream("--queue", "main")
        running.leader.send_signal(signal.SIGINT)
        self.finish(running, -signal.SIGINT)

"""Jobs at two sites, through real ssh."""

from __future__ import annotations

import os
import signal
import time
import unittest

from jobs import ISTHMUS, OTHER_MPI
from runner.job import TESTDATA
from two_sites import FAR, HOME, TwoSites
from workspace import MM2MPI, PREFIX

WORDS = ["a  b", "", "it's", '"$HOME" `id` \\', "line\nbreak", "--site"]
JAR = PREFIX / "lib/isthmus/isthmus.jar"


class Reaching(TwoSites):
    def test_nodes_that_reach_only_their_gateways_are_one_world(self) -> None:
        near, far = self.program("chat"), self.program("chat", OTHER_MPI)
        here = self.folder.name
        for route in (dict[str, str](), {"port": "7100"}):
            with self.subTest(route):
                self.describe(hosts="node-b:2", env="CHAT=a $b", setup="echo noise; cd /", **route)
                done = self.finish(self.launch("-np", "2", "--host", "node-a:2", near, "roll", ":",
                                               "--site", "B", "-np", "2", far, "roll", *WORDS))
                self.assertEqual((done.stdout, done.stderr), (
                    f"0 of 4: job 0 on node-a in {here} with nothing\n"
                    f"1 of 4: job 0 on node-a in {here} with nothing\n"
                    f"2 of 4: job 1 on node-b in {here} with a $b\n"
                    f"3 of 4: job 1 on node-b in {here} with a $b"
                    + "".join(f" [{word}]" for word in WORDS) + "\n", ""))

    def test_two_far_sites_meet_through_home(self) -> None:
        self.bed.write_sites({"b": FAR, "c": {"host": "node-a"}})
        chat = self.program("chat")
        lines = self.lines("--host", "b:1,c:2", chat, "roll")
        self.assertEqual([line.split()[6] for line in lines], ["gate-b", "node-a", "node-a"])

    def test_input_output_and_status_cross(self) -> None:
        self.describe(wdir="~/.config")
        script = "cat; pwd >&2; exit 3"
        done = self.finish(self.start("sh", "-c", 'seq 300000 | "$@"', "sh", ISTHMUS, "run",
                                      "--site", "b", "sh", "-c", script), 3)
        self.assertEqual(done.stdout, "".join(f"{number}\n" for number in range(1, 300001)))
        self.assertIn("home-b/.config\n", done.stderr)

    def test_a_spawn_goes_to_a_site_by_any_of_its_keys(self) -> None:
        chat = self.program("chat")
        self.write("keys", "Site: b\r\nhost: node-b:2\r\nwdir: /usr\r\n")
        for keys, where in ((["site=b"], "gate-b"), (["host=b.test", "user=root"], "gate-b"),
                            (["file=keys"], "node-b in usr")):
            with self.subTest(keys):
                lines = self.lines("-np", "2", chat, "spawn", *keys)
                self.assertEqual(len(lines), 4)
                self.assertRegex(lines[3], rf"on {where} .*\[a 'b' \$c\]")

    def test_a_rank_on_a_node_spawns_through_its_gateway(self) -> None:
        self.describe(hosts="node-b:2")
        lines = self.lines("--host", "node-a", self.program("chat"), "spawn", "site=b")
        self.assertEqual([line.split()[6] for line in lines], ["node-a", "node-b", "node-b"])

    def test_the_machines_of_a_driver_may_be_sites(self) -> None:
        self.write("driver.m",
                   "for n = [4, 2], eval(MPI_Run('ranks', n, {'localhost', 'b'})); end\n")
        self.write("ranks.m", """MPI_Init; comm = MPI_COMM_WORLD;
[~, host] = system('hostname');
MPI_Send(0, 1, comm, strtrim(host));
if MPI_Comm_rank(comm) == 0
  for k = 0:MPI_Comm_size(comm) - 1, fprintf('%s ', MPI_Recv(k, 1, comm)); end
end
MPI_Finalize;
""")
        self.call(MM2MPI, "translate", "driver.m", "-o", "out")
        self.call("make", "-s", "-C", "out", "EXTRA_CFLAGS=-O0")
        self.assertEqual(self.finish(self.start("out/driver")).stdout,
                         "gate-a gate-a gate-b gate-b gate-a gate-b ")
        self.assertTrue((self.folder / "MatMPI/ranks.3.out").exists())

    @unittest.skipUnless(JAR.exists(), "needs a JDK")
    def test_java_spawns_at_another_site(self) -> None:
        mirror = self.compile(self.folder / "mirror", OTHER_MPI, str(TESTDATA / "shim/mirror.c"))
        java = ["java", "-cp", str(JAR), str(TESTDATA / "shim/Mirror.java"), mirror]
        for running in (self.start(*java, "site", "b", PATH=os.environ["PATH"]),
                        self.start(*java, ISTHMUS_GATEWAY="ssh b.test isthmus gateway",
                                   PATH=os.environ["PATH"])):
            self.assertEqual(self.finish(running).stdout,
                             "the mirror is done\nevery type came back\n")


class Starting(TwoSites):
    def obstacle(self, *arguments: str, **keys: str) -> str:
        self.describe(**keys)
        running = self.launch("touch", "started", ":", "--site", "b", *arguments,
                              ISTHMUS_TIMEOUT="2")
        return self.finish(running, 1).stderr

    def test_each_obstacle_is_named(self) -> None:
        for keys, cause in (({"host": "silent.test"}, "silent.test port 22"),
                            ({"host": "node-b"}, "unreachable"),
                            ({"user": "nobody-here"}, "Permission denied"),
                            ({"isthmus": "/absent"}, "install Isthmus there"),
                            ({"setup": "echo no module >&2; false"}, "no module"),
                            ({"gateway": "gate-a"}, "cannot start a router")):
            with self.subTest(keys):
                self.assertRegex(self.obstacle("true", **keys), f"^isthmus: site b: .*{cause}")
                self.assertFalse((self.folder / "started").exists())
        self.assertIn("site b: cannot run './absent' in", self.obstacle("./absent"))
        self.assertIn("site b: cannot use the wdir '/absent'",
                      self.obstacle("true", wdir="/absent"))

    def test_the_doctor_finds_and_mends(self) -> None:
        key = self.bed.home("gate-b") / ".config/isthmus/key"
        ours = key.read_text()
        self.addCleanup(key.write_text, ours)
        key.write_text(f"isthmus-key 1 {'0' * 64}\n")
        self.assertIn("holds another key", self.doctor("--send-key", "b", status=1))
        key.unlink()
        self.assertIn("'isthmus doctor --send-key b' copies yours", self.doctor("b", status=1))
        self.describe(hosts="node-b")
        report = self.doctor("--send-key")
        self.assertRegex(report, r"ok +route +through ssh: [\d.]+ ms there and back, [\d.]+ MB/s")
        self.assertEqual((key.read_text(), key.stat().st_mode & 0o777), (ours, 0o600))

    def test_the_doctor_sees_nodes_without_a_gateway_and_a_closed_port(self) -> None:
        self.bed.write_sites({"local": HOME, "b": {"host": "b.test", "hosts": "node-b"}})
        self.assertIn("set the site's 'gateway'", self.doctor("b", status=1))
        self.describe(port="7100")
        self.assertIn("to its port", self.doctor("b"))
        self.describe(port="7100", address="node-b")
        self.assertRegex(self.doctor("b", status=1), "FAULT port +node-b:7100 cannot be reached")


class Faults(TwoSites):
    def test_a_killed_rank_ends_the_world(self) -> None:
        running, ranks = self.stream()
        os.kill(ranks[1], signal.SIGKILL)
        self.assertRegex(self.finish(running, None).stderr,
                         "ended with status|lost chat-openmpi, rank 1")

    def test_a_killed_router_ends_the_world(self) -> None:
        running, _ = self.stream()
        os.kill(self.subcommands("agent")[0], signal.SIGKILL)
        self.assertIn("lost site b", self.finish(running, 1).stderr)

    def test_the_launcher_takes_every_site_along(self) -> None:
        for number in (signal.SIGINT, signal.SIGKILL):
            running, _ = self.stream("--host", "node-b")
            os.killpg(running.leader.pid, number)
            self.finish(running, -number)
            if number == signal.SIGINT:  # it has waited for the other site
                self.assertNotIn("chat", str(self.processes()))
            self.assert_nothing_is_left()

    def test_a_reader_that_leaves_ends_the_job(self) -> None:
        done = self.finish(self.start("sh", "-c", '"$0" run --site b yes | head -1', ISTHMUS))
        self.assertEqual(done.stdout, "y\n")
        self.assertIn("its output cannot be written", done.stderr)

    def test_a_cut_link_ends_both_sides(self) -> None:
        running, _ = self.stream(ISTHMUS_TIMEOUT="3")
        self.addCleanup(self.bed.set_link, "up")
        self.bed.set_link("down")
        self.assertIn("silent for 3 s", self.finish(running, None).stderr)
        self.until(lambda: all("sshd:" in words for words in self.bed.processes("gate-b").values()))
        self.bed.clear()

    def test_a_link_that_returns_loses_nothing(self) -> None:
        self.describe(port="7100")
        running, _ = self.stream()
        self.bed.set_link("down")
        time.sleep(1)
        self.bed.set_link("up")
        self.await_more_rounds(running)
        self.write("stop", "")
        self.assertIn("all in order", self.finish(running).stdout)

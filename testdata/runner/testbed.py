"""Two sites on this machine, with real sshd and Slurm:

    node-a --- gate-a --- gate-b --- node-b

Each host is a network, mount and name space of its own. Nothing forwards, so a node reaches only
its gateway. The spaces have no name and no file outside the testbed's folder: they end with
their processes.
"""

from __future__ import annotations

import contextlib
import os
import shutil
import signal
import subprocess
import time
from collections.abc import Mapping
from pathlib import Path

from .process import LOCAL_MPI, Running

PATH = f"{os.environ.get('PATH', os.defpath)}:/usr/sbin:/sbin"
TOOLS = ("unshare", "nsenter", "ip", "ssh", "ssh-keygen", "sshd", "munged", "slurmctld", "slurmd",
         "sbatch")
SPACES = ("--net", "--mount", "--uts")
SECONDS = 60

# The two ends of each wire, by host and address.
WIRES = ((("gate-a", "10.71.0.1"), ("gate-b", "10.71.0.2")),
         (("node-a", "10.71.1.2"), ("gate-a", "10.71.1.1")),
         (("node-b", "10.71.2.2"), ("gate-b", "10.71.2.1")))
HOSTS = ("gate-a", "gate-b", "node-a", "node-b")
NAMES = """127.0.0.1 localhost
10.71.0.1 a.test
10.71.0.2 b.test
10.71.0.9 silent.test
10.71.1.1 gate-a
10.71.2.1 gate-b
10.71.1.2 node-a
10.71.2.2 node-b
"""

HOST_SETUP = """set -e
mount --bind hosts /etc/hosts
mount --bind ssh_config /etc/ssh/ssh_config
mount -t tmpfs run /run
mkdir /run/sshd
hostname {host}
ip link set lo up
ip address add 127.0.0.2/8 dev lo
echo ready
exec sleep 3600
"""

SSH = """IdentityFile {folder}/id
UserKnownHostsFile {folder}/known
BatchMode yes
KexAlgorithms curve25519-sha256
"""

# The home folder in the password file is the real one, which a login must not start in.
SSHD = """HostKey {folder}/id
AuthorizedKeysFile {folder}/id.pub
StrictModes no
UsePAM no
PidFile none
PermitUserRC no
AllowTcpForwarding no
SetEnv {variables}
ForceCommand cd && eval "$SSH_ORIGINAL_COMMAND"
"""

SLURM = """ClusterName=b
SlurmctldHost=gate-b
SlurmUser=root
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}/slurm
SlurmdSpoolDir={folder}/slurm/node
SlurmctldPidFile={folder}/slurm/controller.pid
SlurmdPidFile={folder}/slurm/node.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0
ReturnToService=2
KillWait=10
MailProg=/bin/true
NodeName=node-b CPUs=8
PartitionName=main Nodes=node-b Default=YES
PartitionName=closed Nodes=node-b State=DOWN
"""


def obstacle() -> str | None:
    """Why there can be no testbed here."""
    if os.geteuid() != 0:
        return "network namespaces need root"
    if missing := [tool for tool in TOOLS if not shutil.which(tool, path=PATH)]:
        return f"{', '.join(missing)} cannot be found; `make setup WITH=sites` installs them"
    if subprocess.run(["unshare", *SPACES, "true"], capture_output=True).returncode:
        return "this machine allows no namespaces"
    return None


def _network_of(process: int) -> str | None:
    try:
        return os.readlink(f"/proc/{process}/ns/net")
    except OSError:
        return None


class Testbed(contextlib.ExitStack):
    def __init__(self, folder: Path, prefix: Path) -> None:
        super().__init__()
        self.folder, self.prefix = folder, prefix
        self._holders: dict[str, int] = {}
        self._daemons: dict[int, Running] = {}

    def environment(self, host: str) -> dict[str, str]:
        """That of a login. Each site has its own home folder."""
        mpi = {name: value for name, value in LOCAL_MPI.items() if value != "lo"}
        return {**mpi, "PATH": f"{self.prefix}/bin:/usr/bin:/bin:/usr/sbin",
                "HOME": str(self.home(host)),
                "TMPDIR": str(self.folder / "tmp"), "SLURM_CONF": str(self.folder / "slurm.conf"),
                "ASAN_OPTIONS": "detect_leaks=0:verify_asan_link_order=0"}

    def home(self, host: str) -> Path:
        return self.folder / f"home-{host[-1]}"

    def start(self, host: str, *command: str, folder: Path | None = None,
              **variables: str) -> Running:
        where = folder or self.home(host)
        return Running(["nsenter", "-t", str(self._holders[host]), *SPACES, f"--wd={where}",
                        *command],
                       where, {**self.environment(host), **variables})

    def call(self, host: str, *command: str) -> str:
        with self.start(host, *command) as running:
            done = running.wait(SECONDS)
        if done.status != 0:
            raise RuntimeError(f"{command} {done.ending()}\n{done.stderr}")
        return done.stdout

    def processes(self, *hosts: str) -> dict[int, str]:
        """Those on these hosts, or on any, that are not the testbed's own."""
        networks = {_network_of(self._holders[host]) for host in hosts or self._holders}
        networks -= {None, _network_of(os.getpid())}
        found = {}
        for process in (int(entry) for entry in os.listdir("/proc") if entry.isdigit()):
            with contextlib.suppress(OSError):
                if _network_of(process) in networks and process not in self._daemons:
                    words = Path(f"/proc/{process}/cmdline").read_text(errors="replace")
                    found[process] = words.replace("\0", " ")
        return {process: words for process, words in found.items() if "slurmscriptd" not in words}

    def clear(self) -> None:
        for process in self.processes():
            with contextlib.suppress(ProcessLookupError):
                os.kill(process, signal.SIGKILL)

    def set_link(self, state: str) -> None:
        """Takes the wire between the sites "up" or "down"."""
        self.call("gate-b", "ip", "link", "set", "wire0", state)

    def bytes_between_sites(self) -> int:
        lines = Path(f"/proc/{self._holders['gate-a']}/net/dev").read_text().splitlines()
        counts = next(line for line in lines if "wire0:" in line).split(":")[1].split()
        return int(counts[0]) + int(counts[8])

    def write_sites(self, sites: Mapping[str, Mapping[str, str]]) -> None:
        text = "".join(f"[{name}]\n" + "".join(f"{key}: {value}\n" for key, value in keys.items())
                       for name, keys in sites.items())
        (self.home("gate-a") / ".config/isthmus/sites").write_text(text)

    def build(self, with_slurm: bool = False) -> None:
        self._write_files()
        for host in HOSTS:
            self._make_host(host)
        self.callback(self.clear)
        for number, ends in enumerate(WIRES):
            wire = f"wire{number}"
            self.call(ends[0][0], "ip", "link", "add", wire, "type", "veth", "peer", "name", wire,
                      "netns", str(self._holders[ends[1][0]]))
            for host, address in ends:
                self.call(host, "sh", "-c",
                          f"ip address add {address}/24 dev {wire} && ip link set {wire} up")
        for host in HOSTS[1:]:
            self._start_sshd(host)
        if with_slurm:
            self._start_slurm()

    def _write_files(self) -> None:
        folder = self.folder
        (folder / "tmp").mkdir()
        key = f"isthmus-key 1 {os.urandom(32).hex()}\n"
        for host in ("gate-a", "gate-b"):
            path = self.home(host) / ".config/isthmus/key"
            path.parent.mkdir(parents=True)
            path.touch(0o600)
            path.write_text(key)
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / "id"],
                       check=True)
        (folder / "hosts").write_text(NAMES)
        (folder / "known").write_text(f"* {(folder / 'id.pub').read_text()}")
        (folder / "ssh_config").write_text(SSH.format(folder=folder))

    def _await(self, daemon: Running, sign: str) -> None:
        self.enter_context(daemon)
        self._daemons[daemon.leader.pid] = daemon
        deadline = time.monotonic() + SECONDS
        while sign not in (done := daemon.so_far()).stdout + done.stderr:
            if done.status is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{daemon.leader.args!r} {done.ending()}\n{done.stderr}")
            time.sleep(0.02)

    def _make_host(self, host: str) -> None:
        script = HOST_SETUP.format(host=host)
        holder = Running(["unshare", *SPACES, "sh", "-c", script], self.folder, {"PATH": PATH})
        self._await(holder, "ready")
        self._holders[host] = holder.leader.pid

    def _start_sshd(self, host: str) -> None:
        variables = " ".join(f"{name}={value}" for name, value in self.environment(host).items())
        path = self.folder / f"sshd-{host}"
        path.write_text(SSHD.format(folder=self.folder, variables=variables))
        sshd = shutil.which("sshd", path=PATH) or "sshd"
        self._await(self.start(host, sshd, "-D", "-e", "-f", str(path)), "Server listening")

    def _start_slurm(self) -> None:
        folder = self.folder
        (folder / "slurm/node").mkdir(parents=True)
        (folder / "slurm.conf").write_text(SLURM.format(folder=folder))
        (folder / "cgroup.conf").write_text("CgroupPlugin=cgroup/v1\n")
        (folder / "munge.key").touch(0o600)
        (folder / "munge.key").write_bytes(os.urandom(128))
        files = [f"--{name}-file={folder}/munge.{name}" for name in ("key", "pid", "seed")]
        self._await(self.start("gate-b", "munged", "--foreground", "--force",
                               f"--socket={folder}/munge.socket", *files), "work threads")
        self._await(self.start("gate-b", "slurmctld", "-D"), "Running as primary")
        self._await(self.start("node-b", "slurmd", "-D"), "slurmd started")

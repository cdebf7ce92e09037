"""Every function of each MPI is accounted for, and the guards refuse what the shim lacks."""

from __future__ import annotations

import re
import subprocess
import sys
import unittest
from pathlib import Path

from mpi_workspace import MPIS, MpiWorkspace
from runner.job import ROOT
from workspace import PREFIX, SECONDS, Workspace

GENERATOR = (sys.executable, "-B", str(ROOT / ".make/entry_points"))
TABLES = sorted(map(str, (ROOT / "shim/mpi").rglob("*.calls")))
WITHOUT_ENTRY = ("native", "unrelated")
FORTRAN_BINDING = re.compile(r"mpi_\w+_|PMPI_Comm_f2c")

# Functions that mention a communicator, group, request or message only to return one. A new one
# belongs here, or in the generator's READ_THROUGH_POINTER.
ONLY_RETURN_HANDLES = re.compile(
    r"MPIX?_(\w+_f2c|\w+_fromint|(File|Win)_get_group|Group_from_session_pset|Comm_join|File_i\w+"
    r"|Grequest_start|Grequest_class_allocate|R(put|get|accumulate|get_accumulate)(_c)?)")


class Symbols(MpiWorkspace):
    def generate(self, product: str, mpi: str) -> list[str]:
        self.call("cc", "-E", "-P", "-w", *self.include_flags(mpi), "-x", "c",
                  str(ROOT / "shim/mpi/interface.h"), "-o", "interface.i")
        return self.call(*GENERATOR, product, "interface.i", *TABLES).stdout.splitlines()

    def kinds(self, mpi: str) -> dict[str, str]:
        return dict(line.split() for line in self.generate("kinds", mpi))

    def exports(self, library: str | Path, types: str = r"\w") -> set[str]:
        listing = self.call("nm", "-D", "--defined-only", str(library)).stdout
        return set(re.findall(rf"^\w+ {types} (\w+)", listing, re.M))

    def test_every_function_of_the_library_is_classified(self) -> None:
        for mpi in MPIS:
            with self.subTest(mpi):
                needed = self.call("ldd", str(PREFIX / f"lib/libisthmus-{mpi}.so")).stdout
                library, = re.findall(r"libmpi(?:ch)?\.so\S* => (\S+)", needed)
                # Names all in capitals are predefined callbacks, and Fortran's.
                functions = {name for name in self.exports(library, "[TWi]")
                             if re.match("MPIX?_", name) and not name.isupper()}
                self.assertGreater(len(functions), 400)
                self.assertEqual(functions - set(self.kinds(mpi)), set())

    def test_whatever_may_read_a_handle_has_an_entry_point_or_is_known_to_be_right(self) -> None:
        for mpi in MPIS:
            with self.subTest(mpi):
                kinds = self.kinds(mpi)
                mentioning = re.findall(
                    r"\b(MPIX?_\w+) *\([^;()]*\bMPI_(?:Comm|Group|Request|Message)\b",
                    (self.folder / "interface.i").read_text())
                self.assertGreater(len(mentioning), 200)
                self.assertEqual([name for name in mentioning
                                  if kinds[name] in ("unrelated", "blocking")
                                  and not ONLY_RETURN_HANDLES.fullmatch(name)], [])

    def test_the_shim_exports_its_entry_points_and_nothing_else(self) -> None:
        for mpi in MPIS:
            with self.subTest(mpi):
                exported = self.exports(PREFIX / f"lib/libisthmus-{mpi}.so")
                self.assertEqual(
                    {name for name in exported if not FORTRAN_BINDING.fullmatch(name)},
                    {name for name, kind in self.kinds(mpi).items() if kind not in WITHOUT_ENTRY})

    def test_the_shim_calls_none_of_its_entry_points(self) -> None:
        for mpi in MPIS:
            listing = self.call("nm", "-u", str(PREFIX / f"lib/libisthmus-{mpi}.a")).stdout
            listing = re.sub(r"\nbindings.o:\n(?:.+\n)*", "",
                             listing)  # those are a program's calls
            self.assertEqual(re.findall(r"\bMPIX?_[A-Z][a-z]\w*", listing), [], mpi)

    @unittest.skipUnless("mpich" in MPIS, "only MPICH has the functions of MPI 4")
    def test_every_name_in_a_table_exists(self) -> None:
        absent = [set(self.generate("absent", mpi)) - {""} for mpi in MPIS]
        self.assertEqual(set.intersection(*absent), set())


class Generator(Workspace):
    HEADER = """
        int MPI_Init(int *argc, char ***argv);
        __attribute__((deprecated("no; (never)"))) int MPI_Later(int count,
            const MPI_Request array_of_requests[], MPI_Comm *newcomm);
        int MPI_Comm_compare(MPI_Comm, MPI_Comm, int *);
    """

    def generate(self, table: str, status: int = 0) -> subprocess.CompletedProcess[str]:
        self.write("interface.i", self.HEADER)
        self.write("a.calls", table)
        return self.call(*GENERATOR, "source", "interface.i", "a.calls", status=status)

    def test_an_unknown_function_is_guarded_by_its_inputs(self) -> None:
        conditions = re.findall(r"if \((shim_.*)\) {", self.generate("native Comm_*").stdout)
        self.assertEqual(conditions, ["shim_has_external_request(count, array_of_requests)"])

    def test_faults_in_a_table_are_named(self) -> None:
        for table, fault in [
                ("# note\nwrapped Init", "a.calls:2: there is no kind 'wrapped'"),
                ("active Init\nalways In*", "1: MPI_Init is active, but always at a.calls:2"),
                ("external Comm_compare", "does not take exactly one communicator"),
                ("blocking Later", "MPI_Later is blocking, but reads a handle")]:
            self.assertIn(fault, self.generate(table, status=1).stderr)


class Guards(MpiWorkspace):
    def test_refusals_are_returned_and_shown_and_lose_nothing(self) -> None:
        for mpi in MPIS:
            with self.subTest(mpi):
                done = self.call("isthmus", "run", "-np", "1", self.build("guards", mpi))
                self.assertEqual(done.stdout.replace("MPI_Mrecv_c refused\n", ""), (
                    "MPI_Win_create refused\nMPI_File_open refused\nMPI_Pack_size done\n"
                    "MPI_Win_allocate done\nMPI_Win_post refused\nMPI_Win_fence done\n"
                    "MPI_Grequest_complete refused\nMPI_Ibarrier done\nreceived 41 and 42\n"))
                self.assertEqual(re.findall(r"(\w+) is not supported", done.stderr),
                                 re.findall(r"(\w+) refused", done.stdout))
                self.assertFalse((self.folder / "file").exists())

    def test_a_refusal_ends_the_job_by_default(self) -> None:
        for mpi in MPIS:
            with self.subTest(mpi):
                done = subprocess.run(
                    ["isthmus", "run", "-np", "1", self.build("guards", mpi), "fatal"],
                    cwd=self.folder, env=self.environment, stdin=subprocess.DEVNULL,
                    capture_output=True, text=True, timeout=SECONDS)
                self.assertNotEqual(done.returncode, 0)
                self.assertIn("MPI_Win_create is not supported", done.stderr)
                self.assertNotIn("MPI_File_open", done.stdout + done.stderr)

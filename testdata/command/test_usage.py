"""The command line of mm2mpi, and what it says about bad input."""

from workspace import MM2MPI, Workspace


class Usage(Workspace):
    def test_help_and_version(self) -> None:
        self.assertIn("mm2mpi run [-np N]", self.mm2mpi("--help"))
        self.assertEqual(self.mm2mpi("run", "-h"), self.mm2mpi("--help"))
        self.assertRegex(self.mm2mpi("--version"), r"^mm2mpi \(Isthmus\) \d+\.\d+\.\d+\n$")

    def test_bad_usage_names_its_cause(self) -> None:
        for line, cause in [
            ("", "expected a command"),
            ("a.m", "expected translate, run, explain or check, but found 'a.m'"),
            ("run", "run needs a script"),
            ("run a.m b.m", "not also 'b.m'"),
            ("run --fast a.m", "no option '--fast'"),
            ("run a.m -np", "-np needs a value"),
            ("run -np 0 a.m", "positive whole number"),
            ("run -np 2x a.m", "positive whole number"),
            ("run -np 99999999999999999999 a.m", "positive whole number"),
            ("run --mpi=lam a.m", "openmpi or mpich"),
            ("run --cpu $(x) a.m", "--cpu takes a name"),
            ("run -o out a.m", "-o goes with translate"),
            ("translate -np 2 a.m", "-np goes with run"),
            ("translate --emit asm a.m", "c or ir"),
            ("translate --emit c -o out a.m", "takes no -o"),
        ]:
            with self.subTest(line):
                self.assertIn(cause, self.refusal(*line.split(), status=2))

    def test_printing_writes_no_files(self) -> None:
        self.write("a.m", "total = 0;\nfor k = 1:3\ntotal = total + k; % add up\nend\ntotal")
        code = self.mm2mpi("translate", "--emit", "c", "a.m")
        self.assertIn("int main(", code)
        self.assertIn("/* add up */", code)
        self.assertNotEqual(self.mm2mpi("translate", "--emit=c", "-O0", "a.m"), code)
        self.assertIn("total", self.mm2mpi("translate", "--emit", "ir", "a.m"))
        self.assertIn("a.m:2", self.mm2mpi("explain", "a.m"))
        self.assertEqual([path.name for path in self.folder.iterdir()], ["a.m"])

    def test_a_full_disk_is_a_failure(self) -> None:
        done = self.call("sh", "-c", '"$0" --help >/dev/full', MM2MPI, status=1)
        self.assertIn("No space left", done.stderr)

    def test_options_reach_the_translator(self) -> None:
        self.write("a.m", 'disp(class("x")); helper')
        self.write("my lib/helper.m", "function helper\ndisp(7)")
        self.assertEqual(self.output_of("a.m", "-I", "my lib"), "string\n7\n")
        self.assertEqual(self.output_of("a.m", "-Imy lib", "--octave"), "char\n7\n")
        self.assertRegex(self.call(MM2MPI, "translate", "a.m").stderr, "warning: .*helper")
        self.assertRegex(self.refusal("translate", "--strict", "a.m"), "error: .*helper")
        self.assertIn("-I lib: No such file", self.refusal("translate", "-I", "lib", "a.m"))


class BadInput(Workspace):
    def test_a_syntax_error_shows_its_place(self) -> None:
        self.write("a.m", "x = 1;\n\ty = 'é' * ;\n")
        self.assertEqual(self.refusal("translate", "a.m"),
                         "a.m:2:12: error: expected a value, but found ';'\n"
                         "\ty = 'é' * ;\n"
                         "\t          ^\n")
        self.assertFalse((self.folder / "a_c").exists())

    def test_an_error_in_a_callee_names_that_file(self) -> None:
        self.write("a.m", "helper(1)")
        self.write("helper.m", "function helper(x)\nif x\n")
        self.assertIn("helper.m:2:1: error: this 'if' is not closed", self.refusal("run", "a.m"))

    def test_what_is_no_program(self) -> None:
        self.write("folder.m/x", "")
        self.write("notes.txt", "x = 1")
        self.write("wide.m", "x = 1".encode("utf-16"))
        self.write("data.m", b"MATLAB 5.0\0\1")
        self.write("huge.m", " " * (16 * 2**20 + 1))
        self.write("deep.m", "x = " + "(" * 10**6)
        for name, cause in [("missing.m", "No such file"), ("folder.m", "directory"),
                            ("notes.txt", "must end in .m"), ("wide.m", "UTF-16"),
                            ("data.m", "binary"), ("huge.m", "16 MiB"), ("deep.m", "256 deep")]:
            with self.subTest(name):
                message = self.refusal("translate", name)
                self.assertIn(name, message)
                self.assertIn(cause, message)
                self.assertLess(len(message), 500)

"""mm2mpi check, on folders with planted gaps and on sound ones."""

import re
from pathlib import Path

from workspace import MM2MPI, Workspace

ROOT = Path(__file__).resolve().parents[2]

GAPS = {
    "main.m": "setup;\nx = linspce(0, 1, n);\nt = readtable('a.csv');\ny = helper(x, 2);\n"
              "z = far_away(y);\nbroken(1);\nq = sin();\n[a, b] = cos(x);\nu = linspce(1, 2);\n",
    "setup.m": "n = 4;\n",
    "helper.m": "function y = helper(x)\ny = hidden(x);\nend\nfunction unused()\n"
                "never_written(1);\n  function inner()\n  @in_nested;\n  end\nend\n",
    "private/hidden.m": "function y = hidden(x)\ny = linspce(x, 1);\n",
    "lib/far_away.m": "function y = far_away(x)\ny = x;\nz = @early;\n",
    "lib/early.m": "disp(1);\n",
    "broken.m": "function broken(x)\ny = x +* 2;\nz = 3;\nw = (z + );\n",
    "@shape/shape.m": "function s = shape()\ns = class(struct(), 'shape');\n",
    "@shape/girth.m": "function g = girth(s)\ng = in_girth(s);\n",
    "+tools/+deep/grow.m": "function y = grow(x)\ny = in_package(x) + tools.deep.shrink(x);\n",
    "Meter.m": "classdef Meter\nmethods\nfunction read(m)\nin_classdef(m);\nend\nend\nend\n",
    "fast.mexa64": "",
    "use_mex.m": "function use_mex(x)\nfast(x);\n",
    ".git/ignored.m": "(",
}

SOUND = {
    "main.m": "addpath('lib');\nrate = 2;\nstep;\ndisp(total + outer(1));\nsize = [1 2 3];\n"
              "args = {1, 2};\ndisp(size(1, 2) + mod(args{:}));\neval(MPI_Run('job', 2, {}));\n",
    "pRUN.m": "function pRUN()\nfindResource;\n",
    "step.m": "total = rate * 2;\n",
    "job.m": "disp(MPI_COMM_WORLD.rank);\n",
    "afterwards.m": "disp(total);\n",
    "lib/outer.m": "function y = outer(x)\ny = x;\n",
    "lib/unused.m": "function y = unused(s)\ny = girth(s) + inner(s) + sin(s, 1);\n",
    "util/inner.m": "function y = inner(x)\ny = x;\n",
    "@shape/shape.m": "function s = shape()\ns = class(struct(), 'shape');\n",
    "@shape/girth.m": "function g = girth(s)\ng = secret(s);\n",
    "@shape/sin.m": "function g = sin(s, n)\ng = n;\n",
    "@shape/private/secret.m": "function g = secret(s)\ng = 1;\n",
    "given.m": "function given()\nplant('level');\ndisp(level);\n",
    "plant.m": "function plant(name)\nassignin('caller', name, 1);\n",
}


class Check(Workspace):
    def check(self, files: dict[str, str], *arguments: str, status: int) -> str:
        for name, text in files.items():
            self.write(f"p/{name}", text)
        done = self.call(MM2MPI, "check", *arguments, status=status)
        self.assertEqual(done.stderr, "")
        return done.stdout

    def test_every_planted_gap_is_found_once(self) -> None:
        report = self.check(GAPS, "p/", status=1)
        self.assertEqual(re.findall(r"^p/(\S+:\d+):\d+: error: (\S+ \S+ \S+)", report, re.M), [
            ("broken.m:2", "expected a value,"), ("broken.m:4", "expected a value,"),
            ("lib/far_away.m:3", "'early' is a"), ("main.m:4", "'helper' takes at"),
            ("main.m:7", "'sin' needs at"), ("main.m:8", "'cos' gives at")])
        self.assertEqual(report[report.index("missing:"):], """\
missing: far_away: p/lib/far_away.m is not on the search path there (see -I)
    p/main.m:5
missing: fast: MEX files are not supported
    p/use_mex.m:2
missing: in_classdef
    p/Meter.m:4
missing: in_girth
    p/@shape/girth.m:2
missing: in_nested
    p/helper.m:7
missing: in_package
    p/+tools/+deep/grow.m:2
missing: linspce: did you mean 'linspace'?
    p/main.m:2, p/main.m:9, p/private/hidden.m:2
missing: never_written
    p/helper.m:5
missing: readtable: tables are not supported
    p/main.m:3
missing: tools.deep.shrink
    p/+tools/+deep/grow.m:2
12 files checked: 6 errors, 10 missing functions
""")

    def test_one_file_is_checked_with_what_it_reaches(self) -> None:
        report = self.check(GAPS, "p/helper.m", status=1)
        self.assertEqual(re.findall(r"^missing: (\w+)", report, re.M),
                         ["in_nested", "linspce", "never_written"])
        report = self.check(GAPS, "p/main.m", "-I", "p/lib", status=1)
        self.assertEqual(re.findall(r"^missing: (\w+)", report, re.M), ["linspce", "readtable"])

    def test_shared_variables_and_methods_raise_no_alarm(self) -> None:
        report = self.check(SOUND, "p", status=0)
        self.assertIn("unsure: total: a variable, if p/step.m has run", report)
        self.assertNotIn("rate", report)
        self.assertTrue(report.endswith("13 files checked: 0 errors, 0 missing functions\n"))

    def test_names_that_load_or_eval_may_create_are_no_errors(self) -> None:
        files = {"a.m": "load data.mat\neval('b = 2;');\ndisp(samples(3) + b);\n",
                 "f.m": "function f(text)\neval(text);\ndisp(made);\n"}
        report = self.check(files, "p", status=0)
        self.assertEqual(re.findall(r"^(\w+): (\w+)", report, re.M),
                         [("unsure", "made"), ("unsure", "samples")])
        calls = {"a.m": "load d\nt = table(1);\ndraw(t);\n[u, v] = halve(t);\nw = @wave;\n"}
        self.assertEqual(re.findall(r"^missing: (\w+)", self.check(calls, "p", status=1), re.M),
                         ["draw", "halve", "table", "wave"])

    def test_octave_strings(self) -> None:
        files = {"a.m": 'disp("say \\"hello\\"")\n'}
        self.check(files, "p", status=1)
        self.check(files, "p", "--octave", status=0)

    def test_the_examples_and_the_library_are_sound(self) -> None:
        for folder in ("docs/examples", "testdata/cases/wide", "runtime/matlab/library"):
            self.assertRegex(self.check({}, str(ROOT / folder), status=0), "checked: 0 errors, 0 m")

    def test_bad_paths(self) -> None:
        self.write("empty/notes.txt", "")
        self.assertIn("holds no M-file", self.refusal("check", "empty"))
        self.assertIn("No such file", self.refusal("check", "absent"))
        self.assertIn("not an M-file", self.refusal("check", "empty/notes.txt"))
        self.assertIn("one M-file or one folder", self.refusal("check", "a", "b", status=2))
        (self.folder / "empty/dangling.m").symlink_to("nowhere")
        self.assertIn("dangling.m: No such file", self.check({}, "empty", status=1))

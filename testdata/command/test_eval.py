"""The interpreter against the compiler's cases, and what a program pays for evaluating text."""

import shutil
from pathlib import Path

from workspace import WARNINGS, Workspace

CASES = Path(__file__).resolve().parents[1] / "cases"
INTERPRETER = "mm_start_interpreter"
UNNAMED_BUILTIN = "fn_cummin"
# These have classes or nested functions, which must be compiled in.
COMPILED_ONLY = ("curve_fitting", "inference", "kalman", "multigrid", "queueing")


class Interpreted(Workspace):
    def test_cases_print_the_same_when_they_are_interpreted(self) -> None:
        self.write("runner/runner.m", "run(getenv('SCRIPT'));")
        self.mm2mpi("translate", "-o", "out", "runner/runner.m")
        self.call("make", "-s", "-C", "out", WARNINGS)
        cases = [case for group in ("language", "matlab", "programs")
                 for case in sorted((CASES / group).iterdir())
                 if case.name not in COMPILED_ONLY
                 and not any((case / name).exists() for name in ("options", "status"))]
        self.assertGreater(len(cases), 40)
        for case in cases:
            with self.subTest(case.name):
                copy = shutil.copytree(case, self.folder / case.parent.name / case.name)
                self.environment["SCRIPT"] = f"{copy}/main.m"
                self.assertEqual(self.call("out/runner").stdout, (case / "expected").read_text())


class Translated(Workspace):
    def code(self, source: str) -> str:
        self.write("main.m", source)
        return self.mm2mpi("translate", "--emit", "c", "main.m")

    def test_literals_and_handles_need_no_interpreter(self) -> None:
        self.write("setup.m", "n = 1;")
        for source in ["eval('x = 1;', 'x = 2;'); disp(eval('x + 1'))", "run('setup.m')",
                       "f = str2func('@(x) x + 1'); g = str2func('sin');",
                       "c = {@sin}; feval(c{1}, 1); cellfun(c{1}, {1}); fzero(c{1}, 3)",
                       "disp(exist(getenv('NAME')))", "style = 'inline'; feval(@disp, style)"]:
            with self.subTest(source):
                self.assertNotIn(INTERPRETER, self.code(source))

    def test_only_unknown_text_links_every_builtin(self) -> None:
        known = self.code("disp(evalc('disp(cosh(1))'))")
        self.assertIn("fn_cosh", known)
        self.assertNotIn(UNNAMED_BUILTIN, known)
        for source in ["eval(getenv('TEXT'))", "name = ['co' 'sh']; feval(name, 1)",
                       "c = {getenv('NAME')}; str2func(c{1})", "cellfun(@str2num, {'1'})"]:
            with self.subTest(source):
                self.assertIn(UNNAMED_BUILTIN, self.code(source))

    def test_what_literals_name_or_begin_is_compiled(self) -> None:
        for name in ["worded", "rule_a", "model2", "modelling", "behind_script", "unrelated"]:
            self.write(f"{name}.m", f"function y = {name}(x)\ny = x;\n")
        self.write("stage.m", "behind_script(1);")
        code = self.code("k = getenv('K'); eval(['y = worded(' k ');']); feval(['rule_' k], 1);\n"
                         "feval(['model' k], 1); stages = {'stage'}; run(stages{1});")
        for name in ["worded", "rule_a", "model2", "behind_script"]:
            self.assertIn(f"fn_{name} ", code)
        for name in ["modelling", "unrelated"]:
            self.assertNotIn(f"fn_{name} ", code)

    def test_a_path_from_the_place_of_the_file_is_followed(self) -> None:
        self.write("lib/far.m", "function y = far()\ny = 1;\n")
        code = self.code("here = fileparts(mfilename('fullpath'));\n"
                         "addpath(fullfile(here, 'lib')); disp(far());")
        self.assertIn("m_far", code)
        self.assertNotIn(INTERPRETER, code)

    def test_loops_stay_typed_beside_eval_and_assignin(self) -> None:
        self.write("plant.m", "function plant()\nassignin('base', 'n', 5);\n")
        self.write("main.m", "eval(getenv('TEXT')); plant(); x = zeros(1, n);\n"
                             "for k = 1:n\n x(k) = gamma * sin(k) + abs(pi * k);\nend\ndisp(x)\n")
        self.assertIn("loop in main: typed", self.mm2mpi("explain", "main.m"))

    def test_a_method_that_assigns_in_its_caller_opens_only_that_caller(self) -> None:
        self.write("@pot/pot.m", "function p = pot()\np = class(struct(), 'pot');\n")
        self.write("@pot/spill.m", "function spill(p)\nassignin('caller', inputname(1), 7);\n")
        self.write("main.m", "p = pot(); spill(p); t = 0;\nfor k = 1:p, t = t + k; end\ndisp(t)\n")
        self.assertIn("loop in main: typed", self.mm2mpi("explain", "main.m"))
        self.assertEqual(self.output_of("main.m"), "28\n")

"""What the optimiser makes of a program, as mm2mpi explain and --emit show it."""

from __future__ import annotations

from workspace import Workspace

TYPED = "typed"
CHECKED_ONCE = "typed, with subscripts checked on entry"


class Optimiser(Workspace):
    def explain(self, source: str, *options: str) -> str:
        self.write("main.m", source)
        return self.mm2mpi("explain", *options, "main.m")

    def verdicts(self, source: str, *options: str) -> list[str]:
        return [line.split(": ", 2)[2] for line in self.explain(source, *options).splitlines()
                if line.startswith("main.m:")]

    def emit(self, source: str, form: str = "c") -> str:
        self.write("main.m", source)
        return self.mm2mpi("translate", "--emit", form, "main.m")

    def test_known_types_need_no_test(self) -> None:
        source = "x = zeros(1, 99);\nfor i = 2:99, x(i) = x(i - 1) + i / 2; end"
        self.assertEqual(self.explain(source), f"main.m:2:1: loop in main: {CHECKED_ONCE}\n")

    def test_nothing_is_typed_at_O0(self) -> None:
        source = "t = 0; for i = 1:9, t = t + i; end, disp(t)"
        self.assertEqual(self.verdicts(source), [TYPED])
        self.assertEqual(self.verdicts(source, "-O0"), ["partly general"])

    def test_received_values_are_tested_once(self) -> None:
        report = self.explain("[u, n] = MPI_Recv(0, 1, MPI_COMM_WORLD);\n"
                              "for j = 1:n\n for i = 2:n\n  u(i, j) = u(i - 1, j) * 2;\nend, end")
        self.assertIn("line 2: tests that u is double array", report)
        self.assertTrue(report.endswith(f"main.m:3:2: loop in main: {CHECKED_ONCE}\n"), report)

    def test_fields_and_globals_are_tested_before_the_loop(self) -> None:
        report = self.explain("global gain; p.w = rand(1, 9); t = 0;\n"
                              "for i = 1:9\n t = t + p.w(i) * gain;\nend, disp(t)")
        self.assertIn(CHECKED_ONCE, report)
        self.assertEqual(report.count("line 2: tests"), 2, report)
        self.assertNotIn("line 3", report)

    def test_a_root_is_tested_only_if_it_may_be_complex(self) -> None:
        loop = "x = rand(1, 9); t = 0; for i = 1:9, v = x(i); t = t + sqrt({}); end, disp(t)"
        self.assertIn("tests that sqrt is real", self.explain(loop.format("v")))
        self.assertNotIn("tests", self.explain(loop.format("v * v + 1")))

    def test_loops_are_typed_within_try_and_beside_an_escaping_workspace(self) -> None:
        loop = "for i = 1:9, t = t + i * n; end"
        self.assertEqual(self.verdicts(f"t = 0; n = 2; try, {loop}, catch, end, disp(t)"), [TYPED])
        self.assertEqual(self.verdicts(f"t = 0; n = 2; clear x*; {loop}, disp(t)"), [TYPED])

    def test_general_work_is_reported_with_its_cause(self) -> None:
        report = self.explain("y = rand(50, 1);\nfor i = 1:9\n y = sort(y);\nend")
        self.assertIn("line 3: the call of sort is general: y is double 50x1", report)

    def test_work_on_vectors_is_inline(self) -> None:
        for statement in ("t = t + A(i, 1:i) * x(1:i);", "A(i, :) = A(i, :) - t * A(1, :);",
                          "[t, k] = max(abs(x(i:n)));", "x(x > t) = 0;", "x = x + t * A(:, i);",
                          "if any(x(1:i) == t), t = 0; end", "t = t + norm(x - A(:, i));"):
            with self.subTest(statement):
                report = self.explain("n = randi(99); A = rand(n); x = rand(n, 1); t = 1;\n"
                                      f"for i = 1:n\n{statement}\nend, disp({{A, x, t}})")
                self.assertIn("line 3: an inline loop", report)
                self.assertNotIn("general", report)

    def test_rows_wait_only_if_the_loop_does_not_use_the_matrix_whole(self) -> None:
        loop = "H = [];\nfor i = 1:99\n H = [H; i, 1]; {}\nend, disp(H)"
        self.assertIn("the rows of H are kept apart", self.explain(loop.format("disp(H(end, 1))")))
        self.assertNotIn("kept apart", self.explain(loop.format("disp(H)")))

    def test_elements_of_a_sparse_matrix_need_no_box(self) -> None:
        source = ("A = speye(9); x = ones(9, 1);\n"
                  "for i = 1:9\n if A(i, 1) > 0, x(i) = (1 - A(i, 1) * x(1)) / A(i, i); end\nend")
        self.assertNotIn("general", self.explain(source))

    def test_a_function_is_specialised_for_its_arguments(self) -> None:
        self.write("half.m", "function y = half(x)\ny = x / 2;")
        code = self.emit("disp(half(rand)); disp(half(single(rand)));")
        self.assertIn("static double m_half(int depth, double in1);", code)
        self.assertIn("static float m_half_2(int depth, float in1);", code)

    def test_a_last_use_is_handed_over_unless_a_handler_reads_it(self) -> None:
        self.write("mark.m", "function x = mark(x)\nx(1) = 1;")
        self.assertIn("mm_move(&v[a_x])", self.emit("x = rand(9); x = mark(x);"))
        self.assertNotIn("mm_move", self.emit("x = rand(9); try, x = mark(x); catch, disp(x), end"))

    def test_a_transposed_factor_is_not_copied(self) -> None:
        code = self.emit("A = rand(9); disp(A' * A);")
        self.assertIn("mm_multiply(v[a_A], DA_CONJUGATED, v[a_A], DA_AS_IS)", code)

    def test_the_intermediate_form_shows_phis_and_types(self) -> None:
        form = self.emit("t = 0; while t < 1, t = t + rand; end", "ir")
        self.assertRegex(form, r"t\.\d+: double scalar = typed phi t\.\d+, t\.\d+")

    def test_the_c_keeps_names_comments_and_lines(self) -> None:
        code = self.emit("\n% the answer\nanswer = 6 * rand;\ndisp(answer)")
        self.assertRegex(code, r"/\* +the answer \*/")
        self.assertRegex(code, r'#line 3( "main.m")?\n *d_answer = |d_answer = 6.0 \* d')

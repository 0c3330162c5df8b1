"""The benchmark runs and reports what it recorded. Nothing here judges speed."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from pmns_bench import auto_table, comparison, contest, effort, names, papers, results
from pmns_bench.build import Build
from pmns_bench.results import Machine, Part, Results, Timing
from pmns_bench.worker import Contender

BUILD = Build(Path(os.environ["PMNS_BUILD_DIR"]))


def timing(subject: str | int, contender: str, operation: str, nanoseconds: float) -> Timing:
    return Timing(str(subject), contender, operation, nanoseconds, None, None, "spectral")


class BenchTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.output = Path(folder.name)

    def bench(self, *steps: str) -> str:
        options = ["--tiny", "--build", str(BUILD.folder), "--output", str(self.output)]
        subprocess.run([sys.executable, "-m", "pmns_bench", *options, *steps], check=True)
        return (self.output / "performance.md").read_text(encoding="utf-8")

    def test_a_tiny_run_gives_json_and_a_page(self) -> None:
        self.bench("kernels")
        page = self.bench("operations", "uses", "programs")
        found = results.load(self.output / "performance/results.json")
        kernels = found.parts["kernels"]
        for contender in (names.GMP_CIOS, names.OPENSSL, "sequential", "lwpfi"):
            self.assertTrue(kernels.find(256, contender, "square"), contender)
        accounted = {*kernels.contenders(), *(gap.contender for gap in kernels.gaps)}
        self.assertLessEqual(set(found.public_moduli_only), {x.split(",")[0] for x in accounted})
        self.assertTrue(found.parts["operations"].find("RSA-2048", names.PMNS, "sign"))
        for subject, use in (("RSA-1536, 3 primes", "sign"), ("RSA-2048", "python-handshake")):
            self.assertTrue(found.parts["uses"].find(subject, names.PMNS, use), use)
        for text in ("| RSA-2048 | sign |", "fresh-keys", "Table 9", "outside the kernel's sizes"):
            self.assertIn(text, page)
        self.assertEqual(self.bench("page"), page)

    def test_missing_and_failing_contenders_are_named(self) -> None:
        part, gmp = Part(), BUILD.worker("gmp-product")
        contenders = [
            Contender("absent", self.output / "absent", []),
            Contender("even", gmp, ["cios", "10"]),
            Contender("odd", gmp, ["cios", "11"]),
        ]
        run = contest.Run(BUILD, BUILD.empty_results(), effort.TINY, jobs=1)
        contest.hold(run, part, "5", contenders, 1000)
        self.assertEqual(part.contenders(), ["odd"])
        gaps = [(gap.contender, gap.is_failure) for gap in part.gaps]
        self.assertEqual(gaps, [("absent", False), ("even", True)])

    def test_a_machine_that_changes_speed_keeps_the_ratios(self) -> None:
        # It slows within the third turn: plain medians would have "b" at 2 and "c" at 6.
        times = {"a": [2, 2, 2, 4, 4], "b": [2, 2, 2, 4, 4], "c": [3, 3, 6, 6, 6]}
        found = contest.steady_medians(times)
        self.assertAlmostEqual(found["c"] / found["b"], 1.5)

    def test_verdicts_follow_the_ratios(self) -> None:
        rows = [papers.Row("a", {1: 200, 2: 200, 3: 105, 4: 200})]
        baselines = [papers.Row("b", dict.fromkeys(range(1, 5), 100))]
        part = Part()
        for bits, ours in ((1, 300), (2, 50), (3, 95)):
            part.timings += [timing(bits, "a", "product", ours), timing(bits, "b", "product", 100)]
        for test, matches in (
            (papers.Test.NO_WORSE, [False, True, True, False]),
            (papers.Test.SAME_WINNER, [True, False, True, False]),
        ):
            entries = comparison.entries(papers.Table("", "", test, rows, baselines), part)
            self.assertEqual([entry.matches for entry in entries], matches)
            self.assertEqual(comparison.verdict(entries), "partly: 2 of 3; 1 not measured")

    def test_auto_gets_rows_for_clear_wins_on_avx2_alone(self) -> None:
        machine = Machine("a CPU", "avx512-ifma", 1, "", "")
        ours, stock = (names.on_avx2(machine, name) for name in (names.PMNS, names.OPENSSL))
        part = Part()
        cases = [(names.rsa(bits), "sign") for bits in effort.DEFAULT.rsa_bits]
        cases += [(names.dh(bits), "derive") for bits in effort.DEFAULT.dh_bits]
        for subject, operation in cases:
            time = 95 if subject == "RSA-2048" else 50
            part.timings.append(timing(subject, ours, operation, time))
            part.timings.append(timing(subject, stock, operation, 100))
        found = Results(machine, {"spectral": False}, {"operations": part})
        auto_table.redraw(found, table := self.output / "wins.h")
        self.assertEqual(
            [line.strip(" \\") for line in table.read_text().splitlines() if "PMNS_ISA" in line],
            ["{PMNS_ISA_AVX2, 1512, &pmns_spectral_engine},", "{PMNS_ISA_AVX2, 1000, NULL},"],
        )


if __name__ == "__main__":
    unittest.main()

"""Writes the performance page."""

from collections.abc import Iterator
from pathlib import Path

from . import page_kernels, page_operations, page_papers, page_uses
from .markdown import paragraph, table
from .results import Results

PARTS = ("kernels", "operations", "uses", "programs", "servers")

PROGRAMS = {
    "speed": (
        "`openssl speed`",
        "Each figure is one unbroken run, so these are noisier than the tables above.",
    ),
    "fresh-keys": (
        "Fresh RSA keys",
        "Random keys under the default, gradual set-up: what a key costs before it is warm.",
    ),
    "dh-exchange": ("A Diffie-Hellman exchange", "A fresh key and fresh contexts each time."),
    "curves": ("Curves, cold and warm", "A cold key is verified once, and so has no table."),
}


def _conditions(results: Results) -> Iterator[str]:
    machine, parts = results.machine, results.parts.values()
    libraries = sorted({library for part in parts for library in part.libraries})
    obstacle = results.part("kernels").no_counters or results.part("operations").no_counters
    counters = f"not available ({obstacle}), so there are only times" if obstacle else "perf's"
    yield "## Hardware and method"
    yield table(
        ["", ""],
        [
            ["CPU", f"{machine.cpu}, class `{machine.cpu_class}`; cores: {machine.cores}"],
            ["System", f"{machine.system}, {machine.compiler}"],
            ["Libraries", ", ".join(libraries)],
            ["Cycle and instruction counters", counters],
            *(
                [f"Part `{name}`", f"{p.date}, commit {p.commit}, {p.effort} run of {p.seconds} s"]
                for name, p in results.parts.items()
            ),
        ],
        text_columns=2,
    )
    yield paragraph("""
        Each contender runs in its own process, and all take turns on one core, so that a busy
        machine slows them alike. As in the papers, a turn heats the caches and times batches of
        runs, and each product or square has a new random data set. The turn keeps its fastest
        of three batches, as the RNS comparison keeps minima, and a figure is the median turn,
        as in the guided tour, once each turn is scaled by how slow it was for all the
        contenders. Unlike the papers, we leave the CPU's frequency alone and read the thread's
        CPU time, or the wall clock for `threaded`. Compare ratios: times drift between runs and
        machines.""")
    yield table(
        ["Command", "What it does"],
        [
            ["`scripts/bench`", "Installs the peers, measures everything and writes this page"],
            ["`scripts/bench --thorough`", "The same with 501 turns for 31, and more keys"],
            ["`scripts/bench kernels`", "One part, keeping the rest; or any other above"],
            ["`scripts/bench page`", "This page and its charts again, from the JSON"],
            ["`scripts/bench auto`", "Redraws [`auto`'s table](provider.md#choosing-a-kernel)"],
        ],
        text_columns=2,
    )


def _programs(results: Results) -> Iterator[str]:
    for program, (title, note) in PROGRAMS.items():
        runs = [t for t in results.part("programs").transcripts if t.program == program]
        if runs:
            yield f"### {title}"
            yield paragraph(note)
            yield "\n".join(["```", "\n\n".join(f"$ {t.command}\n{t.output}" for t in runs), "```"])


def _servers(results: Results) -> Iterator[str]:
    runs = results.part("servers").transcripts
    if runs:
        yield "## In a server"
    for run in runs:
        is_markdown = "| --- |" in run.output
        yield f"`{run.command}`:"
        yield run.output if is_markdown else f"```\n{run.output}\n```"


def _gaps(results: Results) -> Iterator[str]:
    subjects: dict[tuple[str, str], list[str]] = {}
    for part in results.parts.values():
        for gap in part.gaps:
            reason = f"**failed:** {gap.reason}" if gap.is_failure else gap.reason
            subjects.setdefault((gap.contender, reason), []).append(gap.subject)
    rows = [[name, ", ".join(where), why] for (name, why), where in sorted(subjects.items())]
    rows += [[f"Part `{name}`", "", "not run"] for name in PARTS if name not in results.parts]
    if rows:
        yield "## Not measured"
        yield table(["Contender", "At", "Why"], rows, text_columns=3)


def write(results: Results, path: Path, folder: str) -> None:
    """`folder`, beside the page, holds the JSON and the charts."""
    blocks = [
        "# Performance",
        paragraph(f"""
            `scripts/bench` writes this page from [its measurements]({folder}/results.json); edit
            `bench/pmns_bench`, not the page. A dash is a figure that was not measured."""),
        *page_operations.headline(results, folder),
        *_conditions(results),
        *page_operations.section(results, folder),
        *_programs(results),
        *_servers(results),
        *page_uses.section(results),
        *page_kernels.section(results, folder),
        *page_papers.section(results),
        *_gaps(results),
    ]
    path.write_text("\n\n".join(blocks) + "\n", encoding="utf-8")

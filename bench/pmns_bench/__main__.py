"""The command line. scripts/bench describes it, and builds what it needs."""

import argparse
import datetime
import importlib.util
import sys
import time
from pathlib import Path

from . import auto_table, effort, kernels, operations, page, programs, results, uses
from .build import SOURCE, Build, commit
from .contest import Run
from .progress import show
from .results import Part, Results

MEASURE = {
    "kernels": kernels.measure,
    "operations": operations.measure,
    "uses": uses.measure,
    "programs": programs.measure,
    "servers": programs.measure_servers,
}
FOLDER = "performance"


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench")
    parser.add_argument("steps", nargs="*")
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--output", type=Path, default=SOURCE / "docs")
    parser.add_argument("--table", type=Path, default=SOURCE / "provider/measured_wins.h")
    parser.add_argument("--jobs", type=int)
    for choice in (effort.THOROUGH, effort.TINY):
        parser.add_argument(f"--{choice.name}", dest="effort", action="store_const", const=choice)
    arguments = parser.parse_intermixed_args()
    for step in set(arguments.steps) - {*MEASURE, "page", "auto"}:
        parser.error(f'no step "{step}"')
    if arguments.jobs is not None and arguments.jobs < 1:
        parser.error("--jobs must be at least 1")
    return arguments


def _measure(arguments: argparse.Namespace, steps: list[str], path: Path) -> Results:
    build = Build(arguments.build.resolve())
    found = build.empty_results()
    # One page describes one machine.
    if path.exists() and (earlier := results.load(path)).machine == found.machine:
        found.parts = earlier.parts
    jobs = arguments.jobs or found.machine.cores
    run = Run(build, found, arguments.effort or effort.DEFAULT, jobs)
    for step in steps:
        start = time.monotonic()
        part = Part(str(datetime.date.today()), commit(), run.effort.name)
        MEASURE[step](run, part)
        part.seconds = round(time.monotonic() - start)
        if part.no_counters:
            show(f"no cycle or instruction counters: {part.no_counters}")
        found.parts[step] = part
        found.save(path)
    return found


def _write_page(found: Results, output: Path) -> None:
    page.write(found, output / f"{FOLDER}.md", FOLDER)
    show(f"wrote {output / FOLDER}.md")
    if importlib.util.find_spec("matplotlib") is None:
        show("the charts are not drawn: matplotlib is missing")
        return
    from . import charts

    charts.draw(found, output / FOLDER)


def main() -> int:
    arguments = _arguments()
    steps = arguments.steps or list(MEASURE)
    path = arguments.output / FOLDER / "results.json"
    measured = [step for step in MEASURE if step in steps]
    if not measured and not path.exists():
        raise SystemExit(f"bench: {path} does not exist: measure first")
    found = _measure(arguments, measured, path) if measured else results.load(path)
    if measured or "page" in steps:
        _write_page(found, arguments.output)
    if "auto" in steps:
        auto_table.redraw(found, arguments.table)
        show(f"wrote {arguments.table}")
    return any(gap.is_failure for step in measured for gap in found.parts[step].gaps)


sys.exit(main())

"""Times contenders in turn, so that whatever else loads the machine slows them all alike."""

import os
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from .build import Build
from .effort import Effort
from .progress import show
from .results import Gap, Part, Results, Timing
from .worker import Absent, Contender, Failed, Worker

LEAST_ROUNDS = 5

type Samples = dict[str, dict[Worker, list[dict[str, float]]]]  # by operation, one for each turn


@dataclass(frozen=True)
class Run:
    """What every part of the benchmark is given."""

    build: Build
    results: Results
    effort: Effort
    jobs: int  # set-ups at once


def _record_gap(part: Part, subject: str, contender: Contender, why: Absent) -> None:
    part.gaps.append(Gap(subject, contender.name, str(why), isinstance(why, Failed)))
    if isinstance(why, Failed):
        show(f"FAILED: {contender.name} at {subject}: {why}")


def _set_up(run: Run, part: Part, subject: str, contenders: Sequence[Contender]) -> list[Worker]:
    with ThreadPoolExecutor(run.jobs) as pool:
        starts = [pool.submit(Worker, each, run.effort.setup_seconds) for each in contenders]
    workers = []
    for contender, start in zip(contenders, starts, strict=True):
        try:
            workers.append(start.result())
        except Absent as why:
            _record_gap(part, subject, contender, why)
    return workers


def _median(samples: Sequence[dict[str, float]], key: str) -> float:
    return round(statistics.median(sample[key] for sample in samples), 1)


def steady_medians[Key](times: Mapping[Key, Sequence[float]]) -> dict[Key, float]:
    """Each one's median, once every turn is scaled by how slow it was for them all.

    A shared machine swings between two speeds, and plain medians may each fall on another.
    """
    slowness = [[each / statistics.median(own) for each in own] for own in times.values()]
    paces = [statistics.median(turn) for turn in zip(*slowness, strict=True)]
    return {
        key: statistics.median(each / pace for each, pace in zip(own, paces, strict=True))
        for key, own in times.items()
    }


def _take_turns(
    run: Run, part: Part, subject: str, workers: list[Worker], batch_nanoseconds: int
) -> Samples:
    """Takes those that fail out of `workers`."""
    samples: Samples = {name: defaultdict(list) for each in workers for name in each.operations}
    cores = sorted(os.sched_getaffinity(0))
    deadline = time.monotonic() + run.effort.contest_seconds
    for turn in range(run.effort.rounds):
        if turn >= LEAST_ROUNDS and time.monotonic() > deadline:
            break
        # Times that are to be compared are taken on one core, and one right after another.
        for worker in workers:
            worker.move_to(cores[turn % len(cores)])
        for operation, taken in samples.items():
            for worker in [each for each in workers if operation in each.operations]:
                contender = worker.contender
                try:
                    if turn == 0 and contender.warm_up_nanoseconds:
                        worker.sample(operation, contender.warm_up_nanoseconds)
                    batch = batch_nanoseconds * contender.batch_factor
                    taken[worker].append(worker.sample(operation, batch))
                except Absent as why:
                    workers.remove(worker)
                    _record_gap(part, subject, contender, why)
    return samples


def hold(
    run: Run,
    part: Part,
    subject: str,
    contenders: Sequence[Contender],
    batch_nanoseconds: int,
    served_by: Callable[[Contender, str], str | None] = lambda contender, operation: None,
) -> None:
    """Adds their timings to the part. `served_by` is asked once the workers have exited."""
    workers = _set_up(run, part, subject, contenders)
    samples = _take_turns(run, part, subject, workers, batch_nanoseconds)
    for worker in workers:
        worker.close()
        part.no_counters = worker.no_counters
        part.libraries = sorted({*part.libraries, worker.library})

    for operation, taken in samples.items():
        times = {w: [each["nanoseconds"] for each in taken[w]] for w in workers if w in taken}
        part.timings += [
            Timing(
                subject,
                worker.contender.name,
                operation,
                nanoseconds=round(nanoseconds, 1),
                cycles=_median(taken[worker], "cycles") or None,
                instructions=_median(taken[worker], "instructions") or None,
                served_by=served_by(worker.contender, operation),
            )
            for worker, nanoseconds in steady_medians(times).items()
        ]

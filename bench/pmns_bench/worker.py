"""The driver's end of bench/workers/worker.h."""

import contextlib
import json
import os
import select
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .build import environment

ANSWER_SECONDS = 60


@dataclass(frozen=True)
class Contender:
    name: str
    program: Path
    arguments: Sequence[str]
    settings: Mapping[str, str] = field(default_factory=dict)
    warm_up_nanoseconds: int = 0
    batch_factor: int = 1  # times the usual length


class Absent(Exception):
    """The contender cannot take part, through no fault."""


class Failed(Absent):
    """The contender crashed, hung or gave a wrong result."""


class Worker:
    def __init__(self, contender: Contender, setup_seconds: float) -> None:
        """Returns once the contender is set up."""
        if not contender.program.exists():
            raise Absent("missing: it is not installed")
        self.contender = contender
        self._process = subprocess.Popen(
            [contender.program, *contender.arguments],
            env=environment(contender.settings),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        greeting = self._answer(setup_seconds, Absent(f"set-up outlasted {setup_seconds:g} s"))
        self.library: str = greeting["library"]
        self.no_counters: str = greeting["no_counters"]
        self.operations: list[str] = greeting["operations"]
        self._uses_threads: bool = greeting["uses_threads"]

    def _answer(self, seconds: float, if_late: Absent) -> Any:
        assert self._process.stdout
        if not select.select([self._process.stdout], [], [], seconds)[0]:
            self._process.kill()
            self.close()
            raise if_late
        answer = json.loads(self._process.stdout.readline() or "{}")
        if answer and not answer.keys() & {"declined", "failed"}:
            return answer
        self.close()
        if "declined" in answer:
            raise Absent(answer["declined"])
        raise Failed(answer.get("failed", f"ended with status {self._process.returncode}"))

    def move_to(self, core: int) -> None:
        """A worker with threads keeps every core."""
        if not self._uses_threads:
            os.sched_setaffinity(self._process.pid, {core})

    def sample(self, operation: str, batch_nanoseconds: int) -> dict[str, float]:
        """The nanoseconds, cycles and instructions of one result."""
        assert self._process.stdin
        # A worker that has died shows in its answer.
        with contextlib.suppress(BrokenPipeError):
            print(operation, batch_nanoseconds, file=self._process.stdin, flush=True)
        return dict(self._answer(ANSWER_SECONDS, Failed("stopped answering")))

    def close(self) -> None:
        if self._process.returncode is None:
            self._process.communicate()

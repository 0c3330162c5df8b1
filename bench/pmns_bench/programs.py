"""Runs the benchmarks that print their own tables, and keeps what they print."""

import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from . import names
from .build import HOLD_TO_AVX2, SOURCE, environment
from .contest import Run
from .progress import show
from .results import Gap, Part, Transcript

TIMEOUT_SECONDS = 1800


class Command(NamedTuple):
    program: Path
    arguments: list[str | Path]
    settings: dict[str, str]

    def __str__(self) -> str:
        """Without this machine's folders."""
        words = [word.name if isinstance(word, Path) else word for word in self.arguments]
        settings = [f"{key}={value}" for key, value in self.settings.items()]
        return " ".join([*settings, f"{self.program.parent.name}/{self.program.name}", *words])


def _commands(run: Run) -> Iterator[Command]:
    build, effort = run.build, run.effort
    ceilings = [{}, HOLD_TO_AVX2] if run.results.machine.has_avx512 else [{}]
    for ceiling in ceilings if effort.speed_algorithms else []:
        settings = {"PMNS_SETUP": "eager", "PMNS_SPEED_SECONDS": str(effort.speed_seconds)}
        yield Command(SOURCE / "scripts/speed", [*effort.speed_algorithms], ceiling | settings)
    for bits, count in effort.fresh_keys:
        keys = build.kept_file(f"fresh-{bits}.pem")
        yield Command(build.program("fresh-keys"), [str(bits), str(count), keys], {})
    yield Command(build.program("dh-exchange"), [names.dh(bits) for bits in effort.dh_bits], {})
    yield Command(build.program("curves"), [*effort.curves], {})


def _record(run: Run, part: Part, commands: list[Command]) -> None:
    for number, command in enumerate(commands, 1):
        show(f"program {number}/{len(commands)}: {command}")
        name = command.program.name
        try:
            finished = subprocess.run(
                [command.program, *command.arguments],
                env=environment(command.settings | {"PMNS_BUILD_DIR": str(run.build.folder)}),
                capture_output=True,
                text=True,
                timeout=TIMEOUT_SECONDS,
                check=True,
            )
            part.transcripts.append(Transcript(name, str(command), finished.stdout.rstrip()))
        except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
            show(f"FAILED: {error}\n{error.stderr!s}")
            part.gaps.append(Gap(f"`{command}`", name, "it failed", is_failure=True))


def measure(run: Run, part: Part) -> None:
    _record(run, part, list(_commands(run)))


def measure_servers(run: Run, part: Part) -> None:
    script = SOURCE / "scripts/bench-servers"
    _record(run, part, [Command(script, [step], {}) for step in run.effort.server_steps])

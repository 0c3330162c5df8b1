"""Contenders that differ in whether OpenSSL loads pmns, and what its report says of them."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from . import names
from .build import HOLD_TO_AVX2, output_of
from .contest import Run
from .worker import Contender

# Long enough for a curve's race to end and for its key to earn a table.
WARM_UP_NANOSECONDS = 30_000_000


def with_pmns(run: Run, scratch: Path, name: str, module: Path | None = None) -> dict[str, str]:
    """Settings that load this build's module, or another, with a fresh report."""
    configuration = output_of(run.build.folder / "cli/pmns", "config") + "\n"
    if module is not None:
        configuration = configuration.replace(str(run.build.module), str(module))
    (scratch / f"{name}.cnf").write_text(configuration)
    (scratch / name).write_text("")
    return {
        "OPENSSL_CONF": str(scratch / f"{name}.cnf"),
        "PMNS_SETUP": "eager",
        "PMNS_REPORT": str(scratch / name),
    }


def pairs(run: Run, scratch: Path, program: Path, arguments: Sequence[str]) -> Iterator[Contender]:
    """The program with pmns and without; on AVX-512, also both held to AVX2."""
    ceilings: dict[tuple[str, str], dict[str, str]] = {(names.PMNS, names.OPENSSL): {}}
    if (machine := run.results.machine).has_avx512:
        held = names.on_avx2(machine, names.PMNS), names.on_avx2(machine, names.OPENSSL)
        ceilings[held] = HOLD_TO_AVX2
    for (ours, stock), ceiling in ceilings.items():
        loaded = ceiling | with_pmns(run, scratch, ours)
        yield Contender(ours, program, arguments, loaded, WARM_UP_NANOSECONDS)
        yield Contender(stock, program, arguments, ceiling)


def served_by(contender: Contender, operations: Iterable[str]) -> str | None:
    """The kernel that the provider's report counts most often for these operations."""
    if "PMNS_REPORT" not in contender.settings:
        return None
    report = Path(contender.settings["PMNS_REPORT"])
    counts = [
        (int(count), kernel)
        for _, name, _, kernel, count in map(str.split, report.read_text().splitlines())
        if name in operations
    ]
    return max(counts, default=(0, "libcrypto"))[1]

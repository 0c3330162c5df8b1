"""The page's section on whole operations."""

from collections.abc import Iterator

from . import names
from .build import HOLD_TO_AVX2
from .markdown import ABSENT, figure, paragraph, table
from .results import Part, Results, Timing

# Below this a ratio is a loss, and not noise.
PARITY = 0.97


def speed_up(ours: Timing | None, theirs: Timing | None) -> str:
    if ours is None or theirs is None:
        return ABSENT
    ratio = round(theirs.nanoseconds / ours.nanoseconds, 2)
    return f"**{ratio:.2f}×**" if ratio < PARITY else f"{ratio:.2f}×"


def microseconds(timing: Timing | None) -> str:
    return figure(timing.nanoseconds / 1000 if timing else None)


def _table(part: Part, ours: str, stock: str, peers: list[str]) -> str:
    header = ["", "", "Kernel", "OpenSSL, µs", "pmns, µs", "Speed-up"]
    header += [f"{peer}, µs" for peer in peers] + (["Against the fastest"] if peers else [])
    rows = []
    for subject, operation in part.cases():
        we, they, *others = (part.find(subject, name, operation) for name in (ours, stock, *peers))
        row = [subject, operation, (we.served_by if we else None) or ABSENT]
        row += [microseconds(they), microseconds(we), speed_up(we, they)]
        if peers:
            rivals = [timing for timing in (they, *others) if timing]
            fastest = min(rivals, key=lambda timing: timing.nanoseconds, default=None)
            row += [*map(microseconds, others), speed_up(we, fastest)]
        rows.append(row)
    return table(header, rows, text_columns=3)


def headline(results: Results, folder: str) -> Iterator[str]:
    if results.part("operations").timings:
        yield f"![RSA signatures against stock OpenSSL]({folder}/headline.svg)"


def section(results: Results, folder: str) -> Iterator[str]:
    part, machine = results.part("operations"), results.machine
    yield "## Whole operations"
    if not part.timings:
        return
    yield paragraph("""
        One program runs against OpenSSL, OpenSSL with pmns, and AWS-LC, through EVP. It reuses one
        key and its contexts, as `openssl speed` does, so set-up is over and a curve's key may have
        a table. The kernel is `auto`'s choice; `libcrypto` means that pmns handed the work back.
        AWS-LC is not run on DH. Losses are in bold.""")
    if machine.cpu_class == "avx512-ifma":
        yield paragraph("""
            OpenSSL 3.0 has IFMA code for RSA-2048 alone. Later releases and AWS-LC also have it for
            3072 and 4096 bits, so against 3.0 the last column is the fairer one there.""")
    yield f"![Every operation against stock OpenSSL]({folder}/operations.svg)"
    peers = [peer for peer in (names.AWS_LC, names.SECP256K1) if peer in part.contenders()]
    yield _table(part, names.PMNS, names.OPENSSL, peers)
    if machine.has_avx512:
        settings = " ".join(f"{key}={value}" for key, value in HOLD_TO_AVX2.items())
        yield "### Both sides held to AVX2"
        yield paragraph(f"With `{settings}`, this CPU stands in for one without AVX-512.")
        ours, stock = (names.on_avx2(machine, name) for name in (names.PMNS, names.OPENSSL))
        yield _table(part, ours, stock, [])

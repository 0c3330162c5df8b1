"""The page's section on the ways in which programs use a key."""

from collections.abc import Iterator

from . import names
from .markdown import ABSENT, paragraph, table
from .page_operations import microseconds, speed_up
from .results import Part, Results

# For each operation of the workers. Rows come in this order.
USES = {
    "sign": "Sign",
    "verify": "Verify",
    "decrypt": "Decrypt, OAEP",
    "exchange": "Generate a key, import the peer's, derive",
    "parse-sign": "Parse the key, sign, free it",
    "parse-verify": "Parse the key, verify, free it",
    "many-sign": "Sign with each of many keys in turn",
    "many-verify": "Verify with each of many keys in turn",
    "python-handshake": "Python's `ssl`: both ends of a TLS 1.3 handshake",
    "command-sign": "`openssl dgst -sign`, cold",
    "command-verify": "`openssl verify`, cold",
}


def _row(results: Results, subject: str, operation: str) -> list[str]:
    part, machine = results.part("uses"), results.machine
    ours, stock, aws_lc, clang = (
        part.find(subject, name, operation)
        for name in (names.PMNS, names.OPENSSL, names.AWS_LC, names.CLANG)
    )
    fastest = min(filter(None, (stock, aws_lc)), key=lambda t: t.nanoseconds, default=None)
    row = [subject, USES[operation], (ours.served_by if ours else None) or ABSENT]
    row += [microseconds(ours), speed_up(ours, stock), speed_up(clang, stock)]
    if machine.has_avx512:
        held = (names.on_avx2(machine, name) for name in (names.PMNS, names.OPENSSL))
        row.append(speed_up(*(part.find(subject, name, operation) for name in held)))
    return [*row, speed_up(ours, fastest)]


def _threads(part: Part) -> Iterator[str]:
    contenders = (names.PMNS, names.OPENSSL, names.AWS_LC)
    rows = [
        [subject]
        + [
            speed_up(part.find(subject, name, operation), part.find(subject, name, "one-thread"))
            for name in contenders
        ]
        for subject, operation in part.cases()
        if operation == "two-threads"
    ]
    if rows:
        yield paragraph(
            "Two threads that sign with one key, against one thread, by the wall clock:"
        )
        yield table(["", *contenders], rows)


def section(results: Results) -> Iterator[str]:
    part = results.part("uses")
    if not part.timings:
        return
    yield "## Other uses and sizes"
    yield paragraph("""
        Here every call makes a fresh context, as most programs do, and hashes with SHA-256. "Many"
        is a thousand. Keys are warm, except in the commands, which are timed from start to exit and
        so pay for loading the module. Python exchanges keys on the certificate's curve, or else on
        P-256. Ratios are to stock OpenSSL; the last is to AWS-LC where that is faster.""")
    header = ["", "", "Kernel", "pmns, µs", "Speed-up", "Built by clang"]
    header += ["Held to AVX2"] * results.machine.has_avx512 + ["Against the fastest"]
    cases = part.cases()
    subjects = dict.fromkeys(subject for subject, _ in cases)
    rows = [_row(results, s, use) for s in subjects for use in USES if (s, use) in cases]
    yield table(header, rows, text_columns=3)
    yield from _threads(part)

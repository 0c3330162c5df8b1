"""Measures the ways in which programs use a key, other than the one that `openssl speed` has."""

import dataclasses
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from . import contest, inputs, loading, names
from .build import output_of
from .contest import Run
from .progress import show
from .results import Part
from .worker import Contender

# Longer than 32 signatures, after which libcrypto renews a key's blinding.
BATCH_NANOSECONDS = 4_000_000

OUTSIDE_WORKER = str(Path(__file__).with_name("outside_worker.py"))

# Other builds of Python bundle an OpenSSL that the module was not built for.
SYSTEM_PYTHON = Path("/usr/bin/python3")

REPORTED_AS = {
    "verify": ("ecdsa-verify",),
    "exchange": ("ecdh",),
    "": ("rsa-private", "ecdsa-sign"),
}


class Case(NamedTuple):
    subject: str
    arguments: list[str]  # those of bench/workers/evp_use.c, or of outside_worker.py
    in_aws_lc: bool = True


def _served_by(contender: Contender, operation: str) -> str | None:
    reported = next(names for word, names in REPORTED_AS.items() if word in operation)
    return loading.served_by(contender, reported)


def _contenders(run: Run, scratch: Path, case: Case) -> Iterator[Contender]:
    program, arguments = run.build.worker("evp-use"), case.arguments
    if arguments[0] in ("commands", "python"):
        yield from loading.pairs(run, scratch, SYSTEM_PYTHON, [OUTSIDE_WORKER, *arguments])
        return
    yield from loading.pairs(run, scratch, program, arguments)
    if case.in_aws_lc:
        yield Contender(names.AWS_LC, run.build.peer_worker("aws-lc-use"), arguments)
    if (module := run.build.peer_worker("clang/provider/pmns.so")).exists():
        loaded = loading.with_pmns(run, scratch, names.CLANG, module)
        yield Contender(names.CLANG, program, arguments, loaded, loading.WARM_UP_NANOSECONDS)


def _with_default_set_up(contender: Contender) -> Contender:
    settings = {key: value for key, value in contender.settings.items() if key != "PMNS_SETUP"}
    return dataclasses.replace(contender, settings=settings)


def _identity(scratch: Path, subject: str, *algorithm: str) -> str:
    """A file with a fresh key and its certificate."""
    path = scratch / f"{subject}.pem"
    output_of("openssl", "genpkey", "-quiet", "-out", path, "-algorithm", *algorithm)
    certificate = output_of("openssl", "req", "-x509", "-key", path, "-subj", "/CN=localhost")
    path.write_text(path.read_text() + certificate + "\n")
    return str(path)


def _cases(run: Run, scratch: Path) -> Iterator[Case]:
    effort, many = run.effort, run.effort.many_keys
    threads = [["threads"]] if run.results.machine.cores > 1 else []
    for bits in effort.used_rsa_bits:
        subject, key = names.rsa(bits), str(inputs.rsa_key(run.build, bits))
        yield from (Case(subject, [*way, "rsa", key]) for way in (["one"], *threads))
        if bits == effort.used_rsa_bits[0]:
            keys = str(inputs.rsa_key(run.build, bits, count=many))
            yield Case(subject, [str(many), "rsa", keys])
        identity = _identity(scratch, subject, "RSA", "-pkeyopt", f"rsa_keygen_bits:{bits}")
        yield from (Case(subject, [way, identity]) for way in ("commands", "python"))
    for curve in effort.used_curves:
        yield from (Case(curve, [*way, "ec", curve]) for way in (["one"], *threads, [str(many)]))
        identity = _identity(scratch, curve, "EC", "-pkeyopt", f"ec_paramgen_curve:{curve}")
        yield from (Case(curve, [way, identity, curve]) for way in ("commands", "python"))
    for bits, primes in effort.odd_keys:
        key = str(inputs.rsa_key(run.build, bits, primes))
        yield Case(names.rsa(bits, primes), ["sign", "rsa", key], in_aws_lc=primes == 2)


def measure(run: Run, part: Part) -> None:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        cases = list(_cases(run, scratch))
        for number, case in enumerate(cases, 1):
            show(f"uses {number}/{len(cases)}: {case.subject}, {case.arguments[0]}")
            contenders = list(_contenders(run, scratch, case))
            # Eager set-up only spares the wait for RSA keys to warm.
            if "rsa" not in case.arguments:
                contenders = list(map(_with_default_set_up, contenders))
            contest.hold(run, part, case.subject, contenders, BATCH_NANOSECONDS, _served_by)

"""Measures whole operations through EVP, with pmns, without it, and in the peers."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from . import contest, inputs, loading, names
from .contest import Run
from .progress import show
from .results import Part
from .worker import Contender

BATCH_NANOSECONDS = 1_000_000

REPORTED_AS = {
    "sign": ("rsa-private", "ecdsa-sign"),
    "verify": ("ecdsa-verify",),
    "derive": ("ecdh", "dh"),
}


def _served_by(contender: Contender, operation: str) -> str | None:
    return loading.served_by(contender, REPORTED_AS[operation])


def _contenders(run: Run, scratch: Path, family: str, key: str) -> Iterator[Contender]:
    arguments = [family, key]
    yield from loading.pairs(run, scratch, run.build.worker("evp-operation"), arguments)
    if family != "dh":
        yield Contender(names.AWS_LC, run.build.peer_worker("aws-lc-operation"), arguments)
    if key == "secp256k1":
        yield Contender(names.SECP256K1, run.build.peer_worker("secp256k1-operation"), [])


def measure(run: Run, part: Part) -> None:
    effort = run.effort
    subjects = [
        *((names.rsa(n), "rsa", str(inputs.rsa_key(run.build, n))) for n in effort.rsa_bits),
        *((names.dh(n), "dh", names.dh(n)) for n in effort.dh_bits),
        *((curve, "ec", curve) for curve in effort.curves),
    ]
    with tempfile.TemporaryDirectory() as folder:
        for number, (subject, family, key) in enumerate(subjects, 1):
            show(f"operations {number}/{len(subjects)}: {subject}")
            contenders = list(_contenders(run, Path(folder), family, key))
            contest.hold(run, part, subject, contenders, BATCH_NANOSECONDS, _served_by)

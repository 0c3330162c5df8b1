"""Moduli and keys, the same in every run."""

import itertools
import math
import random
from collections.abc import Iterable, Sequence
from pathlib import Path

from . import names
from .build import Build, output_of
from .effort import DEFAULT
from .progress import show


def _prime(build: Build, *arguments: str | int) -> int:
    words = [str(argument) for argument in arguments]
    kept = build.kept_file("-".join(["prime", *words]))
    if not kept.exists():
        show(f"finding {kept.name}, which later runs keep")
        kept.write_text(output_of(build.program("find-prime"), *words))
    return int(kept.read_text(), 16)


def modulus(build: Build, bits: int) -> int:
    """A named group's prime if one has that size, since its certificates spare the set-up."""
    return _prime(build, names.dh(bits)) if bits in DEFAULT.dh_bits else _prime(build, bits, 1)


def low_weight_modulus(bits: int) -> int:
    """t^2 + t + 1 for a random t. A product costs the same whether or not it is prime."""
    least = 1 << (bits - 1) // 2
    generator = random.Random(bits)
    while True:
        t = generator.randrange(least, 2 * least)
        if (p := t * t + t + 1).bit_length() == bits:
            return p


def _der(tag: int, content: bytes) -> bytes:
    size = len(content)
    width = (size.bit_length() + 7) // 8
    length = bytes([size]) if size < 0x80 else bytes([0x80 + width]) + size.to_bytes(width, "big")
    return bytes([tag]) + length + content


def _sequence(integers: Iterable[int], tail: bytes = b"") -> bytes:
    fields = (_der(0x02, x.to_bytes(x.bit_length() // 8 + 1, "big")) for x in integers)
    return _der(0x30, b"".join(fields) + tail)


def _pkcs1(primes: Sequence[int]) -> bytes:
    p, q, *others = primes
    e = 65537
    d = pow(e, -1, math.prod(prime - 1 for prime in primes))
    further = b"".join(
        _sequence((r, d % (r - 1), pow(math.prod(primes[:i]), -1, r)))
        for i, r in enumerate(others, 2)
    )
    fields = (bool(others), math.prod(primes), e, d, p, q, d % (p - 1), d % (q - 1), pow(q, -1, p))
    return _sequence(fields, _der(0x30, further) if others else b"")


def rsa_key(build: Build, bits: int, primes: int = 2, count: int = 1) -> Path:
    """PKCS #1 keys in one file. Their primes come from public seeds, and are shared among them, so
    they are fit for nothing else."""
    pool = primes
    while math.comb(pool, primes) < count:
        pool += 1
    found = sorted((_prime(build, bits // primes, seed + 1) for seed in range(pool)), reverse=True)
    choices = itertools.islice(itertools.combinations(found, primes), count)
    path = build.kept_file(f"rsa-{bits}-{primes}-{count}.der")
    path.write_bytes(b"".join(map(_pkcs1, choices)))
    return path

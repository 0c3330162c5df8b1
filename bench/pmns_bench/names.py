"""The contenders' names, which join what is measured to what is reported."""

from .results import Machine

GMP_LOW_LEVEL = "GMP low level"
GMP_MONTGOMERY = "GMP Montgomery"
GMP_CIOS = "GMP CIOS"
OPENSSL = "OpenSSL"
AWS_LC = "AWS-LC"
SECP256K1 = "libsecp256k1"
PMNS = "pmns"
CLANG = "pmns, clang"

PEERS = (GMP_LOW_LEVEL, GMP_MONTGOMERY, GMP_CIOS, OPENSSL, AWS_LC, SECP256K1)


def on_avx2(machine: Machine, contender: str) -> str:
    """That contender without AVX-512: itself, on a CPU that has none."""
    return f"{contender}, AVX2" if machine.has_avx512 else contender


def paired(kernel: str) -> str:
    return f"{kernel}, paired"


def threaded(threads: int) -> str:
    return f"threaded, {threads} thread{'s' if threads > 1 else ''}"


def rsa(bits: int, primes: int = 2) -> str:
    return f"RSA-{bits}" + (f", {primes} primes" if primes > 2 else "")


def dh(bits: int) -> str:
    return f"ffdhe{bits}"

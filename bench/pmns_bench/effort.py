"""How much a run measures."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Effort:
    name: str
    rounds: int
    contest_seconds: float  # after which a contest of slow operations ends early
    setup_seconds: float  # after which a contender is given up
    modulus_bits: tuple[int, ...]
    rsa_bits: tuple[int, ...]
    dh_bits: tuple[int, ...]
    curves: tuple[str, ...]
    speed_algorithms: tuple[str, ...]
    speed_seconds: int
    fresh_keys: tuple[tuple[int, int], ...]  # bits and count
    odd_keys: tuple[tuple[int, int], ...]  # bits and primes
    used_rsa_bits: tuple[int, ...]
    used_curves: tuple[str, ...]
    many_keys: int
    server_steps: tuple[str, ...]
    papers_sizes: bool = True  # also those that only a paper's table needs


DEFAULT = Effort(
    name="default",
    rounds=31,
    contest_seconds=8,
    setup_seconds=45,
    modulus_bits=(256, 384, 512, 1024, 1536, 2048, 3072, 4096, 8192),
    rsa_bits=(2048, 3072, 4096, 7680, 15360),
    dh_bits=(2048, 3072, 4096, 6144, 8192),
    curves=(
        *("secp224r1", "prime256v1", "secp384r1", "secp521r1", "secp256k1"),
        *("brainpoolP256r1", "brainpoolP384r1", "brainpoolP512r1"),
    ),
    speed_algorithms=(
        *("rsa2048", "rsa3072", "rsa4096", "rsa7680", "rsa15360", "ffdh2048", "ffdh4096"),
        *("ecdsap256", "ecdhp256", "ecdsap384", "ecdhp384"),
    ),
    speed_seconds=1,
    fresh_keys=((2048, 20), (3072, 10), (4096, 5)),
    odd_keys=(
        (1024, 2),
        (2056, 2),
        (2560, 2),
        (5000, 2),
        (6144, 2),
        (8192, 2),
        (3072, 3),
        (4096, 3),
    ),
    used_rsa_bits=(2048, 4096),
    used_curves=("prime256v1", "secp384r1"),
    many_keys=1000,
    server_steps=("handshakes", "keys", "soak"),
)

THOROUGH = replace(
    DEFAULT,
    name="thorough",
    rounds=501,
    contest_seconds=30,
    setup_seconds=900,
    speed_algorithms=(
        *(f"rsa{bits}" for bits in DEFAULT.rsa_bits),
        *(f"ffdh{bits}" for bits in DEFAULT.dh_bits),
        *(
            scheme + curve
            for scheme in ("ecdsa", "ecdh")
            for curve in ("p224", "p256", "p384", "p521", "brp256r1", "brp384r1", "brp512r1")
        ),
    ),
    speed_seconds=3,
    fresh_keys=((2048, 200), (3072, 100), (4096, 50)),
)

TINY = replace(
    DEFAULT,
    name="tiny",
    rounds=3,
    modulus_bits=(256, 1024),
    rsa_bits=(2048,),
    dh_bits=(2048,),
    curves=("secp256k1",),
    speed_algorithms=(),
    fresh_keys=((1024, 1),),
    odd_keys=((1536, 3),),
    used_rsa_bits=(2048,),
    used_curves=(),
    many_keys=3,
    server_steps=(),
    papers_sizes=False,
)

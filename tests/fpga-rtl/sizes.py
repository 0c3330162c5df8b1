"""The paper's best design for each size of modulus (Table 5, whose last s is really 49)."""

from typing import NamedTuple


class Size(NamedTuple):
    bits: int
    n: int
    rows: int
    cycles: int
    dsps: int


PAPER = [
    Size(256, 3, 6, 111, 18),
    Size(512, 7, 5, 199, 35),
    Size(1024, 5, 13, 401, 65),
    Size(2048, 5, 25, 785, 125),
    Size(4096, 5, 49, 1553, 245),
]

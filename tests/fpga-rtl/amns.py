"""Random number systems, and the C kernel's products in them."""

import ctypes
import functools
import math
from dataclasses import dataclass
from random import Random

from contract import C
from tools import kernel_library

Polynomial = list[int]


def signed(x: int, bits: int) -> int:
    half = 1 << (bits - 1)
    return (x + half) % (2 * half) - half


def determinant(rows: list[list[int]]) -> int:
    if not rows:
        return 1
    return sum(
        (-1) ** k * x * determinant([row[:k] + row[k + 1 :] for row in rows[1:]])
        for k, x in enumerate(rows[0])
    )


def pack(polynomial: Polynomial, size: int) -> bytes:
    return b"".join(x.to_bytes(size, "little", signed=True) for x in polynomial)


@dataclass
class System:
    """E = X^n - lam, M, and phi = 2^(17 words). The modulus is the norm of M."""

    words: int
    lam: int
    m: Polynomial

    @property
    def phi_bits(self) -> int:
        return C["WORD_BITS"] * self.words

    @functools.cached_property
    def matrix(self) -> list[Polynomial]:
        """Row i is X^i M."""
        n = len(self.m)
        return [[self.lam * x for x in self.m[n - i :]] + self.m[: n - i] for i in range(n)]

    @functools.cached_property
    def norm(self) -> int:
        return determinant(self.matrix)

    def cofactor(self, i: int, k: int) -> int:
        rows = self.matrix[:i] + self.matrix[i + 1 :]
        return (-1 if (i + k) % 2 else 1) * determinant([row[:k] + row[k + 1 :] for row in rows])

    @functools.cached_property
    def inverse(self) -> Polynomial:
        """-1/M modulo E and 2^64."""
        scale = -pow(self.norm, -1, 1 << 64)
        return [signed(scale * self.cofactor(i, 0), 64) for i in range(len(self.m))]

    @functools.cached_property
    def gamma(self) -> int:
        return self.cofactor(0, 1) * pow(self.cofactor(0, 0), -1, self.norm) % self.norm

    def value(self, a: Polynomial) -> int:
        """What an element in Montgomery form stands for."""
        total = sum(x * pow(self.gamma, k, self.norm) for k, x in enumerate(a))
        return total * pow(2, -self.phi_bits, self.norm) % self.norm

    def one(self) -> Polynomial:
        """The constant phi, less a multiple of M that leaves it small."""
        q = [(self.cofactor(i, 0) << self.phi_bits) // self.norm for i in range(len(self.m))]
        near = [
            sum(x * y for x, y in zip(q, c, strict=True)) for c in zip(*self.matrix, strict=True)
        ]
        return [(1 << self.phi_bits) - near[0]] + [-x for x in near[1:]]

    def multiply(self, a: Polynomial, b: Polynomial, long_words: bool = False) -> Polynomial:
        """The fios kernel's product, in as many bits as the card keeps."""
        n, size = len(a), (self.phi_bits + 63) // 64 * 8
        result = ctypes.create_string_buffer(n * size)
        assert kernel_library().multiply(
            result,
            *(pack(x, size) for x in (a, b, self.m)),
            pack(self.inverse, 8),
            ctypes.c_size_t(n),
            ctypes.c_int64(self.lam),
            ctypes.c_size_t(self.phi_bits),
            long_words,
        )
        limbs = [result.raw[k * size : (k + 1) * size] for k in range(n)]
        return [signed(int.from_bytes(x, "little"), self.phi_bits) for x in limbs]

    def power(self, base: Polynomial, digits: list[int]) -> Polynomial:
        """By the card's chain of products."""
        table = [self.one(), base]
        while len(table) < 1 << C["DIGIT_BITS"]:
            table.append(self.multiply(table[-1], base))
        result = self.multiply(table[0], table[digits[-1]])
        for digit in reversed(digits[:-1]):
            for _ in range(C["DIGIT_BITS"]):
                result = self.multiply(result, result)
            result = self.multiply(result, table[digit])
        return result


def random_polynomial(random: Random, n: int, bits: int) -> Polynomial:
    return [signed(random.getrandbits(bits), bits) for _ in range(n)]


def random_lambda(random: Random) -> int:
    return random.choice((-1, 1)) * random.randint(2, C["MAX_LAMBDA"])


def invertible(words: int, lam: int, m: Polynomial) -> System:
    """Makes M invertible modulo 2, by changing only the lowest bits."""
    system = System(words, lam, m)
    return system if system.norm % 2 else System(words, lam, [m[0] | 1] + [x & ~1 for x in m[1:]])


def closed_system(random: Random, n: int, words: int, lam: int) -> System:
    """One in which t r^2/phi + l < r for r = 2 t max|M|, so that powers stay in range."""
    t = 1 + abs(lam) * (n - 1)
    bits = C["WORD_BITS"] * words - 2 * t.bit_length() - 2
    while True:
        system = invertible(words, lam, random_polynomial(random, n, bits))
        if system.norm > 0 and math.gcd(system.cofactor(0, 0), system.norm) == 1:
            return system

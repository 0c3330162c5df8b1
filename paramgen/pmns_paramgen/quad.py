"""The curves' kernel: carries where p allows a sparse M, and else Montgomery's reduction.

The bounds are those of certs/checker/quad_bounds.c, which docs/curves.md derives.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations, product

from . import lattice
from .cas import Rows, Vector, pari
from .errors import Shortfall
from .external import External, combine
from .invertible import is_invertible
from .montgomery import MontgomerySystem
from .system import Fields, NumberSystem, Setting

DEGREES = range(2, 15)

_FORMULA_WEIGHT = 9
_DIGIT_BITS = 30
_MAX_COLUMNS = 24
_MAX_EXTERNAL = 1 << 12
_MAX_SPLIT_BITS = 51
_CANDIDATES = 4
_MARGIN = 1 + 2**-20

Bounds = list[float]


@dataclass(frozen=True)
class _General(External):
    """E = X^degree + lower."""

    lower: tuple[int, ...] = ()

    def __str__(self) -> str:
        terms = [
            f"{'-' if c < 0 else '+'} {abs(c) if abs(c) > 1 or i == 0 else ''}"
            + ("" if i == 0 else "X" if i == 1 else f"X^{i}")
            for i, c in reversed(list(enumerate(self.lower)))
            if c
        ]
        return " ".join([f"X^{self.degree}", *terms])

    @property
    def coefficients(self) -> Vector:
        return [*self.lower, 1]

    def matrix(self, a: Vector) -> Rows:
        return [_modulo([0] * i + a, self) for i in range(self.degree)]


@dataclass(frozen=True, repr=False)
class SparseSystem(NumberSystem):
    """M = X^stride - 2^radix_bits."""

    stride: int
    radix_bits: int
    split_bits: int
    bounds: Vector

    def _carry(self, v: Vector) -> Vector:
        carries = [(x + (1 << self.radix_bits - 1)) >> self.radix_bits for x in v]
        kept = [x - (c << self.radix_bits) for x, c in zip(v, carries, strict=True)]
        shift = [0] * self.stride
        total = [x + c for x, c in zip(kept + shift, shift + carries, strict=True)]
        return _modulo(total, self.setting.external)

    def reduce(self, v: Vector) -> Vector:
        while any(abs(x) > bound for x, bound in zip(v, self.bounds, strict=True)):
            v = self._carry(v)
        return v

    def encode(self, value: int) -> Vector:
        return self.reduce(self.setting.constant(value))

    def fields(self) -> Fields:
        own = {"stride": self.stride, "radix_bits": self.radix_bits}
        return {**_common_fields(self, self.split_bits, self.bounds), **own}


@dataclass(frozen=True, repr=False)
class DenseSystem(MontgomerySystem):
    bounds: Vector

    def fields(self) -> Fields:
        inverse = [_centred(x, self.phi_bits) for x in self.negated_inverse[0]]
        own: Fields = {"stride": 0, "short_vector": self.rows[0], "inverse": inverse}
        return {**_common_fields(self, self.phi_bits, self.bounds), **own}


class Quad:
    """The search for a dense M."""

    def weights(self, external: External) -> list[float]:
        n = external.degree
        return [abs(external.lam) ** (j / n) for j in range(n)]

    def forecast(self, external: External, delta: int, length: float) -> float:
        growth = _weight(delta) * external.degree**1.5 * abs(external.lam) ** 0.5
        return length + math.log2(growth) - _phi_bits(external.degree)

    def build(self, kernel: str, setting: Setting, basis: Rows) -> NumberSystem | Shortfall:
        """Every root of E has its own lattice, and the bounds are tight enough for that to tell."""
        del basis
        external = setting.external
        roots = pari.Polrev(external.coefficients).polrootsmod(setting.p)
        for gamma in sorted(int(root.lift()) for root in roots):
            reduced = lattice.lll_basis(setting.p, gamma, external.degree)
            reduced = lattice.improve(reduced, self.weights(external), external.degree)
            for rows in _best_matrices(reduced, external):
                if system := _dense_system(kernel, replace(setting, gamma=gamma), rows):
                    return system
        return Shortfall("closed", 1)


def _best_matrices(basis: Rows, external: External) -> list[Rows]:
    """Those of the few invertible M that add least to a product, among sums of up to three rows."""
    sums = (
        combine([1, *signs], list(chosen))
        for count in (1, 2, 3)
        for chosen in combinations(basis, count)
        for signs in product((1, -1), repeat=count - 1)
    )
    candidates = [m for m in sums if is_invertible(m, external)]
    if external.alpha:
        candidates += [_over_x(m) for m in candidates] + [_over_x(_over_x(m)) for m in candidates]
    matrices = [external.matrix(m) for m in candidates]
    return sorted(matrices, key=lambda rows: math.prod(_half_reach(rows)))[:_CANDIDATES]


def _over_x(m: Vector) -> Vector:
    """M / X modulo X^n - X - 1. Its matrix shares all but one row with M's."""
    return [m[1] - m[0], *m[2:], m[0]]


def _dense_system(kernel: str, setting: Setting, rows: Rows) -> DenseSystem | None:
    bits = _phi_bits(len(rows))

    def after_product(bounds: Bounds) -> Bounds:
        pairs = zip(_columns(setting, bounds), _half_reach(rows), strict=True)
        return [column / 2**bits + reach for column, reach in pairs]

    if not (bounds := _closure(setting, after_product)):
        return None
    system = DenseSystem(kernel, setting, bits, max(bounds) + 1, rows, True, True, bounds)
    inverse = [[_centred(x, bits) for x in row] for row in system.negated_inverse]
    return system if max(_half_reach(inverse)) * _MARGIN < 2**51 else None


def sparse_system(kernel: str, p: int, degree: int, delta: int) -> NumberSystem | None:
    """A system of this degree that reduces by carrying, if p has the form for one."""
    radix_bits = -(-p.bit_length() // degree)
    for setting, stride in _sparse_settings(p, degree, radix_bits, delta):
        for split_bits in range(radix_bits, _MAX_SPLIT_BITS):
            if bounds := _sparse_bounds(setting, stride, 2.0**radix_bits, 2.0**split_bits):
                return SparseSystem(kernel, setting, stride, radix_bits, split_bits, bounds)
    return None


def _sparse_settings(p: int, n: int, radix_bits: int, delta: int) -> Iterator[tuple[Setting, int]]:
    """Either gamma is the radix and E spells a multiple of p in it, or gamma^n = 2."""
    spare = n * radix_bits - p.bit_length()
    rest, lower = p << spare, []
    for _ in range(n):
        lower.append(_centred(rest, radix_bits))
        rest = (rest - lower[-1]) >> radix_bits
    if rest == 1 and max(map(abs, lower)) < _MAX_EXTERNAL and 2 * n <= _MAX_COLUMNS:
        external = _General(n, 0, lower=tuple(lower)) if any(lower[1:]) else External(n, -lower[0])
        yield Setting(p, external, 1 << radix_bits, delta), 1

    if p & (p + 1) == 0 and math.gcd(spare, n) == 1 and n + spare <= _MAX_COLUMNS:
        gamma = pow(2, pow(n, -1, p.bit_length()), p)
        yield Setting(p, External(n, 2), gamma, delta), spare


def _sparse_bounds(setting: Setting, stride: int, radix: float, split: float) -> Vector | None:
    n = setting.external.degree
    folds = [_modulo([0] * k + [1], setting.external) for k in range(_MAX_COLUMNS)]

    def carry(rest: float, carries: Bounds) -> Bounds:
        total = [rest] * len(carries) + [0.0] * stride
        for k, amount in enumerate(carries):
            total[k + stride] += amount
        return [sum(x * abs(folds[k][i]) for k, x in enumerate(total)) for i in range(n)]

    def after_product(bounds: Bounds) -> Bounds:
        columns = _columns(setting, bounds)
        first = carry(n * split / 2, [(column + n * split / 2) / radix for column in columns])
        exact = (n + 2) * max(columns) * _MARGIN < 2**52 * split and max(first) * _MARGIN < 2**53
        return carry(radix / 2, [x / radix + 0.5 for x in first]) if exact else [math.inf] * n

    return _closure(setting, after_product)


def _closure(setting: Setting, after_product: Callable[[Bounds], Bounds]) -> Vector | None:
    """The least bounds that a product keeps, found by iterating from below."""
    bounds = [2.0**_DIGIT_BITS] + [0.0] * (setting.external.degree - 1)
    external = setting.external
    operand_scale = _weight(setting.delta) * max(1, abs(external.lam) + external.alpha)
    for _ in range(1000):
        needed = after_product(bounds)
        if all(x * _MARGIN < bound for x, bound in zip(needed, bounds, strict=True)):
            return [int(bound) for bound in bounds]
        if max(needed) * operand_scale * _MARGIN**2 > 2**51:
            break
        bounds = [max(b, math.ceil(x * _MARGIN**2)) for x, b in zip(needed, bounds, strict=True)]
    return None


def _columns(setting: Setting, bounds: Bounds) -> Bounds:
    n, wrap = setting.external.degree, abs(setting.external.lam)
    full = [0.0] * (2 * n)
    for i, x in enumerate(bounds):
        for j, y in enumerate(bounds):
            full[i + j] += _weight(setting.delta) * x * y
    if setting.external.alpha:
        return [full[k] + full[k + n] + (full[k + n - 1] if k else 0) for k in range(n)]
    return [full[k] + wrap * full[k + n] for k in range(n)] if wrap else full[:-1]


def _common_fields(system: NumberSystem, split_bits: int, bounds: Vector) -> Fields:
    setting = system.setting
    return {
        "degree": setting.external.degree,
        "external": setting.external.coefficients[:-1],
        "split_bits": split_bits,
        "weight": _weight(setting.delta),
        "bounds": bounds,
        "digit_base": system.encode(1 << _DIGIT_BITS),
        "entry": system.encode(system.scale),
    }


def _modulo(v: Vector, external: External) -> Vector:
    n = external.degree
    v = v + [0] * (n - len(v))
    while len(v) > n:
        v = v[: -n - 1] + combine([1, -v[-1]], [v[-n - 1 :], external.coefficients])[:-1]
    return v


def _half_reach(rows: Rows) -> Bounds:
    return [sum(map(abs, column)) / 2 for column in zip(*rows, strict=True)]


def _centred(x: int, bits: int) -> int:
    return (x + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1)


def _weight(delta: int) -> int:
    return max(_FORMULA_WEIGHT, (delta + 1) ** 2)


def _phi_bits(degree: int) -> int:
    """The most that lets the losses of `degree` terms add exactly."""
    return min(_MAX_SPLIT_BITS, 54 - (degree - 1).bit_length())

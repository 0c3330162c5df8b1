"""What every kernel's parameter set has in common: elements that compute, and a certificate."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

from .cas import Rows, Vector
from .errors import Shortfall
from .external import External

Fields = dict[str, int | Vector | Rows]


@dataclass(frozen=True, repr=False)
class Setting:
    """A modulus with a root of E. `delta` additions may precede a product without a reduction."""

    p: int
    external: External
    gamma: int
    delta: int = 0

    def evaluate(self, coefficients: Vector) -> int:
        value = 0
        for coefficient in reversed(coefficients):
            value = (value * self.gamma + coefficient) % self.p
        return value

    def constant(self, value: int) -> Vector:
        return [value] + [0] * (self.external.degree - 1)

    def operand_bound(self, rho: int) -> int:
        """The largest sum of a column in an operand's matrix."""
        return self.external.growth * (self.delta + 1) * (rho - 1)

    def product_bound(self, rho: int) -> int:
        """The largest coefficient of a product of two sums of delta + 1 reduced elements."""
        return self.operand_bound(rho) * (self.delta + 1) * (rho - 1)

    def fields(self) -> Fields:
        e = self.external
        return {"degree": e.degree, "alpha": e.alpha, "lambda": e.lam, "delta": self.delta}


@dataclass(frozen=True, repr=False)
class NumberSystem(ABC):
    """Call one with an integer to get an element."""

    kernel: str
    setting: Setting

    @abstractmethod
    def reduce(self, v: Vector) -> Vector:
        """The internal reduction, as the kernel does it. It divides the value by `scale`."""

    @abstractmethod
    def encode(self, value: int) -> Vector:
        """A reduced polynomial that is value * scale at gamma."""

    @abstractmethod
    def fields(self) -> Fields:
        """The certificate's fields, apart from format, kernel, p and gamma."""

    @property
    def scale(self) -> int:
        return 1

    def multiply(self, a: Vector, b: Vector) -> Vector:
        return self.reduce(self.setting.external.multiply(a, b))

    def __call__(self, value: int) -> Element:
        return Element(self, self.encode(int(value) % self.setting.p))

    def __repr__(self) -> str:
        p, external = self.setting.p, self.setting.external
        return f"{self.kernel} PMNS for a {p.bit_length()}-bit prime, with E = {external}"


@dataclass(frozen=True, eq=False)
class Element:
    """A residue as a polynomial; int() converts it back. It is a sum of `terms` reduced ones."""

    system: NumberSystem
    coefficients: Vector
    terms: int = 1

    def __int__(self) -> int:
        setting = self.system.setting
        unscale = pow(self.system.scale, -1, setting.p)
        return setting.evaluate(self.coefficients) * unscale % setting.p

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Element) and self.system == other.system and int(self - other) == 0

    def __neg__(self) -> Element:
        return Element(self.system, [-x for x in self.coefficients], self.terms)

    def __add__(self, other: Element | int) -> Element:
        other = self._peer(other)
        total = [x + y for x, y in zip(self.coefficients, other.coefficients, strict=True)]
        return Element(self.system, total, self.terms + other.terms)

    def __sub__(self, other: Element | int) -> Element:
        return self + -other

    def __mul__(self, other: Element | int) -> Element:
        product = self.system.multiply(self._operand(), self._peer(other)._operand())
        return Element(self.system, product)

    def __pow__(self, exponent: int) -> Element:
        result = self.system(1)
        base = self if exponent >= 0 else self.system(pow(int(self), -1, self.system.setting.p))
        for bit in format(abs(int(exponent)), "b"):
            result *= result
            if bit == "1":
                result *= base
        return result

    def __repr__(self) -> str:
        return f"{self.coefficients} representing {int(self)}"

    def _peer(self, other: Element | int) -> Element:
        if not isinstance(other, Element):
            return self.system(other)
        if other.system != self.system:
            raise TypeError("the elements belong to different number systems")
        return other

    def _operand(self) -> Vector:
        """The bounds cover delta additions; a longer sum is converted afresh."""
        if self.terms <= self.system.setting.delta + 1:
            return self.coefficients
        return self.system.encode(int(self))


def least_rho(output_bound: Callable[[int], int]) -> int | Shortfall:
    """The least rho with output_bound(rho) < rho.

    The bound is near a + b rho^2, which has room below rho if and only if it has at rho = 2a.
    """
    low = output_bound(1) + 1
    high = 2 * low
    if (worst := output_bound(high)) >= high:
        return Shortfall("closed", math.log2(worst - low + 1) - math.log2(low))
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if output_bound(middle) < middle else (middle + 1, high)
    return high


def column_norm(rows: Rows) -> int:
    """The largest coefficient of x * rows, for x within [-1, 1]."""
    return max(sum(map(abs, column)) for column in zip(*rows, strict=True))


def one_sided_norm(rows: Rows) -> int:
    """The largest coefficient of x * rows, for x within [0, 1]."""
    return max((sum(map(abs, c)) + abs(sum(c))) // 2 for c in zip(*rows, strict=True))

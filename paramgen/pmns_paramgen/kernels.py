"""What each kernel asks of a parameter set."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from . import quad, spectral
from .babai import Babai
from .cas import Rows
from .errors import Shortfall
from .external import External
from .montgomery import Montgomery
from .system import NumberSystem, Setting

MAX_DEGREE = 320
MAX_DELTA = 255
FORMS = ("any", "binomial", "trinomial")

_MAX_LAMBDA = 255
_FIOS_WORD = 17
_FIOS_MAX_WORDS = 56

# A trinomial's root takes minutes above this degree, where a binomial's takes a second.
_QUICK_TRINOMIAL_DEGREE = 128


class Reduction(Protocol):
    def weights(self, external: External) -> list[float]:
        """How much each coefficient counts in lattice reduction."""

    def forecast(self, external: External, delta: int, length: float) -> float:
        """By how many bits a basis with rows of 2^length would miss; negative if it would not."""

    def build(self, kernel: str, setting: Setting, basis: Rows) -> NumberSystem | Shortfall:
        """The best parameter set that this basis gives."""


@dataclass(frozen=True)
class Kernel:
    reduction: Reduction
    degrees: Sequence[int] = range(2, MAX_DEGREE + 1)
    trinomials: bool = True
    unasked_trinomial_degree: int = _QUICK_TRINOMIAL_DEGREE
    lambdas: Sequence[int] = tuple(s * k for k in range(1, _MAX_LAMBDA + 1) for s in (1, -1))
    max_delta: int = MAX_DELTA
    # Tried at every degree before any lattice, with the kernel's name, p, the degree and delta.
    special_form: Callable[[str, int, int, int], NumberSystem | None] = lambda *_: None

    def externals(self, degree: int, form: str) -> Iterator[External]:
        """The candidates for E, those that let products grow least coming first."""
        candidates = [External(degree, lam) for lam in self.lambdas if form != "trinomial"]
        if form == "trinomial" or (form == "any" and degree <= self.unasked_trinomial_degree):
            candidates += [External(degree, 1, alpha=1)] * self.trinomials
        yield from sorted(candidates, key=lambda external: external.growth)


_TOEPLITZ = Kernel(Montgomery((64,), polynomial=True), trinomials=False)
_FIOS_PHI_BITS = tuple(_FIOS_WORD * s for s in range(1, _FIOS_MAX_WORDS + 1))

KERNELS = {
    "spectral": Kernel(
        spectral.Spectral(),
        spectral.DEGREES,
        trinomials=False,
        lambdas=range(-1, -spectral.MAX_BETA - 1, -1),
        max_delta=0,
    ),
    "quad": Kernel(
        quad.Quad(), quad.DEGREES, unasked_trinomial_degree=0, special_form=quad.sparse_system
    ),
    "sequential": Kernel(Montgomery((64,))),
    "toeplitz": _TOEPLITZ,
    "threaded": _TOEPLITZ,
    "wide128": Kernel(Montgomery((128,))),
    "avx512": Kernel(Montgomery((52,), polynomial=True, signed=False)),
    "fios": Kernel(
        Montgomery(_FIOS_PHI_BITS, polynomial=True, signed=False),
        range(5, MAX_DEGREE, 2),
        trinomials=False,
        lambdas=range(2, _MAX_LAMBDA + 1),
    ),
    "babai-round": Kernel(Babai(plane=False)),
    "babai-plane": Kernel(Babai(plane=True)),
}

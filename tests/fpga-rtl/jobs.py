"""Jobs and results, as they lie in card memory."""

import struct
from dataclasses import dataclass
from random import Random

from amns import Polynomial, System, closed_system, random_lambda, signed
from contract import C

WORD = C["WORD_BITS"]
BLOCK = C["BLOCK_BYTES"]
ELEMENT = BLOCK * C["ELEMENT_BLOCKS"]
LANES = range(C["LANES"])

Fields = list[int]
Operands = list[tuple[Polynomial, Polynomial]]


def register(core: int, name: str) -> int:
    return C["CORE_BASE"] + C["CORE_STRIDE"] * core + C["CORE_" + name]


def address(core: int, element: int, lane: int = 0) -> int:
    return ((C["CORE_ELEMENTS"] * core + element) * C["LANES"] + lane) * ELEMENT


def seal(blocks: list[Fields], word: int) -> bytes:
    padded = [fields + [0] * (C["SEAL_FIELD"] - len(fields)) + [word] for fields in blocks]
    return b"".join(struct.pack("<8I", *(x % 2**32 for x in fields)) for fields in padded)


def to_blocks(polynomial: Polynomial, words: int) -> list[Fields]:
    return [[(x >> WORD * j) % 2**WORD for x in polynomial] for j in range(words)]


def from_blocks(data: bytes, n: int, tag: int) -> Polynomial:
    blocks = list(struct.iter_unpack("<8I", data))
    bits = WORD * len(blocks)
    result = [signed(sum(b[k] << WORD * j for j, b in enumerate(blocks)), bits) for k in range(n)]
    assert data == seal(to_blocks(result, len(blocks)), tag)
    return result


@dataclass
class Lane:
    system: System
    operands: Operands
    digits: list[int]  # of a power's exponent

    @property
    def expected(self) -> list[Polynomial]:
        if self.digits:
            return [self.system.power(self.operands[0][0], self.digits)]
        return [self.system.multiply(a, b) for a, b in self.operands]

    @property
    def header(self) -> Fields:
        kind = C["KIND_POWER" if self.digits else "KIND_MULTIPLY"]
        return [kind, self.system.words, len(self.digits or self.operands)]

    @property
    def elements(self) -> dict[int, list[Fields]]:
        system, per_block = self.system, C["BLOCK_DIGITS"]
        digits = bytes(self.digits) + bytes(-len(self.digits) % per_block)
        elements = {
            C["ELEMENT_HEADER"]: [self.header, [system.lam], system.inverse],
            C["ELEMENT_MODULUS"]: to_blocks(system.m, system.words),
            C["ELEMENT_EXPONENT"]: [list(fields) for fields in struct.iter_unpack("<4I", digits)],
        }
        for i, operand in enumerate(x for pair in self.operands for x in pair):
            elements[C["ELEMENT_OPERANDS"] + i] = to_blocks(operand, system.words)
        return {element: blocks for element, blocks in elements.items() if blocks}


def power_lane(system: System, base: Polynomial, digits: list[int]) -> Lane:
    return Lane(system, [(base, system.one()), (system.one(), base)], digits)


def random_element(random: Random, system: System) -> Polynomial:
    bound = max(abs(x) for x in system.m)
    return [random.randint(-bound, bound) for _ in system.m]


def random_power(random: Random, n: int, words: int, count: int) -> list[Lane]:
    systems = [closed_system(random, n, words, random_lambda(random)) for _ in LANES]
    return [
        power_lane(system, random_element(random, system), random.choices(range(32), k=count))
        for system in systems
    ]


def random_batch(random: Random, n: int, words: int, count: int) -> list[Lane]:
    systems = [closed_system(random, n, words, random_lambda(random)) for _ in LANES]
    return [
        Lane(s, [(random_element(random, s), random_element(random, s)) for _ in range(count)], [])
        for s in systems
    ]


def writes(core: int, key: int, lanes: list[Lane]) -> list[tuple[int, bytes]]:
    return [
        (address(core, element, index), seal(blocks, key))
        for index, lane in enumerate(lanes)
        for element, blocks in lane.elements.items()
    ]


def result_addresses(core: int, index: int, lane: Lane) -> list[int]:
    count = 1 if lane.digits else len(lane.operands)
    return [address(core, C["ELEMENT_RESULTS"] + i, index) for i in range(count)]

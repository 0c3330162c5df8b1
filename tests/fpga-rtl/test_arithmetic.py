"""The whole card against the fios kernel, and its cycles against the paper's."""

import itertools

import pytest
from amns import closed_system, invertible, random_lambda, random_polynomial, signed
from card import Card
from contract import C
from jobs import LANES, WORD, Lane, power_lane, random_batch, random_element, random_power

BATCH = C["MAX_BATCH"]
DIGIT = C["DIGIT_BITS"]


@pytest.fixture
def card(size):
    return Card(size.n, size.rows)


def check(card, lanes):
    assert card.compute(lanes) == [lane.expected for lane in lanes]


def extremes(words):
    """The greatest and least coefficients, and those whose words carry the furthest."""
    half = 1 << (WORD * words - 1)
    alternate = sum((2**WORD - 1) << WORD * j for j in range(0, words, 2))
    patterns = [signed(x, WORD * words) for x in (alternate, ~alternate)]
    return [half - 1, -half, -1, -half + (1 << WORD * (words - 1)) - 1, 0, 1, *patterns]


def test_random_operands_at_every_number_of_words(card, random):
    for words in range(C["MIN_WORDS"], card.rows + 1):
        count = BATCH if words == card.rows else random.randint(1, 4)
        check(card, random_batch(random, card.n, words, count))


def test_operands_that_fill_their_words(card, random):
    def anything():
        return random_polynomial(random, card.n, WORD * card.rows)

    for _ in range(8):
        systems = [invertible(card.rows, random_lambda(random), anything()) for _ in LANES]
        check(
            card, [Lane(s, [(anything(), anything()) for _ in range(BATCH)], []) for s in systems]
        )


def test_extreme_operands(card):
    """With the greatest lambda and like coefficients, every term of a sum pulls the same way."""
    values = [[x] * card.n for x in extremes(card.rows)]
    pairs = list(itertools.product(values, repeat=2))
    for m, at in itertools.product(values[:4], range(0, len(pairs), BATCH)):
        systems = [invertible(card.rows, sign * C["MAX_LAMBDA"], m) for sign in (1, -1)]
        check(card, [Lane(system, pairs[at : at + BATCH], []) for system in systems])


def test_mixed_extremes(card, random):
    def mixed():
        return random.choices(extremes(card.rows), k=card.n)

    for lam in (0, 1, 2, 128, 254, C["MAX_LAMBDA"]):
        systems = [invertible(card.rows, sign * lam, mixed()) for sign in (1, -1)]
        check(card, [Lane(s, [(mixed(), mixed()) for _ in range(BATCH)], []) for s in systems])


def test_the_kernel_with_51_bit_words_agrees(card, random):
    lanes = random_batch(random, card.n, card.rows // 3 * 3, BATCH)
    assert card.compute(lanes) == [
        [lane.system.multiply(a, b, long_words=True) for a, b in lane.operands] for lane in lanes
    ]


def test_short_powers_at_every_number_of_words(card, random):
    for words in range(C["MIN_WORDS"], card.rows + 1):
        check(card, random_power(random, card.n, words, random.randint(1, 3)))


def test_cycles_are_as_the_header_says(card, random):
    """PMNS_FPGA_FRAME_CYCLES is the least that the rows allow. The sizes with N = 5 reach it."""
    cycles = []
    for count in (2, 3):
        card.compute(random_power(random, card.n, card.rows, count))
        cycles.append(card.get("CYCLES"))
    frame, least = (cycles[1] - cycles[0]) / 6, 2 * ((2 * card.rows + 1) * card.n + 2)
    assert frame == least if card.n == 5 else frame > least


def test_the_longest_exponent(card, random):
    check(card, random_power(random, card.n, C["MIN_WORDS"], C["MAX_DIGITS"]))


def test_an_empty_lane_does_no_harm(card, random):
    check(card, random_power(random, card.n, card.rows, 2)[:1])


def test_a_whole_power_is_right_and_beats_the_paper(card, size, random, record_property):
    digits = -(-size.bits // DIGIT)
    lanes = random_power(random, size.n, size.rows, digits)
    results = card.compute(lanes)
    assert results == [lane.expected for lane in lanes]
    for lane, [result] in zip(lanes, results, strict=True):
        system, exponent = lane.system, sum(d << DIGIT * i for i, d in enumerate(lane.digits))
        base = system.value(lane.operands[0][0])
        assert system.value(result) == pow(base, exponent, system.norm)

    # Both designs have the same DSPs, as test_synthesis.py shows.
    (products, latency), cycles = card.probe(), card.get("CYCLES")
    gain = size.cycles * products / cycles
    assert products == len(lanes) * (6 * digits + 25)
    assert latency <= size.cycles
    assert gain >= 2
    record_property(
        f"{size.bits} bits",
        f"a product takes {latency} cycles; two powers take {cycles}, or "
        f"{cycles / products:.1f} a product: {gain:.2f} times the paper's rate",
    )


def test_cycles_do_not_depend_on_operands(card, random):
    n, words, count = card.n, card.rows, 20
    system = closed_system(random, n, words, 2)
    bases = [[0] * n, system.one(), random_element(random, system)]
    powers = [
        [power_lane(system, base, [digit] * count)] * len(LANES)
        for base, digit in zip(bases * 2, (0, 31, 1, 31, 0, 16), strict=True)
    ]
    powers += [random_power(random, n, words, count) for _ in range(3)]
    powers.append(powers[-1][:1])

    cycles = set()
    for lanes in powers:
        check(card, lanes)
        cycles.add(card.get("CYCLES"))
    assert len(cycles) == 1

    check(card, random_power(random, n, words, count + 1))
    assert card.get("CYCLES") > cycles.pop()

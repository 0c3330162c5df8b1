"""Inputs are write-only, results are read once, and everything is erased."""

from random import Random

import jobs
import pytest
from card import KEY, TAG, TIMEOUT, Card
from contract import C
from jobs import BLOCK, random_batch, random_power

CORE_BYTES = jobs.address(1, 0)


def everything(card, state):
    """The state shows that zeros are not just the work of a time-out."""
    data = card.read(0, CORE_BYTES)
    assert card.state() == state
    return data


@pytest.mark.parametrize("make", [random_batch, random_power])
def test_only_results_can_be_read_and_only_once(size, random, make):
    card = Card(size.n, size.rows)
    lanes = make(random, size.n, size.rows, 3)
    card.load(lanes)
    # Left operands beyond the count lie where results would.
    spare = jobs.address(0, C["ELEMENT_OPERANDS"] + 2 * (C["MAX_BATCH"] - 1))
    card.write(spare, jobs.seal([[1] * size.n] * size.rows, KEY))
    assert not any(everything(card, "CLAIMED"))

    expected = bytearray(CORE_BYTES)
    for index, lane in enumerate(lanes):
        for at, result in zip(jobs.result_addresses(0, index, lane), lane.expected, strict=True):
            expected[at : at + BLOCK * size.rows] = jobs.seal(
                jobs.to_blocks(result, size.rows), TAG
            )
    card.finish()
    assert everything(card, "DONE") == expected
    assert not any(everything(card, "DONE"))


def test_nothing_can_be_read_during_a_job(random):
    card = Card(3, 6)
    lanes = random_power(random, 3, 6, 200)
    card.load(lanes)
    card.set("START", KEY)
    assert not any(everything(card, "RUNNING"))
    card.settle()
    assert card.results(lanes) == [lane.expected for lane in lanes]


def test_no_register_shows_the_key_or_all_ones_or_changes_anything(random):
    card = Card(3, 6)
    lanes = random_batch(random, 3, 6, 1)
    card.load(lanes)
    card.finish()
    assert not {card.read_register(offset) for offset in range(0, 0x10000, 4)} & {KEY, 0xFFFFFFFF}
    assert card.results(lanes) == [lane.expected for lane in lanes]


# Each way for a job to end. Two of them leave the core with its owner, and so with its key.
def results_are_read(card, lanes, key):
    card.finish(key=key)
    card.results(lanes)
    assert card.state() == "DONE"


def released_unread(card, lanes, key):
    card.finish(key=key)
    card.release(key=key)


def released_while_loading(card, lanes, key):
    card.release(key=key)


def released_while_running(card, lanes, key):
    card.set("START", key)
    card.run(60 * card.rows)
    assert card.state() == "RUNNING"
    card.release(key=key)


def released_while_erasing_inputs(card, lanes, key):
    card.set("START", key)
    card.bench.clear_probe()
    while card.probe()[0] < 2 * (6 * len(lanes[0].digits) + 25):
        card.run(10)
    card.run(100)
    assert card.state() == "RUNNING"
    card.release(key=key)


def times_out(card, lanes, key):
    card.run(TIMEOUT)
    card.settle()
    assert card.state() == "FREE"


def times_out_unread(card, lanes, key):
    card.finish(key=key)
    times_out(card, lanes, key)


def refused(card, lanes, key):
    card.write(jobs.address(0, C["ELEMENT_HEADER"]), jobs.seal([[0]], key))
    card.finish(key=key)
    assert card.state() == "REFUSED"


def reset_while_running(card, lanes, key):
    card.set("START", key)
    card.run(60 * card.rows)
    card.bench.reset()
    card.settle()


@pytest.mark.parametrize(
    "ending",
    [
        results_are_read,
        released_unread,
        released_while_loading,
        released_while_running,
        released_while_erasing_inputs,
        times_out,
        times_out_unread,
        refused,
        reset_while_running,
    ],
)
def test_no_bit_of_the_design_remembers_a_job(size, ending):
    """Jobs that differ in every secret must leave every register and memory cell the same."""
    loaded, ended = set(), set()
    for seed in range(3):
        random = Random(seed)
        key = KEY if ending in (results_are_read, refused) else random.randrange(1, 0xFFFFFFFF)
        card, lanes = Card(size.n, size.rows), random_power(random, size.n, size.rows, 3)
        card.load(lanes, key=key)
        for element in range(C["ELEMENT_OPERANDS"] + 4, C["CORE_ELEMENTS"]):
            noise = [random.choices(range(2**17), k=size.n) for _ in range(2 * C["ELEMENT_BLOCKS"])]
            card.write(jobs.address(0, element), jobs.seal(noise, key))
        loaded.add(card.snapshot())
        ending(card, lanes, key)
        card.run(10)
        ended.add(card.snapshot())
    assert (len(loaded), len(ended)) == (3, 1)

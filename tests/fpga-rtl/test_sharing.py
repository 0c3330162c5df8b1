"""Claims, keys, refusals and time-outs, on a card with several cores."""

import contract
import jobs
import pytest
from card import KEY, TAG, TIMEOUT, Card
from contract import C
from jobs import random_batch, random_power

N, ROWS, CORES = 3, 6, 3
OTHER_TAG, OTHER_KEY = TAG + 1, KEY + 1


@pytest.fixture
def card():
    return Card(N, ROWS, CORES)


@pytest.fixture
def lanes(random):
    return random_batch(random, N, ROWS, 2)


def expected(lanes):
    return [lane.expected for lane in lanes]


def test_the_rtl_has_the_headers_numbers():
    assert contract.PACKAGE.read_text() == contract.package(), "run scripts/fpga-check registers"


def test_the_card_describes_itself(card):
    values = {"MAGIC": C["MAGIC"], "VERSION": C["VERSION"], "DEGREE": N, "ROWS": ROWS}
    values |= {"CORES": CORES, "CLOCK_KHZ": 250_000, "TIMEOUT": TIMEOUT}
    assert {name: card.read_register(C["REG_" + name]) for name in values} == values
    assert [card.get("STATE", core) for core in range(CORES + 1)] == [C["STATE_FREE"]] * CORES + [0]
    before = card.read_register(C["REG_CLOCK"])
    card.run(1000)
    assert 1000 < card.read_register(C["REG_CLOCK"]) - before < 1010


@pytest.mark.parametrize("seed", range(2, 12))
def test_the_card_works_from_any_state_at_power_up(lanes, seed):
    assert Card(N, ROWS, CORES, seed).compute(lanes) == expected(lanes)


def test_cores_run_different_jobs_at_once(card, random):
    work = [random_power(random, N, 6, 9), random_batch(random, N, 4, 16)]
    work.append(random_power(random, N, 3, 20))
    for core, lanes in enumerate(work):
        card.load(lanes, core, TAG + core, KEY + core)
    for core in range(CORES):
        card.set("START", KEY + core, core)
    assert [card.state(core) for core in range(CORES)] == ["RUNNING"] * CORES
    card.settle()
    for core, lanes in enumerate(work):
        assert card.results(lanes, core, TAG + core) == expected(lanes)
        card.release(core, KEY + core)


def test_zero_and_all_ones_mean_nothing(card, lanes):
    for value in (0, 0xFFFFFFFF):
        card.set("OWNER", value)
        card.set("RELEASE", value)
        assert card.state() == "FREE"
    card.set("OWNER", TAG)
    for value in (0, 0xFFFFFFFF):
        for name in ("KEY", "START", "RELEASE"):
            card.set(name, value)
        assert card.state() == "CLAIMED"
    assert card.compute(lanes) == expected(lanes)


def test_an_owner_that_timed_out_cannot_disturb_the_next(card, lanes, random):
    stale = random_batch(random, N, ROWS, 2)
    card.load(stale, 0, OTHER_TAG, OTHER_KEY)
    card.run(TIMEOUT)
    card.settle()
    card.load(lanes)

    card.set("OWNER", OTHER_TAG)
    card.set("KEY", OTHER_KEY)
    for key in (OTHER_KEY, TAG, 0):
        for address, data in jobs.writes(0, key, stale):
            card.write(address, data)
        card.set("START", key)
    card.set("RELEASE", OTHER_KEY)
    card.set("RELEASE", OTHER_TAG)

    assert (card.state(), card.get("OWNER")) == ("CLAIMED", TAG)
    card.finish()
    assert card.results(lanes) == expected(lanes)


def test_a_started_job_takes_no_more_inputs(card, random):
    lanes = random_power(random, N, ROWS, 5)
    card.load(lanes)
    for state in ("RUNNING", "DONE"):
        card.set("START", KEY)
        for address, data in jobs.writes(0, KEY, random_batch(random, N, 4, 2)):
            card.write(address, data)
        assert card.state() == state
        card.settle()
    assert card.results(lanes) == expected(lanes)


def test_the_tag_evicts_an_owner_at_any_cycle(card, random):
    lanes = random_batch(random, N, ROWS, 1)
    assert card.compute(lanes) == expected(lanes)
    for delay in range(card.get("CYCLES") + 5):
        card.load(lanes, 0, OTHER_TAG, OTHER_KEY)
        card.set("START", OTHER_KEY)
        card.run(delay)
        card.release(0, card.get("OWNER"))
        assert card.compute(lanes) == expected(lanes)


def test_only_waiting_times_out(card, random):
    lanes = random_power(random, N, ROWS, 400)
    card.load(lanes)
    card.run(TIMEOUT - 1000)
    card.finish()
    assert card.get("CYCLES") > TIMEOUT
    card.run(TIMEOUT - 100)
    assert card.state() == "DONE"
    card.run(100)
    assert (card.state(), card.get("OWNER")) == ("ERASING", 0)


MULTIPLY, POWER = C["KIND_MULTIPLY"], C["KIND_POWER"]
BAD_JOBS = [[kind, ROWS, 1] for kind in (0, 3, 0x101, -1)]
BAD_JOBS += [[MULTIPLY, words, 1] for words in (0, 2, ROWS + 1, 64 + ROWS, -1)]
BAD_JOBS += [[MULTIPLY, ROWS, count] for count in (0, 17, 1025, -1)]
BAD_JOBS += [[POWER, ROWS, count] for count in (0, 1025, -1)]


@pytest.mark.parametrize(
    ("lane", "block", "fields"),
    [(0, "JOB", fields) for fields in BAD_JOBS]
    + [(lane, "LAMBDA", [lam]) for lane in (0, 1) for lam in (256, -256, 514, -(2**31))],
)
def test_a_job_out_of_range_is_refused(card, lanes, lane, block, fields):
    card.load(lanes)
    at = jobs.address(0, C["ELEMENT_HEADER"], lane) + jobs.BLOCK * C["HEADER_" + block]
    card.write(at, jobs.seal([fields], KEY))
    card.finish()
    assert card.state() == "REFUSED"
    assert not any(card.read(jobs.address(0, C["ELEMENT_RESULTS"]), jobs.ELEMENT))
    card.release()
    assert card.compute(lanes) == expected(lanes)


def test_a_job_with_no_header_is_refused(card, lanes):
    card.compute(lanes)
    card.load([])
    card.finish()
    assert card.state() == "REFUSED"

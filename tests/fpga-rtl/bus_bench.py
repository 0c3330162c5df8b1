"""The card's ports under cocotbext-axi's bus models, which stall every channel at random.

Icarus runs this, so an unknown bit that reaches a port is an error too.
"""

import itertools
import logging
from random import Random

import cocotb
import jobs
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, RisingEdge
from cocotbext.axi import AxiBurstType, AxiBus, AxiLiteBus, AxiLiteMaster, AxiMaster, AxiResp
from contract import C
from jobs import BLOCK, random_batch, random_power

TAG, KEY = 0x7A67_0000, 0x5EC2_E700
bus_test = cocotb.test(timeout_time=1000, timeout_unit="us")


async def holds_until_accepted(dut, channel, *payload):
    """AXI's rule for a source, which the bus models do not check."""
    valid, ready = (getattr(dut, channel + name) for name in ("valid", "ready"))
    signals, stalled = [valid, *(getattr(dut, channel + name) for name in payload)], None
    while True:
        await RisingEdge(dut.aclk)
        offer = [int(signal.value) for signal in signals] if int(valid.value) else None
        assert stalled in (None, offer)
        stalled = None if ready.value else offer


def stalls(random):
    """Stretches of a few cycles or many, each stalled never, sometimes or nearly always."""
    while True:
        chance = random.choice((0, 0.3, 0.6, 0.9))
        for _ in range(random.choice((3, 40))):
            yield random.random() < chance


class Host:
    @classmethod
    async def start(cls, dut, seed):
        self = cls()
        self.dut, self.random = dut, Random(seed)
        self.n, self.rows = int(dut.N.value), int(dut.S.value)
        logging.getLogger(f"cocotb.{dut._name}").setLevel(logging.WARNING)
        dut.aresetn.value = dut.usr_irq_ack.value = 0
        cocotb.start_soon(Clock(dut.aclk, 4, "ns").start())
        await ClockCycles(dut.aclk, 2)

        self.memory = AxiMaster(AxiBus.from_prefix(dut, "s_axi"), dut.aclk)
        self.registers = AxiLiteMaster(AxiLiteBus.from_prefix(dut, "s_axil"), dut.aclk)
        for master in (self.memory, self.registers):
            write, read = master.write_if, master.read_if
            channels = write.aw_channel, write.w_channel, write.b_channel
            for channel in (*channels, read.ar_channel, read.r_channel):
                channel.set_pause_generator(stalls(Random(self.random.random())))

        await ClockCycles(dut.aclk, 2)
        dut.aresetn.value = 1
        cocotb.start_soon(holds_until_accepted(dut, "s_axi_b", "id", "resp"))
        cocotb.start_soon(holds_until_accepted(dut, "s_axi_r", "id", "data", "resp", "last"))
        cocotb.start_soon(holds_until_accepted(dut, "s_axil_b", "resp"))
        cocotb.start_soon(holds_until_accepted(dut, "s_axil_r", "data", "resp"))
        await self.wait_for(0, "FREE")
        return self

    async def get(self, offset):
        answer = await self.registers.read(offset, 4)
        assert answer.resp == AxiResp.OKAY
        return int.from_bytes(answer.data, "little")

    async def set(self, offset, value, size=4):
        answer = await self.registers.write(offset, value.to_bytes(4, "little")[:size])
        assert answer.resp == AxiResp.OKAY

    async def read(self, address, length, **options):
        answer = await self.memory.read(address, length, **options)
        assert answer.resp == AxiResp.OKAY
        return answer.data

    async def write(self, address, data, **options):
        assert (await self.memory.write(address, data, **options)).resp == AxiResp.OKAY

    async def wait_for(self, core, state):
        while await self.get(jobs.register(core, "STATE")) != C["STATE_" + state]:
            pass

    async def load(self, core, lanes):
        """Every element is a transaction of its own, and all are outstanding together."""
        await self.set(jobs.register(core, "OWNER"), TAG + core)
        await self.set(jobs.register(core, "KEY"), KEY + core)
        await together(self.write(*write) for write in jobs.writes(core, KEY + core, lanes))

    async def finish(self, core):
        await self.set(jobs.register(core, "START"), KEY + core)
        await self.wait_for(core, "DONE")

    async def check_results(self, core, lanes):
        async def check(address, expected):
            data = await self.read(address, BLOCK * lanes[0].system.words)
            assert jobs.from_blocks(data, self.n, TAG + core) == expected

        await together(
            check(*pair)
            for index, lane in enumerate(lanes)
            for pair in zip(jobs.result_addresses(core, index, lane), lane.expected, strict=True)
        )

    async def release(self, core):
        await self.set(jobs.register(core, "RELEASE"), KEY + core)
        await self.wait_for(core, "FREE")


async def together(coroutines):
    for task in [cocotb.start_soon(coroutine) for coroutine in coroutines]:
        await task


@bus_test
async def two_owners_share_the_buses(dut):
    host = await Host.start(dut, 1)

    async def own(core, work):
        for lanes in work:
            await host.load(core, lanes)
            await host.finish(core)
            await host.check_results(core, lanes)
            await host.release(core)

    batches = [random_batch(host.random, host.n, host.rows, count) for count in (16, 1, 5)]
    await together([own(0, batches), own(1, [random_power(host.random, host.n, host.rows, 2)])])


@bus_test
async def long_bursts_carry_a_job_and_its_results_once(dut):
    host = await Host.start(dut, 2)
    lanes = random_batch(host.random, host.n, host.rows, 1)
    image = bytearray(jobs.address(0, C["ELEMENT_OPERANDS"] + 2))
    for address, data in jobs.writes(0, KEY, lanes):
        image[address : address + len(data)] = data
    await host.load(0, [])
    await host.write(0, image)
    await host.finish(0)

    results = [jobs.to_blocks(lane.expected[0], host.rows) for lane in lanes]
    expected = b"".join(jobs.seal(blocks, TAG).ljust(jobs.ELEMENT, b"\0") for blocks in results)
    address = jobs.address(0, C["ELEMENT_RESULTS"])
    assert await host.read(address, len(expected)) == expected
    assert not any(await host.read(address, len(expected)))


@bus_test
async def odd_transfers_are_answered_and_change_nothing(dut):
    host = await Host.start(dut, 3)
    lanes = random_batch(host.random, host.n, host.rows, 1)
    await host.load(0, lanes)
    blocks = jobs.seal([[1] * host.n] * 2, KEY)
    odd = [(0, {"size": 2}), (0, {"burst": AxiBurstType.FIXED}), (0, {"burst": AxiBurstType.WRAP})]
    odd += [(offset, {}) for offset in (4, jobs.address(63, 0), jobs.address(64, 0), 1 << 63)]

    modulus = jobs.address(0, C["ELEMENT_MODULUS"])
    for offset, options in odd:
        await host.write(modulus + offset, blocks[offset % BLOCK :], **options)
    await host.write(modulus, blocks[: BLOCK - 1])
    await host.set(jobs.register(0, "RELEASE"), KEY, size=3)
    await host.finish(0)

    result = jobs.address(0, C["ELEMENT_RESULTS"])
    for offset, options in odd:
        assert not any(await host.read(result + offset, len(blocks), **options))
    await host.check_results(0, lanes)


@bus_test
async def every_register_address_answers(dut):
    host = await Host.start(dut, 4)

    async def visit(offset):
        await host.set(offset, KEY)
        assert await host.get(offset) == 0
        assert await host.get(C["REG_MAGIC"]) == C["MAGIC"]

    unused = [*range(0x20, C["CORE_BASE"], 4), *range(jobs.register(2, "STATE"), 0x10000, 4)]
    await together(visit(offset) for offset in [0xFFFC, *host.random.sample(unused, 150)])


@bus_test
async def an_interrupt_stays_until_acknowledged_and_released(dut):
    host = await Host.start(dut, 5)
    for core, acknowledge_first in itertools.product((0, 1), (True, False)):

        async def acknowledge(line=core):
            dut.usr_irq_ack.value = 1 << line
            await ClockCycles(dut.aclk, 1)
            dut.usr_irq_ack.value = 0
            await ClockCycles(dut.aclk, 10)

        await host.load(core, random_batch(host.random, host.n, host.rows, 1))
        assert dut.usr_irq_req.value == 0
        await host.finish(core)
        steps = [acknowledge(), host.release(core)]
        for step in steps if acknowledge_first else reversed(steps):
            assert dut.usr_irq_req.value == 1 << core
            await step
        assert dut.usr_irq_req.value == 0

"""An interrupt line that two cores share, as they do on a card with more than 16."""

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import FallingEdge


@cocotb.test()
async def the_line_rises_again_for_a_core_that_still_calls(dut):
    async def requests(calling, acknowledge=0, reset=0):
        dut.calling.value, dut.acknowledge.value, dut.reset.value = calling, acknowledge, reset
        seen = ""
        for _ in range(4):
            await FallingEdge(dut.clk)
            dut.acknowledge.value = 0
            seen += str(dut.request.value)
        return seen

    cocotb.start_soon(Clock(dut.clk, 4, "ns").start())
    await requests(0b00, reset=1)
    assert await requests(0b00) == "0000"
    assert await requests(0b01) == "1111"
    assert await requests(0b11, acknowledge=1) == "1111"
    assert await requests(0b10) == "1011"
    assert await requests(0b00) == "1111"
    assert await requests(0b00, acknowledge=1) == "1000"

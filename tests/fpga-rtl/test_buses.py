"""Runs the cocotb benches in Icarus."""

import pytest
from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner
from tools import BUILD, SOURCES

SLOW = pytest.mark.skipif("not config.getoption('full')", reason="needs --full")


@pytest.mark.parametrize(
    ("bench", "top", "parameters"),
    [
        ("bus_bench", "pmns_card", {"N": 3, "S": 4, "CORES": 2}),
        pytest.param("bus_bench", "pmns_card", {"N": 5, "S": 26, "CORES": 2}, marks=SLOW),
        pytest.param("bus_bench", "pmns_card", {"N": 7, "S": 5, "CORES": 2}, marks=SLOW),
        ("interrupt_bench", "pmns_interrupt", {"CORES": 2}),
    ],
)
def test_bench(bench, top, parameters):
    runner = get_runner("icarus")
    runner.build(
        sources=SOURCES,
        hdl_toplevel=top,
        parameters=parameters,
        build_dir=BUILD / bench,
        timescale=("1ns", "1ns"),
        always=True,
    )
    ran, failed = get_results(runner.test(test_module=bench, hdl_toplevel=top, seed=1))
    assert ran > 0 and failed == 0

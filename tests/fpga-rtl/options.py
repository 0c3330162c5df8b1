"""The option that adds the large cores, and what every test shares."""

from random import Random

import pytest
from sizes import PAPER

# What Verilator and Yosys get through in a minute or two.
QUICK_BITS = 1024


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="also the large cores")


def pytest_generate_tests(metafunc):
    if "size" in metafunc.fixturenames:
        sizes = [s for s in PAPER if s.bits <= QUICK_BITS or metafunc.config.getoption("full")]
        metafunc.parametrize("size", sizes, ids=lambda size: str(size.bits))


@pytest.fixture
def random(request):
    return Random(request.node.name)


def pytest_terminal_summary(terminalreporter):
    """Prints what the tests measured."""
    for report in terminalreporter.stats.get("passed", []):
        for name, value in report.user_properties:
            terminalreporter.write_line(f"{name}: {value}")

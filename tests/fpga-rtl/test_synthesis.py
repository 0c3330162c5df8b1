"""What Yosys makes of the design."""

from synthesis import cells, resources


def test_the_whole_card_has_only_the_papers_dsps(size, record_property):
    """They are inferred, so one spent on lambda or on an address would show."""
    found = cells("pmns_card", False, "coarse", N=size.n, S=size.rows, CORES=1)
    assert (found["DSP48E2"], found["$mul"]) == (size.dsps, 0)
    record_property(f"{size.bits} bits", f"{found['DSP48E2']} DSP48E2")


def test_the_bitstreams_sources_map_to_the_device():
    """resources() refuses a cell that it does not know, such as a latch."""
    counts = resources(cells("pmns_card", True, N=3, S=6, CORES=2))
    assert counts["DSP"] == 2 * 18 and counts["Block RAM"] > 0

"""Counts what Yosys makes of the design for UltraScale+. As a program, it prints a table."""

import re
from collections import Counter

from contract import ROOT
from sizes import PAPER
from tools import SOURCES, run

DSP_PRIMITIVE = ROOT / "fpga-offload/vivado/pmns_dsp.sv"

# How much of each resource a cell takes. Block RAM is counted in tiles of 36 Kib.
LUTS = {f"LUT{inputs}": 1 for inputs in range(1, 7)} | {"INV": 1, "SRL16E": 1, "SRLC32E": 1}
LUTS |= {"RAM32M": 4, "RAM64M": 4, "RAM32M16": 8, "RAM64M8": 8}
RESOURCES: dict[str, dict[str, float]] = {
    "DSP": {"DSP48E2": 1},
    "LUT": dict(LUTS),
    "Flip-flop": {"FDRE": 1, "FDSE": 1},
    "Block RAM": {"RAMB18E2": 0.5, "RAMB36E2": 1},
}
FREE = {"CARRY4", "CARRY8", "MUXF7", "MUXF8", "MUXF9"}


def cells(top: str, primitive: bool, until: str = "", **parameters: int) -> Counter[str]:
    """With `primitive`, the DSPs are instantiated as in a bitstream, and not inferred."""
    sources = [DSP_PRIMITIVE if primitive and s.name == DSP_PRIMITIVE.name else s for s in SOURCES]
    files = " ".join(f'"{source}"' for source in sources)
    settings = " ".join(f"-set {name} {value}" for name, value in parameters.items())
    script = f"read_verilog -sv {files}; chparam {settings} {top}; "
    script += f"synth_xilinx -family xcup -noiopad -noclkbuf -nowidelut -top {top} -run :{until}; "
    totals = run("yosys", "-p", script + "stat").rpartition("Number of cells:")[2]
    return Counter({name: int(n) for name, n in re.findall(r"^ +(\S+) +(\d+)$", totals, re.M)})


def resources(found: Counter[str]) -> dict[str, float]:
    uncounted = set(found) - FREE.union(*RESOURCES.values())
    assert not uncounted, f"no cost is known for {uncounted}"
    return {
        name: sum(found[cell] * cost for cell, cost in costs.items())
        for name, costs in RESOURCES.items()
    }


def main() -> None:
    print("| N, S | " + " | ".join(RESOURCES) + " |\n| --- |" + " --: |" * len(RESOURCES))
    for n, rows in [(size.n, size.rows) for size in PAPER] + [(5, 26)]:
        counts = resources(cells("pmns_core", True, N=n, S=rows))
        print(
            f"| {n}, {rows} | " + " | ".join(f"{x:g}" for x in counts.values()) + " |", flush=True
        )


if __name__ == "__main__":
    main()

"""The numbers of fpga-offload/registers.h. As a program, it prints them as the RTL's package."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = ROOT / "fpga-offload/rtl/pmns_registers.sv"

HEADER = (ROOT / "fpga-offload/registers.h").read_text()
LITERALS: dict[str, str] = dict(
    re.findall(r"^#define PMNS_FPGA_(\w+) +(0x[0-9A-F]+|\d+)(?: +/\*.*)?$", HEADER, re.MULTILINE)
)
C = {name: int(literal, 0) for name, literal in LITERALS.items()}


def package() -> str:
    lines = "".join(f"  localparam int {name} = {number};\n" for name, number in LITERALS.items())
    return (
        "// Generated from fpga-offload/registers.h by `scripts/fpga-check registers`.\n"
        "package pmns_registers;\n" + lines.replace("0x", "'h") + "endpackage\n"
    )


if __name__ == "__main__":
    print(package(), end="")

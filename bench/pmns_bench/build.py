"""The build folder's programs, and the machine that they run on."""

import json
import os
import platform
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from .results import Machine, Results

SOURCE = Path(__file__).resolve().parents[2]

# IFMA is the only part of AVX-512 that libcrypto uses for these operations.
HOLD_TO_AVX2 = {"PMNS_ISA": "avx2", "OPENSSL_ia32cap": ":~0x200000"}


def environment(settings: Mapping[str, str]) -> dict[str, str]:
    """Ours with these settings alone: the caller's own could load pmns into the baseline."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("PMNS_", "OPENSSL_"))}
    return {**kept, "OPENSSL_CONF": os.devnull, **settings}


def output_of(*command: str | Path) -> str:
    return subprocess.check_output(command, env=environment({}), text=True).strip()


def commit() -> str:
    try:
        describe = ["git", "-C", str(SOURCE), "describe", "--always"]
        return subprocess.check_output(describe, stderr=subprocess.DEVNULL, text=True).strip()
    except (OSError, subprocess.CalledProcessError):
        return "unknown"


def _cpu() -> str:
    lines = Path("/proc/cpuinfo").read_text().split("\n\n")[0].splitlines()
    facts = {key.strip(): value.strip() for key, _, value in (x.partition(":") for x in lines)}
    virtual = ", virtual" if "hypervisor" in facts["flags"].split() else ""
    return f"{facts['model name']} (family {facts['cpu family']}, model {facts['model']}{virtual})"


@dataclass(frozen=True)
class Build:
    folder: Path

    @property
    def module(self) -> Path:
        return self.folder / "provider/pmns.so"

    def program(self, name: str) -> Path:
        return self.folder / "bench" / name

    def worker(self, name: str) -> Path:
        return self.program("workers") / name

    def peer_worker(self, name: str) -> Path:
        """Where scripts/bench leaves it, if the peer could be installed."""
        return self.folder / "peers" / name

    def kept_file(self, name: str) -> Path:
        """A place for an input that is slow to make."""
        (self.folder / "bench-inputs").mkdir(exist_ok=True)
        return self.folder / "bench-inputs" / name

    def empty_results(self) -> Results:
        listing = json.loads(output_of(self.worker("ring-product")))
        machine = Machine(
            cpu=_cpu(),
            cpu_class=listing["cpu_class"],
            cores=len(os.sched_getaffinity(0)),
            system=platform.freedesktop_os_release()["PRETTY_NAME"],
            compiler=listing["compiler"],
        )
        return Results(machine, listing["public_moduli_only"])

"""Builds what the tests run, in the build folder."""

import ctypes
import functools
import os
import subprocess
from pathlib import Path

from contract import ROOT

HERE = Path(__file__).resolve().parent
RTL = ROOT / "fpga-offload/rtl"
SOURCES = [RTL / name for name in (RTL / "sources.f").read_text().split()]
BUILD = Path(os.environ.get("PMNS_BUILD_DIR", ROOT / "build")).resolve() / "fpga-rtl"


def run(*command: str | Path) -> str:
    BUILD.mkdir(parents=True, exist_ok=True)
    done = subprocess.run(command, cwd=BUILD, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr[-4000:]
    return done.stdout


@functools.cache
def kernel_library() -> ctypes.CDLL:
    """Only what the product needs is linked; the rest of those files is dropped."""
    library = BUILD / f"kernel-{os.getpid()}.so"
    sources = [ROOT / "kernels" / name for name in ("fios/fios.c", "polynomial/product.c")]
    flags = ["-O2", "-fPIC", "-shared", "-fno-strict-aliasing", "-D_GNU_SOURCE", f"-I{ROOT}"]
    trimming = ["-fvisibility=hidden", "-ffunction-sections", "-Wl,--gc-sections,--no-undefined"]
    run(
        os.environ.get("CC", "cc"),
        "-std=gnu23",
        *flags,
        *trimming,
        "-o",
        library,
        HERE / "kernel.c",
        *sources,
    )
    loaded = ctypes.CDLL(str(library))
    library.unlink()
    loaded.multiply.restype = ctypes.c_bool
    return loaded


@functools.cache
def bench_library(n: int, rows: int, cores: int, timeout: int) -> ctypes.CDLL:
    folder = BUILD / f"card-{n}-{rows}-{cores}"
    run(
        *("verilator", "--cc", "--exe", "--build", "-j", "0", "--savable", "-O3", "--Mdir", folder),
        *("--top-module", "pmns_card", f"-GN={n}", f"-GS={rows}", f"-GCORES={cores}"),
        *(
            f"-GTIMEOUT_CYCLES={timeout}",
            "-CFLAGS",
            f"-std=gnu++23 -fPIC -I{ROOT}",
            "-MAKEFLAGS",
            "OPT_FAST=-O1",
        ),
        *("-LDFLAGS", "-shared -Wl,-Bsymbolic", "-o", "bench.so"),
        *(*SOURCES, HERE / "pmns_probe.sv", HERE / "bench.cpp"),
    )
    return ctypes.CDLL(str(folder / "bench.so"))

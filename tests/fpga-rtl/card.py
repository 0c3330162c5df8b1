"""The Verilated card, and the host's side of a job on it."""

import ctypes
import tempfile
from ctypes import c_bool, c_size_t, c_uint32, c_uint64
from pathlib import Path

import jobs
from amns import Polynomial
from contract import C
from jobs import Lane
from tools import bench_library

TIMEOUT = 150_000  # long enough to read a core's whole memory twice
TAG, KEY = 0x7A67_0001, 0x5EC2_E701


class Card:
    def __init__(self, n: int, rows: int, cores: int = 1, seed: int = 1) -> None:
        self.n, self.rows, self.cores = n, rows, cores
        self.bench = bench_library(n, rows, cores, TIMEOUT)
        self.bench.power_up(seed)
        self.settle()

    def call(self, name: str, *arguments: object) -> None:
        function = getattr(self.bench, name)
        function.restype = c_bool
        assert function(*arguments), f"{name} did not finish"

    def run(self, cycles: int) -> None:
        self.bench.run(c_uint64(cycles))

    def settle(self) -> None:
        self.call("run_until_quiet", c_uint64(10_000_000))

    def read_register(self, offset: int) -> int:
        value = c_uint32()
        self.call("read_register", offset, ctypes.byref(value))
        return value.value

    def get(self, name: str, core: int = 0) -> int:
        return self.read_register(jobs.register(core, name))

    def set(self, name: str, value: int, core: int = 0) -> None:
        self.call("write_register", jobs.register(core, name), c_uint32(value))

    def state(self, core: int = 0) -> str:
        value = self.get("STATE", core)
        return next(name[6:] for name in C if name.startswith("STATE_") and C[name] == value)

    def read(self, address: int, size: int) -> bytes:
        data = ctypes.create_string_buffer(size)
        self.call("read_memory", c_uint64(address), data, c_size_t(size))
        return data.raw

    def write(self, address: int, data: bytes) -> None:
        self.call("write_memory", c_uint64(address), data, c_size_t(len(data)))

    def load(self, lanes: list[Lane], core: int = 0, tag: int = TAG, key: int = KEY) -> None:
        self.set("OWNER", tag, core)
        assert self.get("OWNER", core) == tag
        self.set("KEY", key, core)
        for address, data in jobs.writes(core, key, lanes):
            self.write(address, data)

    def finish(self, core: int = 0, key: int = KEY) -> None:
        self.bench.clear_probe()
        self.set("START", key, core)
        self.settle()

    def results(self, lanes: list[Lane], core: int = 0, tag: int = TAG) -> list[list[Polynomial]]:
        size = jobs.BLOCK * lanes[0].system.words
        return [
            [
                jobs.from_blocks(self.read(address, size), self.n, tag)
                for address in jobs.result_addresses(core, index, lane)
            ]
            for index, lane in enumerate(lanes)
        ]

    def release(self, core: int = 0, key: int = KEY) -> None:
        self.set("RELEASE", key, core)
        self.settle()
        assert self.state(core) == "FREE"

    def compute(self, lanes: list[Lane]) -> list[list[Polynomial]]:
        self.load(lanes)
        self.finish()
        assert self.state() == "DONE"
        results = self.results(lanes)
        self.release()
        return results

    def probe(self) -> tuple[int, int]:
        """The last job's number of products, and the cycles that the longest spent in the array."""
        products, longest = c_uint64(), c_uint64()
        self.bench.read_probe(ctypes.byref(products), ctypes.byref(longest))
        return products.value, longest.value

    def snapshot(self) -> bytes:
        with tempfile.NamedTemporaryFile() as file:
            self.bench.save_state(file.name.encode())
            return Path(file.name).read_bytes()

"""Handshakes per second of nginx's CPU time, without pmns and with it at its default settings."""

import argparse
import ssl
import statistics
import sys
import time
from collections import Counter
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from pmns_bench.build import HOLD_TO_AVX2, Build
from pmns_bench.markdown import figure, table

from .client import libssl_offers
from .daemons import Nginx
from .scenario import Scenario
from .server import cpu_seconds
from .site import new_site

NO_LOSS = 0.97
TARGETS = {
    Scenario("RSA-4096"): 2.7,
    Scenario("RSA-2048"): 1.5,
    Scenario("P-384", "secp384r1"): 4.0,
} | dict.fromkeys(
    [
        Scenario("P-256"),
        Scenario("P-256", "prime256v1"),
        Scenario("Ed25519"),
        Scenario("Ed25519", "prime256v1"),
        Scenario("RSA-2048", "ffdhe2048"),
        Scenario("P-256", "prime256v1", "1.2"),
        Scenario("RSA-2048", "DHE", "1.2"),
        Scenario("RSA-2048", "RSA", "1.2"),
        Scenario("RSA-2048", client_certificate="RSA-2048"),
        Scenario("Ed25519", client_certificate="RSA-2048"),
        Scenario("P-256", client_certificate="P-256"),
        Scenario("RSA-2048", resumed=True),
        Scenario("RSA-2048", "prime256v1", resumed=True),
        Scenario("RSA-2048", version="1.2", resumed=True),
        Scenario("RSA-2048", by_variable=True),
        Scenario("P-256", by_variable=True),
    ],
    NO_LOSS,
)

WARM_UP = 120  # handshakes: an RSA key's set-up takes about half as many
BATCH = 32  # libcrypto renews an RSA key's blinding once in so many uses


@dataclass
class Contender:
    nginx: Nginx
    costs: list[float] = field(default_factory=list)  # CPU seconds for a handshake, by batch
    latencies: list[float] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._client = self.nginx.client()
        (self._worker,) = self.nginx.workers()
        for _ in range(WARM_UP):
            self._client.fetch()

    def run_batch(self) -> None:
        used = cpu_seconds(self._worker)
        for _ in range(BATCH):
            start = time.perf_counter()
            self._client.fetch()
            self.latencies.append(time.perf_counter() - start)
        self.costs.append((cpu_seconds(self._worker) - used) / BATCH)

    def cells(self) -> tuple[str, str]:
        slow = statistics.quantiles(self.latencies, n=100, method="inclusive")[-1]
        return figure(1 / statistics.median(self.costs)), f"{1e3 * slow:.2f}"


def kernels_in(report: Counter[str]) -> str:
    names = {work.split()[-1] for work, count in report.items() if count > WARM_UP}
    return ", ".join(sorted(names)) or "none"


def measure(
    build: Build, scenario: Scenario, variables: Mapping[str, str], seconds: float
) -> list[str]:
    """The two servers take turns, so each pair of batches meets the same machine."""
    with new_site(build, variables) as plain, new_site(build, variables) as site:
        site.add_pmns()
        with ExitStack() as running:
            stock, pmns = (
                Contender(running.enter_context(Nginx(place, scenario))) for place in (plain, site)
            )
            deadline = time.monotonic() + seconds
            while time.monotonic() < deadline or len(stock.costs) < 4:
                stock.run_batch()
                pmns.run_batch()
        kernels = kernels_in(site.report())
    ratio = statistics.median(a / b for a, b in zip(stock.costs, pmns.costs, strict=True))
    (stock_rate, stock_slow), (rate, slow) = stock.cells(), pmns.cells()
    target = f"{TARGETS[scenario]}{'' if ratio >= TARGETS[scenario] else ', missed'}"
    return [str(scenario), kernels, stock_rate, rate, f"{ratio:.2f}", target, stock_slow, slow]


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench-servers handshakes", description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--seconds", type=float, default=1.5, help="for each row (1.5)")
    parser.add_argument("--native", action="store_true", help="leave out the rows held to AVX2")
    parser.add_argument("only", nargs="*", help="keep the rows whose name has one of these texts")
    options = parser.parse_args()
    scenarios = [s for s in TARGETS if any(text in str(s) for text in options.only or [""])]
    if not scenarios:
        parser.error("no row has such a name")

    machines: dict[str, Mapping[str, str]] = {"As the CPU is": {}}
    if "avx512f" in Path("/proc/cpuinfo").read_text() and not options.native:
        machines["Both held to AVX2"] = HOLD_TO_AVX2
    print(f"Handshakes per second of one nginx worker's CPU time, on {ssl.OPENSSL_VERSION}.")
    print("The latency is a whole connection's, one at a time, and includes a stock client's work.")
    for title, variables in machines.items():
        rows = []
        for scenario in filter(libssl_offers, scenarios):
            print(f"{title}: {scenario}", file=sys.stderr)
            rows.append(measure(Build(options.build), scenario, variables, options.seconds))
        header = [title, "Served by", "Stock", "pmns", "Ratio", "Target"]
        print(f"\n{table([*header, 'Stock p99, ms', 'pmns p99, ms'], rows, text_columns=2)}")


if __name__ == "__main__":
    main()

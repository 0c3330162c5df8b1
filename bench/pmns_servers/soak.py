"""Many handshakes with pmns at its default settings, through reloads and killed workers."""

import argparse
import os
import signal
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from pmns_bench.build import Build
from pmns_bench.markdown import table

from .client import Client
from .daemons import Nginx
from .scenario import Scenario
from .server import status_of
from .site import new_site

CLIENTS = 3
ROUNDS = 10

# Every hook takes part, and each handshake imports two keys.
SCENARIO = Scenario("RSA-2048", "prime256v1", client_certificate="P-256", by_variable=True)

# A leak of one smallest allocation for each handshake passes this within 10,000 of them.
FLAT_KIB = 256
WARM_UP = 200


def private_kib(pid: int) -> int:
    return int(status_of(pid)["RssAnon"].split()[0])


@dataclass
class Traffic:
    """Clients that keep connecting, and when each of their failures began and ended."""

    answered: int = 0
    failures: list[tuple[float, float, OSError]] = field(default_factory=list)
    stopping: bool = False
    _progress: threading.Condition = field(default_factory=threading.Condition)

    def run(self, client: Client) -> None:
        while not self.stopping:
            start = time.monotonic()
            try:
                client.fetch()
            except OSError as error:
                self.failures.append((start, time.monotonic(), error))
                continue
            with self._progress:
                self.answered += 1
                self._progress.notify()

    def let_pass(self, count: int) -> None:
        goal = self.answered + count
        with self._progress:
            while self.answered < goal:
                if not self._progress.wait(60):
                    raise RuntimeError(f"nothing is answered any more: {self.failures[-1:]}")


@dataclass
class Outcome:
    answered: int = 0
    killed_connections: int = 0
    other_failures: list[OSError] = field(default_factory=list)
    crashes: int = 0
    master_kib: list[int] = field(default_factory=list)  # after each round
    worker_kib: list[int] = field(default_factory=list)  # of the last worker, as it ages
    report: Counter[str] = field(default_factory=Counter)

    def is_flat(self) -> bool:
        """The master's heap settles during its first reloads."""
        return all(
            max(sizes[2:]) - sizes[2] <= FLAT_KIB for sizes in (self.master_kib, self.worker_kib)
        )

    def is_sound(self) -> bool:
        return not self.other_failures and self.crashes == 0 and self.is_flat()


def _kill_worker(nginx: Nginx) -> tuple[float, float]:
    (worker,) = nginx.workers()
    start = time.monotonic()
    os.kill(worker, signal.SIGKILL)
    nginx.wait_for("replace its worker", lambda: worker not in nginx.workers() and nginx.is_ready())
    return start, time.monotonic()


def soak(build: Build, count: int) -> Outcome:
    """Half of the handshakes meet reloads and kills.  One worker alone serves the rest."""
    outcome, traffic, kills = Outcome(), Traffic(), []
    share = -(-count // (4 * ROUNDS))
    with new_site(build) as site:
        site.add_pmns()
        with Nginx(site, SCENARIO) as nginx, ThreadPoolExecutor(CLIENTS) as pool:
            clients = pool.map(traffic.run, [nginx.client() for _ in range(CLIENTS)])
            try:
                for _ in range(ROUNDS):
                    traffic.let_pass(share)
                    nginx.reload()
                    traffic.let_pass(share)
                    kills.append(_kill_worker(nginx))
                    outcome.master_kib.append(private_kib(nginx.master))
                traffic.let_pass(WARM_UP)
                (worker,) = nginx.workers()
                for _ in range(ROUNDS):
                    traffic.let_pass(2 * share)
                    outcome.worker_kib.append(private_kib(worker))
            finally:
                traffic.stopping = True
            list(clients)
        outcome.report = site.report()
        outcome.crashes = nginx.log.read_text().count("exited on signal") - len(kills)

    outcome.answered = traffic.answered
    for start, end, error in traffic.failures:
        if any(start <= replaced and killed <= end for killed, replaced in kills):
            outcome.killed_connections += 1
        else:
            outcome.other_failures.append(error)
    return outcome


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench-servers soak", description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("count", type=int, nargs="?", default=100_000, help="handshakes (100000)")
    options = parser.parse_args()
    outcome = soak(Build(options.build), options.count)
    rows = {
        "Handshakes answered": outcome.answered,
        "Reloads, and as many workers killed": ROUNDS,
        "Connections lost with a killed worker": outcome.killed_connections,
        "Other failures": len(outcome.other_failures),
        "Workers that crashed": outcome.crashes,
        "The master's KiB, after each round": " ".join(map(str, outcome.master_kib)),
        "The last worker's KiB, as it ages": " ".join(map(str, outcome.worker_kib)),
        **{f"`{work}`, by workers not killed": count for work, count in outcome.report.items()},
    }
    print(table([f"nginx: {SCENARIO}", "Count"], ([k, str(v)] for k, v in rows.items())))
    if not outcome.is_sound():
        sys.exit(f"The soak failed. {outcome.other_failures[:5] or ''}")


if __name__ == "__main__":
    main()

"""What the servers share: a reserved port, a master process with workers, and signals."""

import ctypes
import os
import shutil
import signal
import socket
import subprocess
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Self

from .client import LOOPBACK, PATIENCE_SECONDS, Client
from .identities import identity
from .scenario import Scenario
from .site import Site

IS_ROOT = os.geteuid() == 0


def status_of(pid: int) -> dict[str, str]:
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return {key: value.strip() for key, _, value in (line.partition(":") for line in lines)}


def parent_of(pid: int) -> int | None:
    """None once the process has exited."""
    try:
        state, parent, *_ = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()
    except (OSError, ValueError):
        return None
    return None if state == b"Z" else int(parent)


def children_of(parent: int) -> set[int]:
    everyone = map(int, filter(str.isdigit, os.listdir("/proc")))
    return {pid for pid in everyone if parent_of(pid) == parent}


def cpu_seconds(pid: int) -> float:
    """User and system time together, to the nanosecond."""
    clock = ctypes.c_int()
    if ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock)) != 0:
        raise ProcessLookupError(pid)
    return time.clock_gettime(clock.value)


class Server(ABC):
    """Runs inside a `with`.  Its site's report is complete once it has stopped."""

    stop_signal: signal.Signals
    reload_signal: signal.Signals

    def __init__(self, site: Site, scenario: Scenario, workers: int = 1) -> None:
        self.site = site
        self.scenario = scenario
        self.worker_count = workers
        self.log = site.folder / "log"
        self.bundle = self._copy(identity(site.build, scenario.certificate).bundle)
        self.client_authority = scenario.client_certificate and self._copy(
            identity(site.build, scenario.client_certificate).authority
        )
        self.dh_group = site.folder / "ffdhe2048.pem"
        if scenario.exchange == "DHE":
            group = ("-algorithm", "DH", "-pkeyopt", "group:ffdhe2048")
            site.run("openssl", "genpkey", "-genparam", *group, "-out", self.dh_group)

    def _copy(self, file: Path) -> Path:
        return Path(shutil.copyfile(file, self.site.folder / file.name))

    @abstractmethod
    def command(self) -> list[str | Path]:
        """Writes the server's configuration, and says how to run it."""

    def find_master(self) -> int:
        """It leads a process group, which all of the server's processes stay in."""
        return self.process.pid

    def __enter__(self) -> Self:
        # A socket that is bound but not listening keeps others off the port, and lets ours bind.
        self._reservation = socket.socket()
        self._reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._reservation.bind((LOOPBACK, 0))
        self.port: int = self._reservation.getsockname()[1]
        self.address = f"{LOOPBACK}:{self.port}"
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command(),
                env=self.site.environment(),
                cwd=self.site.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self._group = self.process.pid
        try:
            self.master = self._group = self.find_master()
            self.wait_for("start", self.is_ready)
        except BaseException:
            self._end()
            raise
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        try:
            if error_type is None:
                self.stop()
        finally:
            self._end()

    def _end(self) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self._group, signal.SIGKILL)
        self.process.wait()
        self._reservation.close()

    def wait_for(self, event: str, condition: Callable[[], bool]) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            if time.monotonic() > deadline or (self.process.poll() and not condition()):
                raise RuntimeError(
                    f"{type(self).__name__} did not {event}:\n{self.log.read_text()}"
                )
            time.sleep(0.02)

    def is_listening(self) -> bool:
        """Asks the kernel, since a trial connection would count as a client."""
        sockets = Path("/proc/net/tcp").read_text()
        return f"0100007F:{self.port:04X} 00000000:0000 0A" in sockets

    def is_ready(self) -> bool:
        return self.is_listening() and len(self.workers()) >= self.worker_count

    def workers(self) -> set[int]:
        return children_of(self.master)

    def reload(self) -> None:
        old = self.workers()
        os.kill(self.master, self.reload_signal)
        self.wait_for("reload", lambda: not old & self.workers() and self.is_ready())

    def stop(self) -> None:
        os.kill(self.master, self.stop_signal)
        self.wait_for("stop", lambda: parent_of(self.master) is None)

    def client(self) -> Client:
        return Client(self.site.build, self.scenario, self.port)

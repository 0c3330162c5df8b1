"""A worker, as bench/workers/worker.h describes, for programs that are not ours.

Its arguments: `commands` or `python`, a file with a key and its certificate, and perhaps the curve
of the key exchange.
"""

import contextlib
import json
import os
import resource
import ssl
import subprocess
import sys
import time
from collections.abc import Callable

BATCHES = 3

# Enough for gradual set-up to finish.
WARM_UP_HANDSHAKES = 200

Operation = Callable[[], object]


def _processor_time() -> float:
    """In nanoseconds, with that of the commands that have ended."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time_ns() + (children.ru_utime + children.ru_stime) * 1e9


def _commands(identity: str) -> dict[str, Operation]:
    def openssl(*words: str) -> Operation:
        return lambda: subprocess.run(["openssl", *words], stdout=subprocess.DEVNULL, check=True)

    return {
        "command-sign": openssl("dgst", "-sha256", "-sign", identity, os.devnull),
        "command-verify": openssl("verify", "-check_ss_sig", "-CAfile", identity, identity),
    }


def _handshakes(identity: str, curve: str = "prime256v1") -> dict[str, Operation]:
    """Debian 12's Python cannot ask for X25519."""
    server = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    server.load_cert_chain(identity)
    client = ssl.create_default_context(cafile=identity)
    for context in (server, client):
        context.set_ecdh_curve(curve)

    def handshake() -> None:
        up, down = ssl.MemoryBIO(), ssl.MemoryBIO()
        waiting = [
            client.wrap_bio(down, up, server_hostname="localhost"),
            server.wrap_bio(up, down, server_side=True),
        ]
        while waiting:
            for end in list(waiting):
                with contextlib.suppress(ssl.SSLWantReadError):
                    end.do_handshake()
                    waiting.remove(end)

    for _ in range(WARM_UP_HANDSHAKES):
        handshake()
    return {"python-handshake": handshake}


def _batch(operation: Operation, nanoseconds: float) -> float:
    start, runs = _processor_time(), 0
    while (spent := _processor_time() - start) < nanoseconds or runs == 0:
        operation()
        runs += 1
    return spent / runs


def main(way: str, identity: str, *curve: str) -> None:
    operations = _commands(identity) if way == "commands" else _handshakes(identity, *curve)
    greeting = {"library": ssl.OPENSSL_VERSION, "no_counters": "", "uses_threads": False}
    print(json.dumps({**greeting, "operations": list(operations)}), flush=True)
    for name, nanoseconds in map(str.split, sys.stdin):
        best = min(_batch(operations[name], float(nanoseconds)) for _ in range(BATCHES))
        print(json.dumps({"nanoseconds": best, "cycles": 0, "instructions": 0}), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])

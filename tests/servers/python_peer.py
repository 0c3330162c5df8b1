"""Python's `ssl` in a process of its own, so that pmns can be loaded there and report.

Usage: python_peer.py server|client BUILD PORT SCENARIO_AS_JSON
"""

import json
import signal
import socket
import ssl
import sys
import threading
from pathlib import Path

from pmns_bench.build import Build
from pmns_servers.client import LOOPBACK, Client, new_context
from pmns_servers.identities import identity
from pmns_servers.scenario import Scenario


def answer(context: ssl.SSLContext, plain: socket.socket) -> None:
    with context.wrap_socket(plain, server_side=True) as secure:
        secure.recv(4096)
        secure.sendall(b"HTTP/1.0 204 No Content\r\n\r\n")


def serve(build: Build, scenario: Scenario, port: int) -> None:
    context = new_context(ssl.PROTOCOL_TLS_SERVER, scenario)
    context.load_cert_chain(identity(build, scenario.certificate).bundle)
    if scenario.exchange == "DHE":
        context.load_dh_params("ffdhe2048.pem")
    if scenario.client_certificate:
        context.verify_mode = ssl.CERT_REQUIRED
        context.load_verify_locations(identity(build, scenario.client_certificate).authority)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with socket.create_server((LOOPBACK, port)) as listener:
        while True:
            threading.Thread(target=answer, args=(context, listener.accept()[0])).start()


def main(role: str, folder: str, port: str, fields: str) -> None:
    build, scenario = Build(Path(folder)), Scenario(**json.loads(fields))
    if role == "server":
        serve(build, scenario, int(port))
    else:
        Client(build, scenario, int(port)).fetch()


if __name__ == "__main__":
    main(*sys.argv[1:])

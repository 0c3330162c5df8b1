"""Python's `ssl` as a client.  It checks the server's certificate, and so its signature."""

import ctypes
import socket
import ssl
import tempfile

from pmns_bench.build import Build

from .identities import identity
from .scenario import Scenario

LOOPBACK = "127.0.0.1"
PATIENCE_SECONDS = 60

_VERSIONS = {"1.2": ssl.TLSVersion.TLSv1_2, "1.3": ssl.TLSVersion.TLSv1_3}


def libssl_offers(scenario: Scenario) -> bool:
    """Some builds leave out the suites of DHE or of RSA key exchange."""
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).set_ciphers(scenario.ciphers)
    except ssl.SSLError:
        return False
    return True


def _configure_group(group: str) -> None:
    """Python can name only the classic curves, but each new context obeys the configuration."""
    with tempfile.NamedTemporaryFile("w") as file:
        file.write(f"openssl_conf=a\n[a]\nssl_conf=b\n[b]\nsystem_default=c\n[c]\nGroups={group}\n")
        file.flush()
        libcrypto = ctypes.CDLL(f"libcrypto.so.{ssl.OPENSSL_VERSION_INFO[0]}")
        if libcrypto.CONF_modules_load_file(file.name.encode(), None, ctypes.c_ulong(0)) <= 0:
            raise RuntimeError(f"cannot choose the group {group}")


def new_context(role: ssl._SSLMethod, scenario: Scenario) -> ssl.SSLContext:
    _configure_group(scenario.group)
    context = ssl.SSLContext(role)
    context.minimum_version = context.maximum_version = _VERSIONS[scenario.version]
    context.set_ciphers(scenario.ciphers)
    return context


class Client:
    def __init__(self, build: Build, scenario: Scenario, port: int) -> None:
        self._context = new_context(ssl.PROTOCOL_TLS_CLIENT, scenario)
        self._context.load_verify_locations(identity(build, scenario.certificate).authority)
        if scenario.client_certificate:
            self._context.load_cert_chain(identity(build, scenario.client_certificate).bundle)
        self._port = port
        self._resumes = scenario.resumed
        self._session: ssl.SSLSession | None = None

    def fetch(self) -> None:
        """One connection, with one request.  Raises OSError unless it is answered."""
        with socket.create_connection((LOOPBACK, self._port), PATIENCE_SECONDS) as plain:
            plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            with self._context.wrap_socket(
                plain, server_hostname=LOOPBACK, session=self._session
            ) as secure:
                secure.sendall(b"GET / HTTP/1.0\r\n\r\n")
                answer = b"".join(iter(lambda: secure.recv(4096), b""))
                if not answer.startswith((b"HTTP/1.0 20", b"HTTP/1.1 20")):
                    raise ConnectionError(f"the server answered {answer[:40]!r}")
                if self._session is not None and not secure.session_reused:
                    raise ConnectionError("the server did not resume the session")
                if self._resumes:
                    self._session = secure.session

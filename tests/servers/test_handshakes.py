"""Each kind of handshake, with pmns at one end and stock OpenSSL at the other."""

import json
import signal
import sys
from dataclasses import asdict, dataclass
from pathlib import Path

import pytest

from pmns_servers.client import libssl_offers
from pmns_servers.daemons import Apache, Haproxy, Nginx
from pmns_servers.identities import identity
from pmns_servers.scenario import Scenario
from pmns_servers.server import Server
from pmns_servers.site import new_site


@dataclass
class Case:
    """`server` and `client` list the work that one handshake gives the kernel at that end."""

    scenario: Scenario
    kernel: str
    server: dict
    client: dict


RSA = {"rsa-private 2048": 1}
DH = {"dh 2048": 2}


def ecdhe(curve):
    return {f"ec-keygen {curve}": 1, f"ecdh {curve}": 1}


def mutual_ecdsa(kind, curve, version):
    each_end = {f"ecdsa-sign {curve}": 1, f"ecdsa-verify {curve}": 2} | ecdhe(curve)
    return Case(Scenario(kind, curve, version, kind), "quad", each_end, each_end)


CASES = [
    Case(Scenario("RSA-4096"), "spectral", {"rsa-private 4096": 1}, {}),
    Case(Scenario("RSA-2048", "ffdhe2048"), "spectral", RSA | DH, DH),
    Case(Scenario("RSA-2048", "DHE", "1.2"), "spectral", RSA | DH, DH),
    Case(Scenario("RSA-2048", "RSA", "1.2", "RSA-2048"), "spectral", RSA, RSA),
    Case(Scenario("RSA-PSS-2048", client_certificate="RSA-PSS-2048"), "spectral", RSA, RSA),
    Case(Scenario("RSA-PSS-2048", version="1.2"), "spectral", RSA, {}),
    Case(Scenario("RSA-2048", "secp384r1", "1.2"), "quad", ecdhe("secp384r1"), ecdhe("secp384r1")),
    Case(Scenario("Ed25519", "secp521r1"), "quad", ecdhe("secp521r1"), ecdhe("secp521r1")),
    mutual_ecdsa("P-256", "prime256v1", "1.2"),
    mutual_ecdsa("P-384", "secp384r1", "1.3"),
]


def cases(keep):
    return pytest.mark.parametrize("case", filter(keep, CASES), ids=lambda c: str(c.scenario))


def python_peer(role, server):
    script = Path(__file__).with_name("python_peer.py")
    fields = json.dumps(asdict(server.scenario))
    return [sys.executable, script, role, server.site.build.folder, str(server.port), fields]


class PythonServer(Server):
    stop_signal = signal.SIGTERM

    def command(self):
        return python_peer("server", self)

    def is_ready(self):
        return self.is_listening()


def python_client(server):
    return python_peer("client", server)


def curl(server):
    scenario, build = server.scenario, server.site.build
    own = scenario.client_certificate
    return [
        *("curl", "--disable", "--silent", "--show-error", "--fail", "--noproxy", "*"),
        *("--cacert", identity(build, scenario.certificate).authority),
        *("--curves", scenario.group, "--ciphers", scenario.ciphers),
        *(("--cert", identity(build, own).bundle) if own else ()),
        f"https://{server.address}/",
    ]


def assert_kernel_did(report, kernel, expected, handshakes):
    """A peer may also check its own chain, or make a key share that it does not use."""
    for work, count in expected.items():
        done, due = report[f"{work} {kernel}"], count * handshakes
        assert done >= due if work.startswith(("ecdsa-verify", "ec-keygen")) else done == due, (
            report
        )
        assert f"{work} libcrypto" not in report


def prepare(site, case):
    if not libssl_offers(case.scenario):
        pytest.skip(f"this libssl has no suite for {case.scenario.ciphers}")
    site.add_pmns(kernel=case.kernel, setup="eager", flush="operation")


@cases(lambda case: case.server)
@pytest.mark.parametrize("kind", [Nginx, Haproxy, Apache, PythonServer])
def test_as_a_server(site, kind, case):
    prepare(site, case)
    with kind(site, case.scenario) as server:
        client, at_start = server.client(), site.report()
        for _ in range(3):
            client.fetch()
    assert_kernel_did(site.report() - at_start, case.kernel, case.server, 3)


@cases(lambda case: case.client)
@pytest.mark.parametrize("client", [curl, python_client])
def test_as_a_client(build, site, client, case):
    prepare(site, case)
    with new_site(build) as stock, Nginx(stock, case.scenario) as server:
        site.run(*client(server))
    assert_kernel_did(site.report(), case.kernel, case.client, 1)


@pytest.mark.parametrize("version", ["1.2", "1.3"])
def test_a_resumed_session_needs_no_signature(site, version):
    site.add_pmns(kernel="spectral", setup="eager")
    with Nginx(site, Scenario("RSA-2048", version=version, resumed=True)) as server:
        client = server.client()
        for _ in range(3):
            client.fetch()
    assert site.report() == {"rsa-private 2048 spectral": 1}

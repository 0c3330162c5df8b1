"""A server's life with pmns: turning it on and off, reloads, confinement, and a small soak."""

import os
import pwd
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from pmns_servers.daemons import Apache, ApachePrefork, Haproxy, Nginx
from pmns_servers.scenario import Scenario
from pmns_servers.server import IS_ROOT, status_of
from pmns_servers.soak import soak

SCENARIO = Scenario("RSA-2048")
SIGNED = "rsa-private 2048 spectral"

each_daemon = pytest.mark.parametrize("kind", [Nginx, Haproxy, Apache, ApachePrefork])


def add_pmns(site, **settings):
    site.add_pmns(kernel="spectral", setup="eager", flush="operation", **settings)


def fetch(server, count=1):
    client = server.client()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: client.fetch(), range(count)))


@pytest.mark.parametrize(
    ("kind", "step", "suffices"),
    [
        (Haproxy, "reload", True),
        (Nginx, "reload", False),
        (Nginx, "upgrade", True),
        (Apache, "reload", False),
    ],
)
def test_what_makes_a_running_server_read_openssl_cnf(site, kind, step, suffices):
    with kind(site, SCENARIO) as server:
        fetch(server)
        add_pmns(site)
        getattr(server, step)()
        fetch(server)
    assert site.report()[SIGNED] == (1 if suffices else 0)


@each_daemon
def test_it_stays_through_reloads_and_each_one_completes_the_report(site, kind):
    site.add_pmns(kernel="spectral", setup="eager", flush="operation" if kind is Apache else "exit")
    with kind(site, SCENARIO) as server:
        for round_number in (1, 2, 3):
            fetch(server, 8)
            server.reload()
            assert site.report()[SIGNED] == 8 * round_number


@pytest.mark.skipif(not IS_ROOT, reason="only root can drop privileges and change its root")
@each_daemon
def test_confined_workers_set_up_keys_and_report(site, kind):
    add_pmns(site)
    with kind(site, Scenario("RSA-2048", "ffdhe2048")) as server:
        at_start = site.report()
        fetch(server, 8)
        for worker in server.workers():
            server.wait_for("drop its privileges", lambda pid=worker: runs_as_nobody(pid))
            jail = "/" if kind is Nginx else str(site.folder / "jail")
            assert os.readlink(f"/proc/{worker}/root") == jail
    assert site.report() - at_start == {SIGNED: 8, "dh 2048 spectral": 16}


def runs_as_nobody(pid):
    return set(status_of(pid)["Uid"].split()) == {str(pwd.getpwnam("nobody").pw_uid)}


@each_daemon
def test_a_server_outlives_the_module_and_starts_without_it(build, site, kind):
    module = Path(shutil.copy(build.folder / "provider" / "pmns.so", site.folder))
    add_pmns(site, module=module)
    with kind(site, SCENARIO) as server:
        module.unlink()
        fetch(server)
        server.reload()
        fetch(server)
    before = site.report()
    assert before[SIGNED] >= 1
    with kind(site, SCENARIO) as server:
        fetch(server)
    assert site.report() == before


def test_a_key_read_for_every_handshake_keeps_its_gradual_set_up(site):
    """Set-up gets a slice or more of each use, so no machine is too slow for this many."""
    site.add_pmns(kernel="spectral")
    with Nginx(site, Scenario("RSA-2048", by_variable=True)) as server:
        fetch(server, 600)
    report = site.report()
    assert report[SIGNED] > 0 and report.total() == 600


@pytest.mark.skipif("avx2" not in Path("/proc/cpuinfo").read_text(), reason="auto needs AVX2")
@each_daemon
def test_the_default_settings_reach_the_kernels(site, kind):
    """Both kernels win by so much here that no load on the machine should turn their races."""
    site.add_pmns(flush="operation")
    with kind(site, Scenario("RSA-4096", "secp384r1")) as server:
        fetch(server, 300)
    report = site.report()
    assert report["rsa-private 4096 spectral"] > 0 and report["ec-keygen secp384r1 quad"] > 0


def test_a_small_soak_loses_only_killed_connections(build):
    outcome = soak(build, 2000)
    assert outcome.is_sound(), outcome
    assert outcome.answered >= 2000 and outcome.report

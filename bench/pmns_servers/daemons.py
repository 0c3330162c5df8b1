"""nginx, HAProxy and Apache httpd.  Started by root, their workers run as nobody."""

import os
import shutil
import signal
from pathlib import Path

from .server import IS_ROOT, Server, children_of, parent_of


def _lines(*lines: object) -> str:
    """Leaves out whatever is false."""
    return "".join(f"{line}\n" for line in lines if line)


class Nginx(Server):
    stop_signal = signal.SIGQUIT
    reload_signal = signal.SIGHUP

    def command(self) -> list[str | Path]:
        scenario, file = self.scenario, self.site.folder / "nginx.conf"
        bundle = "$bundle" if scenario.by_variable else self.bundle
        modules = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        file.write_text(
            _lines(
                "pid nginx.pid; env OPENSSL_CONF; env LD_LIBRARY_PATH;",
                f"worker_processes {self.worker_count};",
                IS_ROOT and "user nobody nogroup;",
                "events {} http { access_log off;",
                *(f"{module}_temp_path temporary;" for module in modules),
                f"map $ssl_server_name $bundle {{ default {self.bundle}; }}",
                f"server {{ listen {self.address} ssl; return 204;",
                f"ssl_certificate {bundle}; ssl_certificate_key {bundle};",
                f"ssl_protocols TLSv{scenario.version}; ssl_ecdh_curve {scenario.group};",
                f"ssl_ciphers {scenario.ciphers};",
                scenario.exchange == "DHE" and f"ssl_dhparam {self.dh_group};",
                self.client_authority
                and f"ssl_verify_client on; ssl_client_certificate {self.client_authority};",
                "} }",
            )
        )
        program = shutil.which("nginx") or "nginx"  # an upgrade runs this word without a search
        return [program, "-p", self.site.folder, "-c", file, "-e", "stderr"]

    def find_master(self) -> int:
        """Only as a daemon will nginx upgrade."""
        file = self.site.folder / "nginx.pid"
        self.wait_for("start", lambda: file.exists() and file.read_text().endswith("\n"))
        return int(file.read_text())

    def upgrade(self) -> None:
        """What `service nginx upgrade` does: a new master takes over the listening sockets."""
        old_master, old_workers = self.master, self.workers()
        os.kill(old_master, signal.SIGUSR2)
        self.wait_for("upgrade", lambda: bool(children_of(old_master) - old_workers))
        (self.master,) = children_of(old_master) - old_workers
        self.wait_for("upgrade", self.is_ready)
        os.kill(old_master, self.stop_signal)
        self.wait_for("upgrade", lambda: parent_of(old_master) is None)


class Haproxy(Server):
    """One worker process with four threads, which root also confines to an empty folder."""

    stop_signal = signal.SIGUSR1
    reload_signal = signal.SIGUSR2

    def command(self) -> list[str | Path]:
        scenario, file = self.scenario, self.site.folder / "haproxy.cfg"
        (self.site.folder / "jail").mkdir(exist_ok=True)
        verify = self.client_authority and f"verify required ca-file {self.client_authority}"
        file.write_text(
            _lines(
                "global\nnbthread 4\nmaxconn 100",
                IS_ROOT and "user nobody\ngroup nogroup\nchroot jail",
                scenario.exchange == "DHE" and "tune.ssl.default-dh-param 2048",
                "frontend tls\nmode http\ntimeout client 60s\nhttp-request return status 204",
                f"bind {self.address} ssl crt {self.bundle} ssl-min-ver TLSv{scenario.version}"
                f" curves {scenario.group} ciphers {scenario.ciphers} {verify or ''}",
            )
        )
        return ["haproxy", "-W", "-db", "-f", file]

    def is_ready(self) -> bool:
        """The master misses signals until it has said so, after its start and after each reload."""
        log = self.log.read_text()
        return super().is_ready() and log.count("Loading success") > log.count("Reloading")


class Apache(Server):
    """The event MPM, whose workers end with _exit.  Root confines them to an empty folder."""

    stop_signal = signal.SIGWINCH
    reload_signal = signal.SIGUSR1
    mpm = "event"

    def command(self) -> list[str | Path]:
        scenario, folder = self.scenario, self.site.folder
        program = Path(shutil.which("apache2") or "apache2")
        modules = program.parents[1] / "lib" / "apache2" / "modules"
        (folder / "jail").mkdir(exist_ok=True)
        (folder / "apache.conf").write_text(
            _lines(
                *(
                    f"LoadModule {name}_module {modules}/mod_{name}.so"
                    for name in (f"mpm_{self.mpm}", "alias", "authz_core", "ssl")
                ),
                f"ServerName {self.address}\nListen {self.address}\nRedirect 204 /",
                f"DefaultRuntimeDir {folder}\nPidFile apache.pid\nErrorLog {self.log}",
                f"StartServers {self.worker_count}\nDocumentRoot /",
                "LoadFile libgcc_s.so.1",  # a thread needs it to exit, and the jail has none
                IS_ROOT and f"User nobody\nGroup nogroup\nChrootDir {folder}/jail",
                f"SSLEngine on\nSSLCertificateFile {self.bundle}",
                f"SSLProtocol TLSv{scenario.version}\nSSLCipherSuite {scenario.ciphers}",
                f"SSLOpenSSLConfCmd Groups {scenario.group}",
                self.client_authority
                and f"SSLVerifyClient require\nSSLCACertificateFile {self.client_authority}",
            )
        )
        return [program, "-d", folder, "-f", "apache.conf", "-DFOREGROUND"]


class ApachePrefork(Apache):
    mpm = "prefork"

"""Throwaway keys and certificates for 127.0.0.1, kept in the build folder between runs."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from pmns_bench.build import Build

from .site import Site, new_site

KINDS = {
    "RSA-2048": "RSA -pkeyopt rsa_keygen_bits:2048",
    "RSA-4096": "RSA -pkeyopt rsa_keygen_bits:4096",
    "RSA-PSS-2048": "RSA-PSS -pkeyopt rsa_keygen_bits:2048",
    "P-256": "EC -pkeyopt group:P-256",
    "P-384": "EC -pkeyopt group:P-384",
    "Ed25519": "ED25519",
}


@dataclass(frozen=True)
class Identity:
    authority: Path  # the certificate of its issuer, whose key is of the same kind
    bundle: Path  # its certificate, then its key


def _make_key(site: Site, kind: str, name: str) -> None:
    site.run("openssl", "genpkey", "-algorithm", *KINDS[kind].split(), "-out", name)


def _is_declined(site: Site, key: str) -> bool:
    """The spectral kernel declines a rare RSA key."""
    with new_site(site.build) as trial:
        trial.add_pmns(kernel="spectral", setup="eager")
        trial.run("openssl", "dgst", "-hex", "-sign", site.folder / key)
        return any(work.endswith("libcrypto") for work in trial.report())


def _issue(site: Site, kind: str) -> None:
    _make_key(site, kind, "authority.key")
    for _ in range(5):
        _make_key(site, kind, "key")
        if not (kind.startswith("RSA") and _is_declined(site, "key")):
            break
    request = ("openssl", "req", "-x509", "-days", "36500")
    site.run(
        *request,
        *("-key", "authority.key", "-subj", f"/CN={kind} authority", "-out", "authority"),
        *("-addext", "basicConstraints=critical,CA:true", "-addext", "keyUsage=keyCertSign"),
    )
    certificate = site.run(
        *request,
        *("-key", "key", "-subj", "/CN=127.0.0.1", "-CA", "authority", "-CAkey", "authority.key"),
        *("-addext", "subjectAltName=IP:127.0.0.1"),
    )
    (site.folder / "bundle").write_text(certificate + (site.folder / "key").read_text())


def identity(build: Build, kind: str) -> Identity:
    kept = Identity(build.kept_file(f"{kind}-authority.pem"), build.kept_file(f"{kind}.pem"))
    if not kept.bundle.exists():
        with new_site(build) as site:
            _issue(site, kind)
            shutil.copy(site.folder / "authority", kept.authority)
            shutil.copy(site.folder / "bundle", kept.bundle)
    return kept

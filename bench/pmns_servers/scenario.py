"""What the two ends of a handshake agree to use."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Scenario:
    certificate: str  # a key of identities.KINDS
    exchange: str = "X25519"  # a group; or, in TLS 1.2, "DHE" for ffdhe2048 or "RSA"
    version: str = "1.3"
    client_certificate: str | None = None
    resumed: bool = False
    by_variable: bool = False  # nginx then reads the key for every handshake

    @property
    def group(self) -> str:
        return "X25519" if self.exchange in ("DHE", "RSA") else self.exchange

    @property
    def ciphers(self) -> str:
        """For TLS 1.2."""
        exchange = self.exchange if self.exchange in ("DHE", "RSA") else "ECDHE"
        return f"k{exchange}+AESGCM:!aNULL"

    def __str__(self) -> str:
        extras = {
            f"{self.client_certificate} client": self.client_certificate,
            "resumed": self.resumed,
            "by variable": self.by_variable,
        }
        shown = [text for text, applies in extras.items() if applies]
        return ", ".join([self.certificate, self.exchange, f"TLS {self.version}", *shown])

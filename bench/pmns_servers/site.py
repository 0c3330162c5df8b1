"""A folder to run in, with an openssl.cnf of its own and the report that pmns writes there."""

import os
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from pmns_bench.build import Build, environment


@dataclass
class Site:
    build: Build
    folder: Path
    variables: Mapping[str, str] = field(default_factory=dict)

    @property
    def configuration(self) -> Path:
        return self.folder / "openssl.cnf"

    def environment(self) -> dict[str, str]:
        return environment({"OPENSSL_CONF": str(self.configuration), **self.variables})

    def run(self, *command: str | Path, stdin: str = "") -> str:
        done = subprocess.run(
            command,
            env=self.environment(),
            cwd=self.folder,
            input=stdin,
            capture_output=True,
            text=True,
            timeout=300,
        )
        if done.returncode != 0:
            raise RuntimeError(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
        return done.stdout

    def add_pmns(self, **settings: str) -> None:
        """What an operator does, plus a report and these settings."""
        printed = self.run(self.build.folder / "cli" / "pmns", "config")
        settings = {"report": str(self.folder / "report"), **settings}
        self.configuration.write_text(printed + "".join(f"{k}={v}\n" for k, v in settings.items()))

    def report(self) -> Counter[str]:
        """Counts by "OPERATION SUBJECT KERNEL", over the processes that have exited."""
        counts: Counter[str] = Counter()
        path = self.folder / "report"
        for line in path.read_text().splitlines() if path.exists() else []:
            work, _, count = line.removeprefix("pmns: ").rpartition(" ")
            counts[work] += int(count)
        return counts


@contextmanager
def new_site(build: Build, variables: Mapping[str, str] | None = None) -> Iterator[Site]:
    """Starts without pmns.  Workers that have dropped their privileges can read the folder."""
    with tempfile.TemporaryDirectory(prefix="pmns-") as folder:
        os.chmod(folder, 0o755)
        site = Site(build, Path(folder), variables or {})
        site.configuration.write_text("config_diagnostics = 1\n")
        yield site

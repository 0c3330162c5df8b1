import os
from pathlib import Path

import pytest

from pmns_bench.build import Build
from pmns_servers.site import new_site


@pytest.fixture
def build():
    return Build(Path(os.environ["PMNS_BUILD_DIR"]))


@pytest.fixture
def site(build):
    with new_site(build) as fresh:
        yield fresh

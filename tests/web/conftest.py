from contextlib import closing

import pytest

from tests.web.devices import Device
from tests.web.servers import SHORT_SHOE, Player, client, running


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="module")
def address(data):
    """A server whose first table has a very short shoe."""
    (data / "short.toml").write_text(SHORT_SHOE)
    with running(data, data / "short.toml") as address:
        yield address


@pytest.fixture
def api(address):
    with client(address) as api:
        yield api


@pytest.fixture
def player(api):
    return Player(api, table="standard")


@pytest.fixture
def laptop(tmp_path):
    with closing(Device(tmp_path / "laptop")) as device:
        yield device


@pytest.fixture
def phone(tmp_path):
    with closing(Device(tmp_path / "phone")) as device:
        yield device

"""The public surface is what the snapshot says: nothing gone, and nothing added unawares."""

import pytest

import baccarat
from baccarat.cli import total
from baccarat.web.routes import routers
from tests.promises.surface import PARTS, offered, promised


@pytest.mark.parametrize("part", PARTS)
def test_the_surface_is_the_snapshot(part):
    now, before = offered(part), promised(part)
    assert sorted(before - now) == [], "Programs depend on these. Put them back."
    assert sorted(now - before) == [], "Each is a promise for good. If it is meant: make surface"


def test_a_removed_name_is_noticed(monkeypatch):
    monkeypatch.setattr(baccarat, "__all__", [n for n in baccarat.__all__ if n != "total"])
    assert "baccarat.total" in promised("python") - offered("python")


def test_a_changed_default_is_noticed(monkeypatch):
    monkeypatch.setattr(baccarat.load_table, "__defaults__", ("ez",))
    assert promised("python") - offered("python") == {
        "baccarat.load_table takes source at 0 = 'standard'"
    }


def test_a_removed_option_is_noticed(monkeypatch):
    monkeypatch.setattr(total, "add_json", lambda parser: None)
    assert promised("commands") - offered("commands") == {"total --json takes 0 = None"}


def test_a_removed_route_is_noticed(monkeypatch):
    kept = [route for route in routers._stateless.routes if route.path != "/total"]
    monkeypatch.setattr(routers._stateless, "routes", kept)
    assert "POST /api/v1/total 200" in promised("routes") - offered("routes")

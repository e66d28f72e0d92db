"""The memory that `deal_shoes` takes, and its refusal of a request that would not fit."""

import re
import tracemalloc

import numpy as np
import pytest

from baccarat import BaccaratError
from baccarat.simulation import deal_shoes
from baccarat.simulation.arrays import memory, run


@pytest.fixture
def free(monkeypatch):
    """Pretend that only this many bytes are free."""
    return lambda size: monkeypatch.setattr(memory, "free_bytes", lambda: size)


def refusal(call, *args, **options):
    with pytest.raises(BaccaratError, match="in parts") as raised:
        call(*args, **options)
    return str(raised.value)


def follow_advice(message, **names):
    """Run the loop in an error's message, and return the parts that it deals."""
    names |= {"deal_shoes": deal_shoes, "parts": []}
    exec(message.split("\n", 1)[1] + "\n    parts.append(part)", names)
    return names["parts"]


@pytest.mark.parametrize("table", ["standard", {"decks": 1}], ids=str)
def test_the_peak_is_under_one_and_a_half_times_the_columns(table):
    deal_shoes(1, table=table)
    tracemalloc.start()
    try:
        columns = deal_shoes(70_000, table=table, workers=2).to_columns()
        _now, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 1.5 * sum(array.nbytes for array in columns.values())


def test_a_huge_request_is_refused_before_anything_is_dealt(monkeypatch):
    monkeypatch.delattr(run, "deal_part")
    message = refusal(deal_shoes, 1e12, seed=4)
    assert re.search(r"1,000,000,000,000 shoes would take about 1,5\d\d,\d{3}\.\d GB", message)


@pytest.mark.parametrize(
    ("table", "shoes"), [("gold", 10_500), ({"decks": 6, "burn": 0}, 14_000)], ids=str
)
def test_the_size_is_about_right_and_the_advice_deals_the_same_shoes(free, table, shoes):
    options = {"table": table, "seed": 4, "skip": 7}
    whole = deal_shoes(shoes, **options).to_columns()
    free(13_000_000)
    message = refusal(deal_shoes, shoes, **options)
    megabytes = int(re.search(r"(\d+) MB", message)[1])
    assert megabytes == pytest.approx(sum(a.nbytes for a in whole.values()) / 1e6, rel=0.1)
    parts = [part.to_columns() for part in follow_advice(message, table=table)]
    for name, array in whole.items():
        assert np.array_equal(array, np.concatenate([part[name] for part in parts]))


@pytest.mark.parametrize("method", ["unseen", "roads"])
def test_the_later_arrays_are_refused_too_and_fit_in_parts(free, method):
    dealt = deal_shoes(3000)
    free(2_000_000)
    parts = follow_advice(refusal(getattr(dealt, method)))
    assert sum(part.coups for part in parts) == dealt.coups
    assert all(len(getattr(part, method)()) for part in parts)


def test_a_containers_limit_counts_but_its_file_cache_does_not(tmp_path, monkeypatch):
    monkeypatch.setattr(memory, "_CONTAINER_LIMITS", {tmp_path / "memory.max": "anon"})
    (tmp_path / "memory.stat").write_text("anon_thp 7\nanon 300\nfile 600\n")
    (tmp_path / "memory.max").write_text("1000\n")
    assert memory.free_bytes() == 700
    (tmp_path / "memory.max").write_text("max\n")
    assert memory.fits(2_000_000)


def test_where_the_free_memory_is_unknown_the_allocation_decides(free):
    free(None)
    assert (memory.fits(2_000_000), memory.fits(2**60)) == (True, False)

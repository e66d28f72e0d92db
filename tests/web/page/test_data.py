import json

import pytest
from playwright.sync_api import expect

from baccarat.web import limits
from tests.web.page.visitor import download, expect_refusal, press, visit
from tests.web.servers import Player


def take(page, path):
    page.locator("input[type=file]").set_input_files(path)
    return page.locator("main [role=status]")


def test_an_import_says_what_it_did_and_a_refused_one_leaves_no_such_claim(
    page, faults, phone, tmp_path
):
    token, path = phone.open("standard"), tmp_path / "phone.json"
    phone.deal(token, banker="10")
    phone.answer("Mover")
    path.write_bytes(phone.export())
    visit(page, "data")
    expect(take(page, path).locator("li")).to_have_text(
        ["Tables added: 1.", "Learners in the file: 2.", "Answers added: 1."]
    )
    expect(take(page, path).locator("li")).to_have_text(
        ["Tables already here: 1.", "Learners in the file: 2.", "Answers already here: 1."]
    )
    assert phone.take(download(page, "Export", tmp_path).read_bytes())["tokens"] == [token]
    path.write_bytes(phone.export().replace(b'"bankroll": "1', b'"bankroll": "2'))
    outcome = take(page, path)
    expect(page.get_by_text("Nothing was imported.").first).to_be_visible()
    expect(outcome).to_be_empty()
    expect_refusal(faults, 422)


def test_a_copy_is_listed_as_one_with_its_date(page, api, phone, tmp_path):
    token, path = phone.open("standard"), tmp_path / "phone.json"
    assert api.post("/data/import", content=phone.export()).is_success
    Player(api, token).deal()
    phone.deal(token)
    path.write_bytes(phone.export())
    visit(page, "data")
    expect(take(page, path)).to_contain_text("differently here: 1.")
    visit(page, "tables")
    expect(page.locator(".mine li")).to_contain_text(["(copy)"])
    expect(page.locator(".mine li")).to_contain_text(["Last played"])
    press(page, "Continue")
    expect(page.locator(".balance")).to_have_text("1,000.00")


@pytest.mark.server
def test_data_too_large_for_one_file_is_exported_in_several(
    page, api, lossy, phone, tmp_path, monkeypatch
):
    players = [Player(api, table="standard") for _table in range(3)]
    for player in players:
        visit(page, f"join/{player.token}")
    whole = api.post("/data/export", json={"tokens": [player.token for player in players]})
    monkeypatch.setattr(limits, "LARGEST_EXPORT", len(whole.content) - 1)
    visit(page, "data")
    press(page, "Export")
    for name in ("baccarat-data-1-of-2.json", "baccarat-data-2-of-2.json"):
        phone.take(download(page, name, tmp_path).read_bytes())
    monkeypatch.undo()
    assert set(phone.tokens) == {player.token for player in players}
    assert len(json.loads(phone.export())["learners"]) == len(whole.json()["learners"])

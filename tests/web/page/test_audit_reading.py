"""Correcting how the Audit screen reads a file: the roles of columns and the meanings of words."""

import json
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.web.histories import (
    EZ_PAYS,
    HISTORY,
)
from tests.web.page.audit_screen import drop, role, saved_mapping, verdict
from tests.web.page.visitor import (
    SMALL_PHONE,
    press,
)


def open_words(page):
    if not page.locator(".reading details[open]").count():
        page.get_by_text("What the words mean").click()


TOTALS_TWICE = "player_cards,banker_cards,player_total,player_score,winner\n" + (
    "K 6,8 Q,6,6,banker\n9 J,2 3,9,9,player\n7 T,A 5,7,7,player\n" * 4
)


@pytest.mark.parametrize(
    "text", [HISTORY.decode(), "B P P T B B P\n", TOTALS_TWICE], ids=["sheet", "list", "twice"]
)
def test_the_reading_is_above_the_verdict_and_can_be_sent_as_it_is(page, choose, text):
    page.set_viewport_size({"width": 1280, "height": 720})
    choose(text)
    said = verdict(page).text_content()
    expect(role(page, "winner")).to_have_value("winner")
    for shown in (role(page, "winner"), verdict(page)):
        expect(shown).to_be_in_viewport(ratio=1)
    assert role(page, "winner").bounding_box()["y"] < verdict(page).bounding_box()["y"]
    press(page, "Read it this way")
    expect(page.get_by_text("Your answers are in use.")).to_be_attached()
    expect(verdict(page)).to_have_text(said)


def test_a_word_can_be_given_another_meaning_without_a_question(page, choose, tmp_path):
    choose(HISTORY.decode())
    expect(verdict(page, "faults")).to_be_visible()
    unsent = page.get_by_text("Your changes are not in use yet.")
    page.get_by_text("What the words mean").click()
    meaning = page.get_by_label("“player” means")
    expect(meaning).to_have_value("player")
    expect(unsent).to_be_hidden()
    meaning.select_option("tie")
    expect(unsent).to_be_visible()
    press(page, "Read it this way")
    expect(verdict(page, "clean")).to_be_visible()
    expect(meaning).to_have_value("tie")
    expect(unsent).to_be_hidden()
    assert saved_mapping(page, tmp_path)["codes"] == {"player": "tie"}


@pytest.mark.server
def test_the_whole_reading_is_sent_in_place_of_earlier_answers(page, choose):
    choose(EZ_PAYS)
    for net in ("ignore", "net"):
        role(page, "net").select_option(net)
        with page.expect_request("**/audit?*") as sent:
            press(page, "Read it this way")
        expect(
            page.locator(".result[aria-busy=false] .reading:not([data-changed])")
        ).to_be_visible()
    [mapping] = parse_qs(urlsplit(sent.value.url).query)["mapping"]
    names = EZ_PAYS.partition("\n")[0].split(",")
    assert json.loads(mapping)["columns"] == {name: [name] for name in names}


def test_a_hand_in_two_columns_and_results_from_one_side_can_be_said(page, choose, faults):
    coups = "2 3,4,K 7,,Win\nK 6,,8 Q,,Loss\n4 4,,5 3,,Tie\n7 K,,2 2,5,Loss\n"
    choose("a,b,c,d,e\n" + coups * 3)
    page.wait_for_selector(".result[aria-busy=false] .reading")
    faults.clear()  # It may have asked.
    roles = ["player_cards"] * 2 + ["banker_cards"] * 2 + ["winner"]
    for column, its in zip("abcde", roles, strict=True):
        role(page, column).select_option(its)
    open_words(page)
    for word, meaning in {"win": "player", "loss": "banker", "tie": "tie"}.items():
        page.get_by_label(f"“{word}” means").select_option(meaning)
    press(page, "Read it this way")
    expect(page.get_by_text("Your answers are in use.")).to_be_attached()
    expect(verdict(page, "clean")).to_contain_text("12 coups")


def test_words_for_no_card_and_for_pairs_can_be_said(page, choose, faults, tmp_path):
    coups = "2 3,4,K 7,zip,nix\nK K,8,3 3,zip,duo\n4 4,zip,5 3,zip,uno\n7 K,zip,2 2,5,dos\n"
    choose("a,b,c,d,e\n" + coups * 3)
    page.wait_for_selector(".result[aria-busy=false] .reading")
    faults.clear()  # It may have asked.
    roles = ["player_cards"] * 2 + ["banker_cards"] * 2 + ["pairs"]
    for column, its in zip("abcde", roles, strict=True):
        role(page, column).select_option(its)
    open_words(page)
    pairs = {"nix": "none", "duo": "both", "uno": "player", "dos": "banker"}
    for word, meaning in pairs.items():
        page.get_by_label(f"“{word}” means").select_option(meaning)
    page.get_by_label("Words for “no card”").fill("Zip")
    press(page, "Read it this way")
    expect(page.get_by_text("Your answers are in use.")).to_be_attached()
    expect(verdict(page, "clean")).to_contain_text("12 coups")
    expect(page.get_by_label("Words for “no card”")).to_have_value("zip")
    assert saved_mapping(page, tmp_path)["codes"] == pairs | {"zip": "none"}


def test_four_roles_fit_a_phone_and_none_is_cut_short(page, choose):
    page.set_viewport_size(SMALL_PHONE)
    choose("coup,player,banker,winner\n1,K 6,8 Q,banker\n2,9 J,2 3,player\n")
    labels = page.locator(".role-menu span")
    expect(labels).to_have_text(
        ["the coup's number", "Player's cards", "Banker's cards", "the winner"]
    )
    expect(role(page, "winner")).to_be_in_viewport(ratio=1)
    role(page, "coup").select_option("returned")
    expect(labels.first).to_have_text("what was paid back, with the stake")
    assert labels.first.evaluate("label => label.scrollWidth <= label.clientWidth")


def test_the_codes_in_use_are_on_show_above_the_verdict(page, choose):
    sheet = "player,player 3rd,banker,res\nK 6,zip,8 Q,1\n2 3,4,K 7,0\n"
    mapping = '[columns]\nplayer_cards = ["player", "player 3rd"]\nwinner = "res"\n'
    drop(page, {"a.csv": sheet, "a.toml": mapping + '[codes]\n0 = "P"\n1 = "B"\nzip = "none"'})
    expect(verdict(page, "clean")).to_be_visible()
    expect(page.locator(".gist")).to_be_visible()
    expect(page.locator(".gist")).to_have_text(
        "“0”: Player wins · “1”: Banker wins · “zip”: No card"
    )


@pytest.mark.server
def test_a_column_is_sent_as_not_used_only_if_somebody_said_so(page, choose):
    choose("player,banker,winner,note\nK 6,8 Q,banker,tea\n9 J,2 3,player,rain\n")
    expect(role(page, "note")).to_have_value("ignore")
    role(page, "winner").select_option("ignore")
    for _ in range(2):
        with page.expect_response("**/audit?*") as answered:
            press(page, "Read it this way")
        [mapping] = parse_qs(urlsplit(answered.value.url).query)["mapping"]
        assert json.loads(mapping)["columns"]["ignore"] == ["winner"]
        page.wait_for_selector(".result[aria-busy=false] .reading:not([data-changed])")


def test_a_changed_role_keeps_the_rest_of_the_mapping(page, choose, tmp_path):
    sheet = "Friday night\nplayer#banker#winner#who\nK 6#8 Q#banker#me\n9 J#2 3#player#me\n"
    drop(page, {"a.txt": sheet, "a.toml": 'separator = "#"\nheader = 2\n'})
    role(page, "who").select_option("dealer")
    press(page, "Read it this way")
    expect(page.get_by_text("Your answers are in use.")).to_be_attached()
    expect(verdict(page, "clean")).to_contain_text("2 coups")
    saved = saved_mapping(page, tmp_path)
    assert (saved["separator"], saved["header"], saved["columns"]["dealer"]) == ("#", 2, "who")

import json
import os
import threading
import tomllib
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from baccarat.history import Ambiguity, audit
from baccarat.web.service import audit as audit_service
from tests.web.histories import (
    EZ_PAYS,
    HISTORY,
    LEFT_OVER,
    MANY_SHOES,
    ON_OWN_BET,
    OWN_BET,
    UNKNOWN_WORD,
)
from tests.web.page.visitor import AXE, PHONE, download, expect_refusal, press, settle, visit

SMALL_PHONE = {"width": 375, "height": 667}
NO_CLUE = "eka,toka\n" + "kissa,x\nkoira,y\nkissa,z\n" * 4
ANIMALS = '[columns]\nwinner = "eka"\nignore = "toka"\n[codes]\nkissa = "P"\nkoira = "B"\n'


@pytest.fixture
def choose(page, tmp_path):
    def choose(text, name="mine.csv"):
        (tmp_path / name).write_text(text)
        page.locator(".dropzone input").set_input_files(tmp_path / name)

    visit(page, "audit")
    return choose


def verdict(page, kind=""):
    return page.frame_locator(".report").locator(f".verdict{kind and '.'}{kind}")


def asked(page, faults):
    expect(page.locator(".result[aria-busy=false] .asking")).to_be_visible()
    expect_refusal(faults, 422)


def drop(page, files):
    script = """files => {
        const dataTransfer = new DataTransfer();
        for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    page.evaluate(script, list(map(list, files.items())))


def role(page, column):
    return page.get_by_label(f"What the column {column} holds")


def open_words(page):
    if not page.locator(".reading details[open]").count():
        page.get_by_text("What the words mean").click()


def saved_mapping(page, folder):
    return tomllib.loads(download(page, "Save mapping", folder).read_text(encoding="utf-8"))


def drop_history(page):
    drop(page, {"<i>mine.csv": "player_cards,banker_cards,winner\n2 K 4,6 K,player\n"})
    return page.frame_locator(".report")


def test_a_file_dropped_anywhere_gets_its_report(page, tmp_path):
    visit(page, "learn")
    report = drop_history(page)
    expect(report.locator("h1")).to_have_text("Audit of <i>mine.csv")
    expect(report.locator("body")).to_have_css("margin", "0px")  # The policy lets its style in.
    assert "Audit of &lt;i&gt;mine.csv" in download(page, "Download report", tmp_path).read_text()
    (tmp_path / "large.csv").write_bytes(bytes(10_000_001))
    page.locator(".dropzone input").set_input_files(tmp_path / "large.csv")
    expect(page.locator(".complaint")).to_contain_text("over 10 MB")


def test_an_offered_answer_takes_one_press_and_can_be_saved(page, choose, faults, tmp_path):
    choose(UNKNOWN_WORD)
    asked(page, faults)
    press(page, "“d” = Tie")
    expect(verdict(page)).to_contain_text("30 coups")
    saved = download(page, "Save mapping", tmp_path)
    assert audit(tmp_path / "mine.csv", mapping=saved).coups == 30
    choose(UNKNOWN_WORD + "d\n", "next.csv")
    asked(page, faults)
    page.locator("details input[type=file]").set_input_files(saved)
    expect(verdict(page)).to_contain_text("31 coups")


def test_roles_and_meanings_are_chosen_in_the_preview(page, choose, faults, tmp_path):
    choose(NO_CLUE)
    asked(page, faults)
    expect(page.locator(".asking tbody tr").first).to_have_text("kissax")
    for name in ("eka", "toka"):
        page.get_by_label(f"What the column {name} holds").select_option("stake")
    press(page, "Read it this way")
    expect(page.locator(".complaint")).to_contain_text("takes one column")
    expect_refusal(faults, 422)
    role(page, "eka").select_option("winner")
    role(page, "toka").select_option("ignore")
    page.get_by_label("“kissa” means").select_option("banker")
    page.get_by_label("“koira” means").select_option("tie")
    press(page, "Read it this way")
    expect(verdict(page)).to_contain_text("12 coups")
    assert saved_mapping(page, tmp_path)["codes"] == {"kissa": "banker", "koira": "tie"}


def test_a_partial_verdict_is_amber_even_if_the_payouts_are_ignored(page, choose):
    choose(LEFT_OVER)
    expect(verdict(page, "partial")).to_have_css("background-color", "rgb(255, 246, 220)")
    expect(page.locator(".advice")).to_contain_text("lucky")
    for column in ("bet_lucky", "net"):
        page.get_by_label(f"What the column {column} holds").select_option("ignore")
    press(page, "Read it this way")
    expect(verdict(page, "partial")).to_contain_text("the reading ignores “net”")


@pytest.mark.parametrize("text", [LEFT_OVER, MANY_SHOES, EZ_PAYS], ids=range(3))
def test_no_message_names_an_option(page, choose, text):
    choose(text)
    assert "--" not in page.frame_locator(".report").locator("main").text_content()
    assert "--" not in page.locator(".audit").text_content()


def test_a_table_is_offered_and_does_not_carry_over_unasked(page, choose):
    choose(EZ_PAYS)
    expect(page.locator(".advice")).to_contain_text("“EZ”")
    press(page, "Check by that table")
    expect(verdict(page, "clean")).to_be_visible()
    choose(EZ_PAYS)  # Even a file of the same name is another file.
    expect(verdict(page, "faults")).to_be_visible()
    press(page, "Use the settings of mine.csv")
    expect(verdict(page, "clean")).to_be_visible()


def test_a_file_dropped_on_the_report_replaces_it(page, choose, tmp_path):
    choose(HISTORY.decode())
    expect(verdict(page, "faults")).to_be_visible()
    page.wait_for_selector(".report[style]", state="attached")
    (tmp_path / "next.csv").write_text(MANY_SHOES)
    box, session = verdict(page).bounding_box(), page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(tmp_path / "next.csv")], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        place = {"x": box["x"] + 20, "y": box["y"] + 20}
        session.send("Input.dispatchDragEvent", {"type": step, "data": data, **place})
    expect(verdict(page)).to_contain_text("36 coups")


def test_the_verdict_comes_into_view_on_a_phone(page, choose):
    page.set_viewport_size({"width": 360, "height": 700})
    choose(HISTORY.decode())
    expect(verdict(page)).to_be_in_viewport(ratio=1)


def test_an_edited_file_is_asked_for_again_and_keeps_its_settings(page, choose, tmp_path):
    choose(EZ_PAYS)
    press(page, "Check by that table")
    expect(verdict(page, "clean")).to_contain_text("36 coups")
    edited = EZ_PAYS + "Q 6,8 K,banker,banker,10,10\n"
    (tmp_path / "mine.csv").write_text(edited)
    os.utime(tmp_path / "mine.csv", (1, 1))
    page.get_by_text("Table rules and how").click()
    press(page, "Check again")
    expect(page.locator(".complaint")).to_contain_text("mine.csv has changed")
    expect(page.locator(".report")).to_have_count(0)
    choose(edited)
    expect(verdict(page, "clean")).to_contain_text("37 coups")


@pytest.fixture
def finish(monkeypatch):
    """Every audit waits until this is set."""
    finish = threading.Event()

    def held_up(*file, **options):
        finish.wait(30)
        return audit(*file, **options)

    monkeypatch.setattr(audit_service, "audit", held_up)
    yield finish
    finish.set()


def test_the_language_can_change_during_an_audit(page, choose, finish):
    with page.expect_request("**/audit?*"):
        choose(MANY_SHOES)
    page.get_by_label("Language").select_option(label="Suomi")
    settle(page)
    expect(page.get_by_role("main").get_by_role("status")).to_contain_text("Tarkastetaan")
    finish.set()
    expect(verdict(page)).to_contain_text("36 kierrosta")


def test_a_file_chosen_during_an_audit_is_the_one_reported(page, choose, finish):
    with page.expect_request("**/audit?*"):
        choose(HISTORY.decode())
    choose(MANY_SHOES, "next.csv")
    expect(page.get_by_role("main").get_by_role("status")).to_contain_text("next.csv")
    finish.set()
    expect(verdict(page)).to_contain_text("36 coups")


def test_the_report_grows_and_shrinks_with_its_sections(page, choose):
    fits = """() => {
        const frame = document.querySelector(".report");
        return frame.clientHeight === frame.contentDocument.documentElement.offsetHeight;
    }"""
    choose(MANY_SHOES)
    heights = []
    for _ in range(2):
        page.frame_locator(".report").locator("summary").last.click()
        page.wait_for_function(fits)
        heights.append(page.locator(".report").bounding_box()["height"])
    assert heights[0] > heights[1]


@pytest.mark.skipif(not AXE.exists(), reason="axe-core was not found. Run npm ci.")
def test_a_question_fits_a_phone_and_keeps_its_choices_in_another_language(page, choose, faults):
    page.set_viewport_size(PHONE)
    choose(NO_CLUE)
    asked(page, faults)
    page.get_by_label("What the column eka holds").select_option("winner")
    page.get_by_label("Language").select_option(label="Suomi")
    settle(page)
    expect(page.get_by_label("Sarakkeen eka sisältö")).to_have_value("winner")
    asked(page, faults)
    page.evaluate(AXE.read_text(encoding="utf-8"))
    assert [found["id"] for found in page.evaluate("axe.run()")["violations"]] == []
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_the_empty_screen_shows_a_history_and_offers_a_sample(page, choose):
    expect(page.locator(".history-example tbody tr").first).to_contain_text("9h Kd")
    press(page, "Try a sample with two faults")
    expect(verdict(page, "faults")).to_contain_text("2 faults")
    expect(page.locator(".history-example")).to_be_hidden()


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("board.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "board.png is a picture"),
        ("empty.csv", b"", "empty"),
        ("shopping.txt", b"milk\neggs\nbread\nbutter\n", ""),
        ("shopping.csv", b"item,qty\nmilk,2\neggs,12\nbread,1\nbutter,1\napples,6\n", ""),
    ],
    ids=["picture", "empty", "shopping", "shopping with numbers"],
)
def test_a_file_that_is_no_history_is_told_what_would_work(
    page, choose, faults, tmp_path, name, content, words
):
    choose(HISTORY.decode())
    expect(page.locator(".history-example")).to_be_hidden()
    expect(verdict(page)).to_be_visible()
    (tmp_path / name).write_bytes(content)
    page.locator(".dropzone input").set_input_files(tmp_path / name)
    expect(page.locator(".history-example")).to_be_visible()
    expect(page.locator(".complaint:not(:empty), .asking")).to_contain_text(words)
    expect_refusal(faults, 422)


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


def test_a_bet_file_is_taken_after_its_history_or_with_it(page, choose):
    choose(ON_OWN_BET)
    expect(verdict(page)).to_be_visible()
    press(page, "Read it this way")  # This must not give up the unknown bet's column.
    expect(page.get_by_text("Your answers are in use.")).to_be_attached()
    choose(OWN_BET, "my-tie.toml")
    expect(verdict(page, "faults")).to_contain_text("1 fault")
    expect(role(page, "bet_my-tie")).to_have_value("bet_my-tie")
    page.reload()
    page.wait_for_selector(".dropzone")
    nameless = OWN_BET.partition("\n")[2]
    drop(page, {"my-tie.toml": nameless, "mine.csv": ON_OWN_BET})
    expect(verdict(page, "faults")).to_contain_text("1 fault")


def test_a_bad_bet_file_can_be_removed(page, choose, faults):
    drop(page, {"mine.csv": HISTORY.decode(), "bad.toml": OWN_BET.replace("winner", "winer")})
    expect(page.locator(".complaint")).to_contain_text("The bet file: ")
    expect_refusal(faults, 422)
    press(page, "Remove: bad.toml")
    expect(verdict(page)).to_be_visible()


def test_a_mapping_loaded_over_another_file_waits_for_its_own(page, choose, faults):
    choose(HISTORY.decode())
    expect(verdict(page)).to_be_visible()
    choose(ANIMALS, "animals.toml")
    expect(page.locator(".complaint")).to_contain_text("no column")
    expect_refusal(faults, 422)
    choose(NO_CLUE, "animals.csv")
    expect(verdict(page)).to_contain_text("12 coups")
    expect(page.locator(".attached")).to_contain_text("The mapping animals.toml is in use.")


@pytest.mark.parametrize("order", [1, -1])
def test_a_mapping_dropped_with_its_file_is_used(page, choose, order):
    drop(page, dict([("animals.csv", NO_CLUE), ("animals.toml", ANIMALS)][::order]))
    expect(verdict(page)).to_contain_text("12 coups")


def test_two_histories_at_once_are_refused(page, choose):
    drop(page, {"one.csv": MANY_SHOES, "two.csv": EZ_PAYS})
    expect(page.locator("#notice")).to_contain_text("one history at a time")
    expect(page.locator(".report")).to_have_count(0)


def test_chosen_roles_outlast_a_change_of_table_but_not_of_file(page, choose, faults):
    choose(NO_CLUE)
    asked(page, faults)
    role(page, "eka").select_option("winner")
    role(page, "toka").select_option("dealer")
    page.get_by_label("“kissa” means").select_option("tie")
    page.get_by_text("Table rules and how").click()
    page.get_by_role("combobox", name="Table").select_option("ez")
    asked(page, faults)
    expect(role(page, "toka")).to_have_value("dealer")
    expect(page.get_by_label("“kissa” means")).to_have_value("tie")
    choose(NO_CLUE, "next.csv")
    expect(page.locator(".asking")).to_contain_text("next.csv")
    asked(page, faults)
    expect(role(page, "toka")).not_to_have_value("dealer")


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


def test_a_question_has_the_rows_first_and_then_the_offers_in_order(page, choose, faults, tmp_path):
    page.set_viewport_size(SMALL_PHONE)
    choose(NO_CLUE)
    asked(page, faults)
    with pytest.raises(Ambiguity) as question:
        audit(tmp_path / "mine.csv")
    offers = page.locator(".offered-readings").get_by_role("button")
    expect(offers).to_have_text(question.value.to_dict()["offers"])
    for shown in (role(page, "eka"), offers.first):
        expect(shown).to_be_in_viewport(ratio=1)
    assert role(page, "eka").bounding_box()["y"] < offers.first.bounding_box()["y"]
    # An offer would undo the change without saying so.
    role(page, "toka").select_option("dealer")
    expect(page.locator(".offered-readings")).to_be_hidden()
    role(page, "toka").select_option("ignore")
    offers.first.click()
    expect(verdict(page)).to_contain_text("12 coups")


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

"""Entering, correcting and undoing coups, and what the scorecard then says."""

from random import Random

import pytest

from baccarat import BaccaratError, Shoe, language
from baccarat.odds import analyse
from baccarat.scoring import Entry, Scorecard
from baccarat.scoring.output import entry_words, score_data
from baccarat.scoring.scorecard import MOST_COUPS
from tests.scoring.generated import random_scorecard, scorecard_of


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("b", "Banker wins."),
        (" Pelaaja ", "Player wins."),
        ("和", "It is a tie."),
        ("B’", "Banker wins. Banker has a pair."),
        ("t: 6", "It is a tie, 6–6. Player has a pair. Banker has a pair."),
        ("p. 8", "Player wins with 8. Player has a pair."),
        ("j 7–5", "Banker wins 7–5."),
        ("t 7 6 K", "Banker wins 7–6."),
        ("2 3 5 / 2 4", "Banker wins 6–0."),
        (
            "2 K 3 7 !",
            "Banker wins 7–5. This is a misdeal. Player stood on 5, and must draw. "
            "Player draws on 0–5 and stands on 6–7.",
        ),
    ],
)
def test_a_line_is_announced_as_it_was_meant(line, words):
    assert [entry_words(entry) for entry in scorecard_of(line).entries] == [words]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("", "is not a coup"),
        ("x", "is not a coup"),
        ("b p", "is not a coup"),
        ("b" * 10_000, "is not a coup"),
        ("b 3-7", "cannot win when Player has 7 and Banker has 3"),
        ("p 0", "cannot win"),
        ("t 6-5", "same total"),
        ("b 12", "from 0 to 9"),
        ("2 x", "is not a card"),
        ("4 2 5 3 7", "Too many cards"),
        ("2 3 / K 7", "must draw.* flag it as a misdeal"),
        ("4 5 / 2 3 !", "follow the rules"),
        ("4 2 5 3 7 !", "Either hand"),
        ("4 / 2 3 !", "two or three cards"),
    ],
    ids=lambda value: value[:20],
)
def test_a_slip_is_refused_in_one_line(line, reason):
    with pytest.raises(BaccaratError, match=reason) as refused:
        Scorecard().enter(line)
    assert "\n" not in str(refused.value)


@pytest.mark.parametrize("code", ["en", "fi", "zh"])
def test_every_entry_can_be_typed_again_as_it_is_written(code):
    with language(code):
        for seed in range(20):
            scorecard = random_scorecard(Random(seed))
            assert scorecard_of(*map(str, scorecard.entries)) == scorecard


def test_a_shoe_entered_card_by_card_gives_the_engines_turns_winners_and_odds():
    shoe, scorecard = Shoe.shuffled(seed=1), Scorecard()
    coups = [shoe.deal() for _coup in range(15)]
    for coup in coups:
        for step in (step for step in coup.steps if step.card):
            assert score_data(scorecard)["next"] == step.side
            scorecard = scorecard.enter_cards([step.card])
    shown = [(entry.winner, entry.natural) for entry in scorecard.entries]
    assert shown == [(coup.winner, coup.natural) for coup in coups]
    assert (
        scorecard.odds().bets
        == analyse(remove=[card for coup in coups for card in coup.cards]).bets
    )


def test_there_are_no_odds_without_every_coups_cards_or_during_a_coup():
    assert scorecard_of("4 2 5 3", "b").odds() is None
    assert scorecard_of("4 2 5 3", "7").odds() is None
    assert scorecard_of("4 2 5 3", "b").correct(2, "2 3 / K 7 !").odds().counts[7] == 31


def test_during_a_coup_t_is_a_ten_and_a_result_is_refused():
    assert score_data(scorecard_of("4", "t"))["pending"] == ["4", "T"]
    with pytest.raises(BaccaratError, match="in progress"):
        scorecard_of("4", "b")


def test_a_card_that_the_decks_cannot_hold_is_refused():
    with pytest.raises(BaccaratError, match="Too many of 9h"):
        Scorecard(decks=1).enter("9h K K K").enter("9h")


def test_coups_can_be_corrected_inserted_removed_and_undone():
    scorecard = scorecard_of("b", "b", "b", "4").correct(2, "p").insert(1, "t").remove(4)
    assert scorecard == scorecard_of("t", "b", "p", "4")
    assert scorecard.undo().undo() == scorecard_of("t", "b")
    for number in (0, 4):
        with pytest.raises(BaccaratError, match="from 1 to 3"):
            scorecard.correct(number, "b")
    with pytest.raises(BaccaratError, match="not over"):
        scorecard.correct(1, "2 2 3 4")


def test_a_full_shoe_asks_for_a_new_one():
    with pytest.raises(BaccaratError, match="Start a new shoe"):
        Scorecard(entries=(Entry.of_result("tie"),) * MOST_COUPS).enter("b")


def test_the_run_is_remarked_on_only_while_it_lasts():
    eight = scorecard_of(*"bbbbtbbbb")
    assert score_data(eight)["run"] == "Eight in a row comes in about one shoe in four."
    assert score_data(eight.enter("p"))["run"] is None

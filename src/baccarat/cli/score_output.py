"""What `baccarat score` prints."""

import sys
from collections.abc import Iterable

from baccarat.cli.output import console, grid, say
from baccarat.game.table import Table
from baccarat.game.words.explanations import coup_sentences, result_sentence
from baccarat.game.words.names import faces, side_name
from baccarat.i18n import _, join_clauses, labelled, percent, printable, prose
from baccarat.odds.streaks_words import run_sentence
from baccarat.roads.terminal import roads_picture
from baccarat.scoring import Scorecard, ScoreFile
from baccarat.scoring.output import entry_words, tallies_data
from baccarat.scoring.scorecard import dealing_of


def show_opening(file: ScoreFile, path: str | None) -> None:
    say(_("This scorecard records the past. It predicts nothing."), style="bold")
    if path is None:
        say(_("Nothing is saved. To keep the score, name a file: baccarat score evening.csv"))
    else:
        say(_("Each coup is saved in {path}.", path=printable(path)))
    show_help()
    if file.scorecard.entries:
        say(prose([_("Shoe {number} goes on.", number=file.shoe), _tallies(file.scorecard)]))
    elif file.shoe > 1:
        message = _(
            "The file's last shoe holds something that a scorecard cannot keep, such as stakes or "
            "notes, so it is left as it is."
        )
        say(prose([message, _("Shoe {number} starts.", number=file.shoe)]))


def show_help() -> None:
    say(
        "",
        _("Type b, p or t for a coup. Add ' for a Banker pair, . for a Player pair, : for both."),
        _("Totals may follow, like b 7-5. Or type the cards in shoe order, like 2 2 3 4 5."),
        _("For a misdeal, type Player's cards, /, Banker's cards and !, like 2 3 / 2 4 !"),
        _("fix 12 p · insert 12 t · delete 12 · list · name Friday"),
        _("u undo · n new shoe · r roads · ? help · q quit"),
        "",
    )


def show_roads(scorecard: Scorecard) -> None:
    say(roads_picture(scorecard.roads(), console().width))


def show_coups(scorecard: Scorecard) -> None:
    rows = [
        (str(number), faces(entry.player_cards), faces(entry.banker_cards), entry_words(entry))
        for number, entry in enumerate(scorecard.entries, 1)
    ]
    if scorecard.name:
        say(printable(scorecard.name), style="bold")
    say(grid((_("Coup"), side_name("player"), side_name("banker"), _("Result")), rows, words=4))


def show_turn(scorecard: Scorecard) -> None:
    """Say who gets the next card of the coup in progress, and why."""
    coup = dealing_of(scorecard).coup(scorecard.pending)
    say(*coup_sentences(coup))
    say(result_sentence(coup), style="bold")


def coup_words(scorecard: Scorecard, number: int) -> str:
    return labelled(_("Coup {number}", number=number), entry_words(scorecard.entries[number - 1]))


def last_coup_sentences(scorecard: Scorecard) -> list[str]:
    """Announce the last coup, after explaining its draws if its cards were entered."""
    last = scorecard.entries[-1]
    draws = (
        coup_sentences(dealing_of(scorecard).coup(last.cards))
        if last.cards and not last.misdeal
        else []
    )
    return [*draws, coup_words(scorecard, len(scorecard.entries))]


def show_change(scorecard: Scorecard, sentences: Iterable[str], table: Table) -> None:
    """Say what changed, and how the shoe now stands."""
    # In a pipe, the roads after every line would bury the rest.
    if sys.stdout.isatty():
        say()
        show_roads(scorecard)
    say(*sentences, _tallies(scorecard))
    if run := run_sentence((entry.winner for entry in scorecard.entries), table):
        say(prose([run, _("A run says nothing about who wins the next coup.")]), style="dim")
    if scorecard.entries and (odds := scorecard.odds()):
        chances = join_clauses(
            f"{side_name(side)} {percent(chance)}" for side, chance in odds.probabilities.items()
        )
        say(_("The next coup, from the cards that are left: {chances}.", chances=chances))


def _tallies(scorecard: Scorecard) -> str:
    return _(
        "Coups played: {coups}. Player won {player}, Banker {banker}, ties {tie}.",
        **tallies_data(scorecard),
    )

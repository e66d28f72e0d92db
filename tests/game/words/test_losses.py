from random import Random

import pytest

from baccarat import Bet, Coup, language, load_bet
from baccarat.game.bets import deciding_line, nets_per_stake
from baccarat.game.coup import facts_of
from baccarat.game.words.bets import condition_words
from baccarat.game.words.losses import loss_sentence, winning_requirements
from tests.catalogue import ORDINARY_BETS
from tests.game.words.coups import some_coup
from tests.odds.random_bets import random_bet


def meets_one(lines, facts):
    return deciding_line(Bet("needs", tuple(lines)), facts) < len(lines)


def test_what_is_said_of_a_loss_is_true_of_every_win():
    random = Random(1)
    coups = [some_coup(random) for _ in range(200)]
    bets = [*map(load_bet, ORDINARY_BETS), *(random_bet(random) for _ in range(40))]
    compared = 0
    for bet in bets:
        decided = [(coup, deciding_line(bet, facts_of(coup))) for coup in coups]
        wins = [facts_of(coup) for coup, line in decided if nets_per_stake(bet)[line] > 0][:25]
        for lost in [coup for coup, line in decided if line == len(bet.lines)][:10]:
            needed, said = (
                winning_requirements(bet, facts_of(lost)),
                loss_sentence(bet, facts_of(lost)),
            )
            assert not meets_one(needed, facts_of(lost))
            assert all(meets_one(needed, win) for win in wins), said
            assert said.startswith("None") or all(condition_words(n) in said for n in needed)
            compared += len(wins)
    assert compared > 5000


@pytest.mark.parametrize(
    ("bet", "cards", "said"),
    [
        ("dragon-bonus-banker", "9 2 K 3", "It wins only when Banker wins, but here Player wins."),
        (
            "dragon-bonus-banker",
            "6 7 K K",
            "It wins only when the totals differ by 4–9 or there is a natural, "
            "but here the totals differ by 1 and neither hand is a natural.",
        ),
        ("matching-dragon-aces", "6 7 K K", "It wins only when the coup has at least 1 ace."),
        ("nines", "6 7 K K", "None of its paylines applies to this coup."),
    ],
)
def test_a_loss_accounts_for_all_the_winning_lines(bet, cards, said):
    assert loss_sentence(load_bet(bet), facts_of(Coup(cards))) == said


def test_a_chinese_reason_ends_in_a_chinese_full_stop():
    with language("zh"):
        assert loss_sentence(load_bet("dragon-7"), facts_of(Coup("6 7 K K"))).endswith("。")

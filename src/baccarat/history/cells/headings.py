"""Guess a column's role from its heading, in English, Finnish or Chinese.

A heading is split into words, and each word is mapped to a *sense*, which is one English word for
all its synonyms. "Pelaajan kortit" and "playerCards" both have the senses "player" and "cards".
Tables then map sets of senses to roles. This module also has the patterns for rows that are not
coups, such as "New shoe".
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from baccarat.history.cells.words import CELL_PREFIX, tidy

_SENSES = {
    word: sense
    for sense, words in {
        "player": "player players p punto pelaaja pelaajan 閒 闲 閑 閒家 闲家 閑家",
        "banker": "banker bankers bank b j banco banko dealer jakaja jakajan pankki pankin "
        "pankkiiri pankkiirin 莊 庄 莊家 庄家",
        "tie": "tie ties tasapeli 和 和局",
        "cards": "card cards c kortti kortit 牌 手牌 牌面 扑克 撲克",
        "order": "order sequence dealt deal järjestys jakojärjestys jakojärjestyksessä "
        "顺序 順序 发牌 發牌",
        "hand": "hand hands käsi käden",
        "total": "total totals tot score scores point points pts value values val sum arvo "
        "pisteet summa yhteensä 点 點 点数 點數 总 總",
        "count": "count",
        "natural": "natural naturaali luonnollinen 天牌 例牌",
        "status": "status tila 状态 狀態",
        "balance": "balance bankroll bal wallet funds saldo kassa 余额 餘額 结余 結餘",
        "before": "before start starting initial opening ennen alku 前",
        "after": "after end ending closing jälkeen loppu 后 後",
        "running": "running cumulative cum kertymä 累计 累計",
        "pair": "pair pairs pari parit 对 對 对子 對子",
        "shoe": "shoe boot kenkä kengän 靴 牌靴 靴号 靴號 靴次 靴数 靴數",
        "new": "new uusi 新",
        "table": "table session pöytä pöydän istunto 桌 台 枱 桌号 桌號 台号 台號",
        "game": "game peli",
        "coup": "coup round kierros kierroksen jako 局 局号 局號 局数 局數 局次 "
        "回合 轮 輪 铺 鋪 手数 手數",
        "number": "number no num nr n # nro numero 号 號 序号 序號",
        "id": "id index idx tunnus 编号 編號",
        "winner": "winner winning voittaja 赢家 贏家 胜方 勝方 赢方 贏方",
        "result": "result results outcome outcomes call decision tulos tulokset lopputulos "
        "结果 結果 开奖 開獎 赛果 賽果 胜负 勝負 路单 路單",
        "win": "win wins won winnings voitto voitot voitti 赢 贏 胜 勝",
        "bet": "bet bets wager wagers wagered stake stakes staked panos panokset veto "
        "注 下注 投注 押 押注 注码 註碼 注碼 本金",
        "side": "side type on choice pick selection prediction guess kohde valinta "
        "方 区域 區域 类型 類型",
        "amount": "amount amt size määrä 额 額 金额 金額",
        "net": "net profit profits pnl pl gain netto tuotto "
        "净 淨 盈亏 盈虧 输赢 輸贏 盈利 净利 淨利",
        "loss": "loss losses lose lost tappio",
        "paid": "payout payouts payoff paid payment return returns returned maksu voitonmaksu "
        "palautus 派彩 赔付 賠付 派奖 派獎",
        "1": "1 1st first one ensimmäinen eka 一",
        "2": "2 2nd second two toinen 二",
        "3": "3 3rd third three draw drawn kolmas 三 补 補",
        "4": "4 4th fourth neljäs 四",
        "5": "5 5th fifth viides 五",
        "6": "6 6th sixth kuudes 六",
        # These words add nothing to a heading's meaning.
        "": "final actual the of in s is who rank text name eur usd cny hkd units 第 张 張 的 元",
    }.items()
    for word in words.split()
}
# The words that are looked for within a run-together heading such as "playercards". Latin words of
# one or two letters are left out, because they would match too much.
_PARTS = sorted((w for w in _SENSES if len(w) > 2 or not w.isascii()), key=len, reverse=True)
_PART = re.compile("|".join([*_PARTS, "^[pb]", "(?<=^[pb])c$", "(?<=...)(?:id|no)$"]))
_WORD = re.compile(r"\d(?:st|nd|rd|th)\b|\d+|[^\W\d_]+|#")
# The sense of any word that is not listed.
UNKNOWN = "?"
PEOPLE = {
    role: frozenset(words.split())
    for role, words in {
        "patron": "patron player customer member guest user username bettor asiakas pelaaja "
        "会员 會員 玩家",
        "dealer": "dealer croupier pelinhoitaja jakaja 荷官",
    }.items()
}
MULTIPLIER_WORDS = frozenset(
    ["multiplier", "multipliers", "kerroin", "kertoimet", "倍数", "倍數", "倍率", "乘数", "乘數"]
)

NEW_SHOE = re.compile(
    r"\W*(?:(?:new|next|end of|start of|uusi)[ _-]?(?:shoe|kenkä)\b|(?:re)?shuffl|sekoitus"
    r"|(?:shoe|kenkä)(?:[ _-](?:start|end|change))?\W*(?:\d|$)"
    r"|新靴|新牌靴|洗牌|[换換]靴|第.{1,6}靴)"
)
SUMMARY = re.compile(r"\W*(?:(?:grand |sub)?totals?|sum|yhteensä|summa|[合总總小][计計])\W*$")
# A comment, a code fence, or the rule under a Markdown header.
# A spreadsheet error such as #REF! starts like a comment, but stands for a lost value.
REMARK = re.compile(r"#(?![\w/]+[!?]|n/a|puuttuu)|//|```|[-=_*:|+ ]{3,}$")


def name_words(name: str) -> list[str]:
    """Split a heading into lower-case words, also where they are run together."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", name[:CELL_PREFIX])
    text = re.sub(r"\bp ?[/&] ?l\b", "pnl", tidy(spaced))
    words = []
    for word in _WORD.findall(text):
        keep_unsplit = word in _SENSES or _PART.sub("", word)
        words += [word] if keep_unsplit else _PART.findall(word)
    return words


def sense_of(word: str) -> str:
    return _SENSES.get(word, UNKNOWN)


@lru_cache(maxsize=1024)
def _senses(name: str) -> frozenset[str]:
    return frozenset(map(sense_of, name_words(name))) - {""}


def senses(name: str) -> frozenset[str]:
    """Return the senses of a heading's words: "Pelaajan kortit" gives player and cards."""
    return _senses(name[:CELL_PREFIX])


def name_key(name: str) -> str:
    """Return a key that is equal for names which differ only in case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", tidy(name)) or tidy(name)


class HeadingRoles(NamedTuple):
    """The roles that a heading suggests, with the likeliest first.

    A *clear* heading names its role outright, and is believed even if the cells are wrong. Any
    other is only a hint. Besides the roles of `settings.ROLES` there are "paid", for any kind of
    payout, and those for a single card, like "card_1" and "player_3".
    """

    roles: tuple[str, ...] = ()
    is_clear: bool = False


# Each entry has a sense that the heading must have, the other senses that it may have, and the
# roles that it then suggests. A question mark makes the heading only a hint. The first entry that
# matches is used. This table is for headings that also name a hand, which is prefixed to the role.
_ROLES_FOR_ONE_HAND = (
    ("pair", "", "pair"),
    ("natural", "hand win", "natural"),
    ("cards", "hand order", "cards total"),
    ("hand", "", "cards total"),
    ("total", "cards hand result", "total cards"),
    ("result", "cards hand", "? total cards"),
    ("count", "hand", "? total"),
    ("win", "winner", "won"),
    ("winner", "", "won"),
)
_ROLES_FOR_A_COUP = (
    ("tie", "win", "? tie_won"),
    ("natural", "", "natural"),
    ("pair", "side result", "pairs"),
    ("new", "shoe", "new_shoe"),
    ("cards", "order hand shoe coup game", "cards"),
    ("order", "shoe hand", "? cards"),
    ("shoe", "number id", "shoe"),
    ("table", "number id", "table"),
    ("coup", "number id shoe hand game", "coup"),
    ("hand", "number id shoe game", "cards coup"),
    ("game", "number id", "? coup"),
    ("number", "id", "? coup"),
    ("id", "", "? coup"),
    ("winner", "hand side coup game result", "winner"),
    ("balance", "after total amount", "balance"),
    ("balance", "before total amount", "balance_before"),
    ("running", "net win total result", "? running_net"),
    ("loss", "amount total", "? net"),
    ("win", "", "winner status paid"),
    ("loss", "win amount", "net status"),
    ("net", "loss win amount total result bet hand coup game paid", "net"),
    ("result", "hand coup game side", "winner results status paid"),
    ("win", "side", "winner"),
    ("paid", "amount total win bet", "paid"),
    ("status", "bet", "? status"),
    ("result", "bet", "? status paid"),
    ("win", "bet", "? status paid"),
    ("win", "amount total", "paid"),
    ("bet", "side amount total hand", "stake bet"),
    ("side", "", "? bet"),
    ("amount", "", "? stake"),
)


def _look_up(
    meant: frozenset[str], table: Iterable[tuple[str, str, str]], side: str
) -> HeadingRoles:
    for needed, allowed, roles in table:
        if needed in meant and meant <= {needed, *allowed.split()}:
            return HeadingRoles(
                tuple(side + role for role in roles.lstrip("?").split()), roles[0] != "?"
            )
    return HeadingRoles()


def _roles_of_senses(meant: frozenset[str]) -> HeadingRoles:
    position, sides = meant & set("123456"), meant & {"player", "banker"}
    rest = meant - position - sides
    if len(sides) != 1:
        if len(position) == 1 and not sides and rest == {"cards"}:
            return HeadingRoles((f"card_{min(position)}",))
        return _look_up(meant, _ROLES_FOR_A_COUP, "")
    side = f"{min(sides)}_"
    if len(position) == 1 and min(position) < "4" and rest <= {"cards", "hand", "total", "number"}:
        return HeadingRoles((side + min(position),))
    if meant == sides:
        return HeadingRoles(tuple(side + role for role in ("cards", "total", "won")))
    return _look_up(meant - sides, _ROLES_FOR_ONE_HAND, side)


@lru_cache(maxsize=4096)
def heading_roles(name: str) -> HeadingRoles:
    """Return the roles that a heading suggests.

    For a nested key like args.game.winner, outer keys are dropped until the rest means something,
    which then counts only as a hint. A key that names a side or a pair is never dropped.
    """
    keys = name[-CELL_PREFIX:].split(".")
    for start in range(len(keys)):
        if (found := _roles_of_senses(senses(" ".join(keys[start:])))).roles:
            return found._replace(is_clear=found.is_clear and not start)
        if senses(keys[start]) & {"player", "banker", "tie", "pair"}:
            break
    return HeadingRoles()


def names_a_coup(roles: Iterable[str]) -> bool:
    """Return whether columns with these roles could tell how a coup went."""
    sides = {role.partition("_")[0] for role in roles}
    return {"player", "banker"} <= sides or bool(sides & {"winner", "cards", "card"})

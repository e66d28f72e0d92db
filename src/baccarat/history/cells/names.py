"""The words of column names and marker rows, in English, Finnish and Chinese."""

import re
from functools import lru_cache

from baccarat.history.cells.words import tidy

_SENSES = {
    word: sense
    for sense, words in {
        "player": "player players p punto pelaaja pelaajan 閒 闲 閑 閒家 闲家 閑家",
        "banker": "banker bankers bank b j banco dealer jakaja jakajan pankki pankin pankkiiri "
        "pankkiirin 莊 庄 莊家 庄家",
        "tie": "tie ties tasapeli 和 和局",
        "cards": "card cards c kortti kortit 牌 手牌 牌面 扑克 撲克",
        "order": "order sequence dealt deal järjestys jakojärjestys jakojärjestyksessä "
        "顺序 順序 发牌 發牌",
        "hand": "hand hands käsi käden",
        "total": "total totals tot score scores point points pts value values val sum count arvo "
        "pisteet summa yhteensä 点 點 点数 點數 总 總",
        "pair": "pair pari 对 對 对子 對子",
        "shoe": "shoe boot kenkä kengän 靴 牌靴 靴号 靴號 靴次 靴数 靴數",
        "new": "new uusi 新",
        "table": "table session pöytä pöydän istunto 桌 台 枱 桌号 桌號 台号 台號",
        "coup": "coup round game kierros kierroksen jako peli 局 局号 局號 局数 局數 局次 "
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
        "net": "net profit profits pnl pl loss lose gain netto tuotto tappio "
        "净 淨 盈亏 盈虧 输赢 輸贏 盈利 净利 淨利",
        "paid": "payout payouts payoff paid payment return returns returned maksu voitonmaksu "
        "palautus 派彩 赔付 賠付 派奖 派獎",
        "1": "1 1st first one ensimmäinen eka 一",
        "2": "2 2nd second two toinen 二",
        "3": "3 3rd third three draw drawn kolmas 三 补 補",
        "4": "4 4th fourth neljäs 四",
        "5": "5 5th fifth viides 五",
        "6": "6 6th sixth kuudes 六",
        "": "final the of in s is who rank text name eur usd cny hkd units 第 张 張 的 元",
    }.items()
    for word in words.split()
}
# Single letters are left out of run-together names, where they would spell too much.
_PARTS = sorted((w for w in _SENSES if len(w) > 2 or not w.isascii()), key=len, reverse=True)
_PART = re.compile("|".join([*_PARTS, "^[pb]", "(?<=^[pb])c$", "(?<=...)(?:id|no)$"]))
_WORD = re.compile(r"\d(?:st|nd|rd|th)\b|\d+|[^\W\d_]+|#")
UNKNOWN = "?"
_NATURAL = ("natural", "isnatural", "naturaali", "luonnollinen", "天牌", "例牌")

NEW_SHOE = re.compile(
    r"\W*(?:(?:new|next|end of|start of|uusi)[ _-]?(?:shoe|kenkä)\b|(?:re)?shuffl|sekoitus"
    r"|(?:shoe|kenkä)(?:[ _-](?:start|end|change))?\W*(?:\d|$)"
    r"|新靴|新牌靴|洗牌|[换換]靴|第.{1,6}靴)"
)
SUMMARY = re.compile(r"\W*(?:(?:grand |sub)?totals?|sum|yhteensä|summa|[合总總小][计計])\W*$")
VOID = re.compile(r"void(?:ed)?|cancell?ed|misdeal|mitätöity|peruttu|取消|作[废廢]|[无無]效")
# A comment, a code fence, or the rule under a Markdown header.
REMARK = re.compile(r"#|//|```|[-=_*:|+ ]{3,}$")


def name_words(name: str) -> list[str]:
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", name[:200])
    text = re.sub(r"\bp ?[/&] ?l\b", "pnl", tidy(spaced))
    words = []
    for word in _WORD.findall(text):
        whole = word in _SENSES or _PART.sub("", word)
        words += [word] if whole else _PART.findall(word)
    return words


def sense_of(word: str) -> str:
    return _SENSES.get(word, UNKNOWN)


@lru_cache(maxsize=1024)
def _senses(name: str) -> frozenset[str]:
    return frozenset(map(sense_of, name_words(name))) - {""}


def senses(name: str) -> frozenset[str]:
    """What the words of a column's name mean: "Pelaajan kortit" gives player and cards."""
    return _senses(name[:200])


def name_key(name: str) -> str:
    """The same for names that differ only in case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", tidy(name)) or tidy(name)


def _hand_roles(side: str, rest: frozenset[str]) -> list[str]:
    position = rest & set("123")
    if len(position) == 1 and rest - position <= {"cards", "hand", "total", "number"}:
        return [f"{side}_{min(position)}"]
    if rest == {"pair"}:
        return [f"{side}_pair"]
    if not rest:
        return [f"{side}_cards", f"{side}_total", f"{side}_won"]
    if rest <= {"cards", "hand"}:
        return [f"{side}_cards", f"{side}_total"]
    if rest <= {"total", "cards", "hand", "result"}:
        return [f"{side}_total", f"{side}_cards"]
    return [f"{side}_won"] if rest <= {"win", "winner"} else []


# A sense that the name must have, the others that it may have, and what it could then hold.
_ROLES = (
    ("tie", "win", "tie_won"),
    ("new", "shoe", "new_shoe"),
    ("cards", "order hand shoe coup", "cards"),
    ("order", "shoe hand", "cards"),
    ("shoe", "number id", "shoe"),
    ("table", "number id", "table"),
    ("coup", "number id shoe hand", "coup"),
    ("hand", "number id shoe", "cards coup"),
    ("number", "id", "coup"),
    ("id", "", "coup"),
    ("winner", "hand side coup result", "winner"),
    ("net", "win amount total result bet hand coup paid", "net"),
    ("result", "hand coup side", "winner results paid"),
    ("win", "side", "winner paid"),
    ("paid", "amount total win bet", "paid"),
    ("win", "amount total", "paid"),
    ("bet", "side amount total hand", "stake bet"),
    ("side", "", "bet"),
    ("amount", "", "stake"),
)


def possible_roles(name: str) -> list[str]:
    """What a column of this name could hold, likeliest first. Its contents then decide."""
    meant = senses(name)
    if name_key(name[:200]) in _NATURAL:
        return ["natural"]
    if len(sides := meant & {"player", "banker"}) == 1:
        return _hand_roles(min(sides), meant - sides)
    if len(position := meant & set("123456")) == 1 and meant - position == {"cards"}:
        return [f"card_{min(position)}"]
    for needed, allowed, roles in _ROLES:
        if needed in meant and meant <= {needed, *allowed.split()}:
            return roles.split()
    return []


def names_a_coup(roles: list[str]) -> bool:
    """Whether columns with these roles could tell how a coup went."""
    sides = {role.partition("_")[0] for role in roles}
    return {"player", "banker"} <= sides or bool(sides & {"winner", "cards", "card"})

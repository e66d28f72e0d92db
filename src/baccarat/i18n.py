"""The current language: its messages and its way of writing numbers."""

import gettext
import re
from collections.abc import Iterable
from contextvars import ContextVar
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from functools import cache, reduce
from pathlib import Path
from typing import Literal

_FOLDERS = Path(__file__).with_name("locale")
LANGUAGES = ("en", *sorted({path.parents[1].name for path in _FOLDERS.glob("*/LC_MESSAGES/*.mo")}))
current_language: ContextVar[str] = ContextVar("language", default="en")
_EVERY_DIGIT = Context(prec=400)  # Of the largest float. Python's default stops at 28.


@cache
def catalogue(code: str) -> gettext.NullTranslations:
    """Every part's catalogue for one language, chained."""
    chain = gettext.NullTranslations()
    for path in sorted(_FOLDERS.glob(f"{code}/LC_MESSAGES/*.mo")):
        with path.open("rb") as file:
            chain.add_fallback(gettext.GNUTranslations(file))
    return chain


def _(message: str, /, **values: object) -> str:
    text = catalogue(current_language.get()).gettext(message)
    return text.format(**values) if values else text


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Like `_`, with `{count}` filled in."""
    text = catalogue(current_language.get()).ngettext(singular, plural, count)
    return text.format(count=number(count), **values)


def N_(message: str) -> str:
    """Mark a message that is translated later."""
    return message


@cache
def typed_words(message: str) -> tuple[str, ...]:
    """The words of `message` and of all its translations: any of them may be typed."""
    texts = (catalogue(code).gettext(message) for code in LANGUAGES)
    return tuple(dict.fromkeys(word for text in texts for word in text.split()))


def key_for(message: str, code: str | None = None) -> str:
    """A word's first letter, or the English word's where that takes more than one key."""
    first = catalogue(code or current_language.get()).gettext(message)[0]
    return (first if first.isascii() else message[0]).lower()


def _locale(code: str) -> str:
    """Babel's name for a language. British English puts no comma before "or"."""
    return "en_GB" if code == "en" else code


def own_name(code: str) -> str:
    """What a language calls itself."""
    from babel import Locale

    return str(Locale.parse(_locale(code)).languages[code]).capitalize()


def language_of(setting: str) -> str:
    """The language of a locale like fi_FI.UTF-8 or, on Windows, Finnish_Finland. Else English."""
    name = re.split("[^a-z]", setting.lower())[0]
    if len(name) > 3:
        from babel import Locale

        names = Locale.parse(_locale("en")).languages
        name = next((code for code in LANGUAGES if names[code].lower() == name), name)
    return name if name in LANGUAGES else "en"


def _format(value: int | float | Decimal | Fraction, pattern: str, signed: bool) -> str:
    from babel.numbers import format_decimal  # Slow to import, and many runs show no amount.

    with localcontext(_EVERY_DIGIT):
        if isinstance(value, Fraction):
            value = Decimal(value.numerator) / value.denominator
        if not round(Decimal(str(value)).scaleb(len(pattern.partition(".")[2]))):
            value = 0  # What rounds to zero has no sign.
        elif signed:
            pattern = f"+{pattern};-{pattern}"
        return format_decimal(value, pattern, locale=_locale(current_language.get()))


def number(
    value: int | float | Decimal | Fraction, places: int | None = None, *, signed: bool = False
) -> str:
    """With `places` decimals, or with as many as it needs, up to eight."""
    if isinstance(value, int) and 0 <= value < 1000 and not places and not signed:
        return str(value)
    decimals = "########" if places is None else "0" * places
    return _format(value, f"#,##0.{decimals}".rstrip("."), signed)


def money(amount: Decimal, *, signed: bool = False) -> str:
    return number(amount, 2, signed=signed)


def percent(share: float | Fraction, places: int = 2, *, signed: bool = False) -> str:
    return _("{number}%", number=number(share * 100, places, signed=signed))


def chance_words(chance: float) -> str:
    """A small chance keeps its digits."""
    if chance >= 1e-4 or not chance:
        return percent(chance, 4)
    digits, _e, power = f"{chance:.2e}".partition("e")
    return f"{number(float(digits), 2)} × 10^{int(power)}"


def _listed(items: Iterable[object], style: Literal["standard", "or"]) -> str:
    from babel.lists import format_list

    return format_list(list(map(str, items)), style, _locale(current_language.get()))


def any_of(items: Iterable[object]) -> str:
    return _listed(items, "or")


def all_of(items: Iterable[object]) -> str:
    return _listed(items, "standard")


def _chained(items: Iterable[str], pair: str) -> str:
    first, *rest = list(items) or [""]
    return reduce(lambda first, second: pair.format(first=first, second=second), rest, first)


def prose(sentences: Iterable[str]) -> str:
    """Not every language puts a space between sentences."""
    return _chained(sentences, _("{first} {second}"))


def join_clauses(clauses: Iterable[str]) -> str:
    return _chained(clauses, _("{first}; {second}"))


def join_conditions(clauses: Iterable[str]) -> str:
    """Babel's "and" is for nouns, and a language may have another for clauses."""
    *others, last = list(clauses) or [""]
    start = [_chained(others, _("{first}, {second}"))] if others else []
    return _chained([*start, last], _("{first} and {second}"))


def labelled(label: object, text: object) -> str:
    return _("{label}: {text}", label=label, text=text)


@cache
def number_signs(code: str) -> tuple[str, str]:
    """A language's decimal sign, and the sign that groups its digits."""
    from babel.numbers import get_decimal_symbol, get_group_symbol

    return get_decimal_symbol(_locale(code)), get_group_symbol(_locale(code))


def printable(text: object, longest: int = 200) -> str:
    """A user's text, shortened, with control characters spelt out so no terminal obeys them."""
    whole = str(text)
    shown = whole if len(whole) <= longest else whole[: longest - 1] + "…"
    return "".join(c if c.isprintable() or c == "\xa0" else ascii(c)[1:-1] for c in shown)


def quoted(text: object) -> str:
    return _("“{text}”", text=printable(text))

"""Translates messages, and formats numbers and lists, in the current language.

The current language is a context variable, so the server can answer concurrent requests in
different languages. `baccarat.language` sets it. See docs/translating.md for adding a message.
"""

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
# This precision holds every digit of the largest float. Decimal's default is 28 digits.
_EVERY_DIGIT = Context(prec=400)
# An exact number from here up is shown as a power of ten. The ways of a shoe are all below this,
# but the odds against a long streak can have thousands of digits.
_LARGEST_IN_FULL = 10**40
# Below this chance, a percentage with four decimals has under three significant digits.
_SMALLEST_PERCENTAGE = 1e-4


@cache
def catalogue(code: str) -> gettext.NullTranslations:
    """Return one language's translations, from the catalogues of all parts of the program."""
    chain = gettext.NullTranslations()
    for path in sorted(_FOLDERS.glob(f"{code}/LC_MESSAGES/*.mo")):
        with path.open("rb") as file:
            chain.add_fallback(gettext.GNUTranslations(file))
    return chain


def _(message: str, /, **values: object) -> str:
    """Translate `message`, and fill its `{placeholders}` from `values`."""
    text = catalogue(current_language.get()).gettext(message)
    return text.format(**values) if values else text


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Translate the form of a message that suits `count`, and fill in `{count}` and `values`."""
    text = catalogue(current_language.get()).ngettext(singular, plural, count)
    return text.format(count=number(count), **values)


def N_(message: str) -> str:
    """Mark a message for the catalogues without translating it. Pass it to `_` when it is shown."""
    return message


@cache
def typed_words(message: str) -> tuple[str, ...]:
    """Return the words of `message` and of all its translations.

    This is for commands that the user types, such as "q quit exit". Every language's words are
    accepted, whichever language is current.
    """
    texts = (catalogue(code).gettext(message) for code in LANGUAGES)
    return tuple(dict.fromkeys(word for text in texts for word in text.split()))


def key_for(message: str, code: str | None = None) -> str:
    """Return the keyboard shortcut for a word: the first letter of its translation.

    If that letter is not ASCII, as in Chinese, the English word's first letter is used.
    """
    first = catalogue(code or current_language.get()).gettext(message)[0]
    return (first if first.isascii() else message[0]).lower()


def _locale(code: str) -> str:
    """Return Babel's locale for a language. English is British, with no comma before "or"."""
    return "en_GB" if code == "en" else code


def own_name(code: str) -> str:
    """Return a language's name in that language, such as "Suomi"."""
    from babel import Locale

    return str(Locale.parse(_locale(code)).languages[code]).capitalize()


def language_of(setting: str) -> str:
    """Return the language code for a system locale, or "en" if there is no translation for it.

    The locale may be written like fi_FI.UTF-8 or, on Windows, like Finnish_Finland.
    """
    name = re.split("[^a-z]", setting.lower())[0]
    if len(name) > 3:  # Language codes have two or three letters, so this is an English name.
        from babel import Locale

        names = Locale.parse(_locale("en")).languages
        name = next((code for code in LANGUAGES if names[code].lower() == name), name)
    return name if name in LANGUAGES else "en"


def _format(value: int | float | Decimal | Fraction, pattern: str, signed: bool) -> str:
    # Babel is slow to import, and many commands never format a number.
    from babel.numbers import format_decimal

    with localcontext(_EVERY_DIGIT):
        if isinstance(value, Fraction):
            value = Decimal(value.numerator) / value.denominator
        places = len(pattern.partition(".")[2])
        if not round(Decimal(str(value)).scaleb(places)):
            value = 0  # Avoid showing "-0.00" or "+0.00".
        elif signed:
            pattern = f"+{pattern};-{pattern}"
        return format_decimal(value, pattern, locale=_locale(current_language.get()))


def number(
    value: int | float | Decimal | Fraction, places: int | None = None, *, signed: bool = False
) -> str:
    """Format a number with `places` decimals, or by default with as many as it needs, up to eight.

    With `signed`, a positive number gets a plus sign.
    """
    if isinstance(value, int) and 0 <= value < 1000 and not places and not signed:
        return str(value)  # This is the same in every language, and saves importing Babel.
    if isinstance(value, int | Fraction) and abs(int(value)) >= _LARGEST_IN_FULL:
        digits, _e, power = f"{Decimal(int(value)):.2e}".partition("e")
        return f"{number(float(digits), 2, signed=signed)} × 10^{int(power)}"
    decimals = "########" if places is None else "0" * places
    return _format(value, f"#,##0.{decimals}".rstrip("."), signed)


def money(amount: Decimal, *, signed: bool = False) -> str:
    return number(amount, 2, signed=signed)


def percent(share: float | Fraction, places: int = 2, *, signed: bool = False) -> str:
    """Format a share of one as a percentage, so that 0.5 is "50.00%"."""
    return _("{number}%", number=number(share * 100, places, signed=signed))


def chance_words(chance: float) -> str:
    """Format a probability as a percentage, or in scientific notation if it is very small."""
    if chance >= _SMALLEST_PERCENTAGE or not chance:
        return percent(chance, 4)
    digits, _e, power = f"{chance:.2e}".partition("e")
    return f"{number(float(digits), 2)} × 10^{int(power)}"


def _format_list(items: Iterable[object], style: Literal["standard", "or"]) -> str:
    from babel.lists import format_list

    return format_list(list(map(str, items)), style, _locale(current_language.get()))


def any_of(items: Iterable[object]) -> str:
    """Join items as "a, b or c"."""
    return _format_list(items, "or")


def all_of(items: Iterable[object]) -> str:
    """Join items as "a, b and c"."""
    return _format_list(items, "standard")


def _join_in_pairs(items: Iterable[str], pair: str) -> str:
    """Join items from left to right with `pair`, a template with `{first}` and `{second}`."""
    first, *rest = list(items) or [""]
    return reduce(lambda first, second: pair.format(first=first, second=second), rest, first)


def prose(sentences: Iterable[str]) -> str:
    """Join sentences into a paragraph. Not every language puts a space between them."""
    return _join_in_pairs(sentences, _("{first} {second}"))


def join_clauses(clauses: Iterable[str]) -> str:
    """Join clauses as "a; b; c"."""
    return _join_in_pairs(clauses, _("{first}; {second}"))


def join_conditions(clauses: Iterable[str]) -> str:
    """Join clauses that must all be true, as "a, b and c".

    `all_of` suits nouns only, because a language may have a different "and" for clauses.
    """
    *others, last = list(clauses) or [""]
    start = [_join_in_pairs(others, _("{first}, {second}"))] if others else []
    return _join_in_pairs([*start, last], _("{first} and {second}"))


def labelled(label: object, text: object) -> str:
    return _("{label}: {text}", label=label, text=text)


@cache
def number_signs(code: str) -> tuple[str, str]:
    """Return a language's decimal separator and its thousands separator."""
    from babel.numbers import get_decimal_symbol, get_group_symbol

    return get_decimal_symbol(_locale(code)), get_group_symbol(_locale(code))


def printable(text: object, longest: int = 200) -> str:
    """Make a user's text safe to show, and shorten it to `longest` characters.

    Control characters become escapes such as `\\x1b`, so that a terminal does not act on them.
    """
    whole = str(text)
    shown = whole if len(whole) <= longest else whole[: longest - 1] + "…"
    return "".join(c if c.isprintable() or c == "\xa0" else ascii(c)[1:-1] for c in shown)


def quoted(text: object) -> str:
    """Return a user's text in the current language's quotation marks, made safe to show."""
    return _("“{text}”", text=printable(text))

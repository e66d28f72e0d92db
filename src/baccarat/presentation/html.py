"""Rendering self-contained HTML reports. Templates escape every value that is not marked safe."""

from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from baccarat.i18n import _, current_language, money, ngettext, number, percent

STYLE = Path(__file__).with_name("report.css").read_text(encoding="utf-8")

_environment = Environment(
    loader=PackageLoader("baccarat", "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_environment.globals.update(_=_, ngettext=ngettext, money=money, number=number, percent=percent)


def render(template_name: str, /, **values: object) -> str:
    """Render a template, given its path within `baccarat`. Pass `style` to replace the CSS."""
    defaults = {"style": STYLE, "lang": current_language.get()}
    return _environment.get_template(template_name).render(defaults | values)

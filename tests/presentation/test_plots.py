from xml.etree import ElementTree

import pytest
from matplotlib.font_manager import fontManager

import baccarat
from baccarat.presentation import plots
from baccarat.presentation.charts import bar_chart


@pytest.fixture
def few_fonts(monkeypatch):
    own = [font for font in fontManager.ttflist if "mpl-data" in font.fname]
    monkeypatch.setattr(fontManager, "ttflist", own)


@pytest.mark.filterwarnings("error")
def test_with_no_font_for_its_words_an_svg_keeps_them_as_text(few_fonts, tmp_path):
    plots.Canvas(tmp_path / "plot.svg", None, (3, 2)).finish("余额")
    assert ">余额</text>" in (tmp_path / "plot.svg").read_text(encoding="utf-8")


def test_with_no_font_for_the_language_a_png_is_refused(few_fonts, monkeypatch, tmp_path):
    monkeypatch.setattr(plots, "_", lambda message: message.replace("Balance", "余额"))
    with pytest.raises(baccarat.BaccaratError, match="font"):
        plots.check_plot_path(tmp_path / "plot.png")


# XML allows none of these. A lone surrogate comes from a file name that is not UTF-8.
NOT_XML = {"\uffff": r"\uffff", "\ufffe": r"\ufffe", "\x1b": r"\x1b", "\udcff": r"\udcff"}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("ending", ["svg", "png", "pdf"])
@pytest.mark.parametrize("language_text", ["Balance", "余额"], ids=["traced", "kept as text"])
def test_a_plot_spells_out_what_xml_forbids(few_fonts, tmp_path, ending, language_text):
    words = (language_text if ending == "svg" else "") + "".join(NOT_XML)
    canvas = plots.Canvas(path := tmp_path / f"plot.{ending}", None, (3, 2))
    [axes] = canvas.axes
    axes.set_xlabel(words)
    canvas.finish(words)
    assert axes.get_xlabel().endswith("".join(NOT_XML.values()))
    if ending == "svg":
        ElementTree.parse(path)
        assert path.read_text(encoding="utf-8").count("".join(NOT_XML.values())) == 2


@pytest.mark.parametrize(("character", "shown"), NOT_XML.items(), ids=NOT_XML.values())
def test_a_chart_spells_out_what_xml_forbids(character, shown):
    words = f"<👩\u200d💻\u3000{character}>"
    chart = ElementTree.fromstring(bar_chart(words, [words], [1], [words], [words]).encode())
    assert set(chart.itertext()) == {words.replace(character, shown)}

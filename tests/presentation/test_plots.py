import pytest
from matplotlib.font_manager import fontManager

import baccarat
from baccarat.presentation import plots


@pytest.fixture
def few_fonts(monkeypatch):
    own = [font for font in fontManager.ttflist if "mpl-data" in font.fname]
    monkeypatch.setattr(fontManager, "ttflist", own)


@pytest.mark.filterwarnings("error")
def test_with_no_font_for_its_words_an_svg_keeps_them_as_text(few_fonts, tmp_path):
    plots.save_plot(plots.new_figure(3, 2), "余额", tmp_path / "plot.svg")
    assert ">余额</text>" in (tmp_path / "plot.svg").read_text(encoding="utf-8")


def test_with_no_font_for_the_language_a_png_is_refused(few_fonts, monkeypatch, tmp_path):
    monkeypatch.setattr(plots, "_", lambda message: message.replace("Balance", "余额"))
    with pytest.raises(baccarat.BaccaratError, match="font"):
        plots.check_plot_path(tmp_path / "plot.png")

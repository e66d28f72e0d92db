"""On every screen, at every size, each control can be hit and no words are cut off.

To look at the screens, add `--pictures FOLDER`.
"""

from pathlib import Path

import pytest

from tests.web.page.screens import every_screen

FIND_FAULTS = Path(__file__).with_name("layout_faults.js").read_text(encoding="utf-8")
PHONES = [(320, 568), (375, 553), (360, 740), (568, 320), (844, 390)]
LARGER = [(768, 1024), (1280, 720), (1366, 768)]
SHORTENED = "width: 20px; overflow: hidden; text-overflow: ellipsis"
NEXT_FRAME = "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"

pytestmark = pytest.mark.server


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "fi", "zh"])
def test_every_screen_fits_every_size(page, api, lossy, lang, request):
    pictures = request.config.getoption("pictures")
    page.goto(f"./?lang={lang}")
    found = {}
    for screen in every_screen(page, api):
        for width, height in PHONES + LARGER:
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate(NEXT_FRAME)
            for frame in page.frames:
                for fault in frame.evaluate(FIND_FAULTS):
                    found.setdefault(f"{screen}: {fault}", []).append(f"{width}x{height}")
            if pictures:
                name = f"{screen} {width}x{height} {lang}.png".replace(" ", "-")
                page.screenshot(path=Path(pictures, name), full_page=True)
    assert not found, "\n".join(f"{fault} at {', '.join(at)}" for fault, at in found.items())


@pytest.mark.parametrize(
    ("html", "fault"),
    [
        ("<p>Fine words <button>Deal</button>", None),
        ("<p style='width: 2000px'>Wide", "the page scrolls sideways"),
        ("<p style='width: 20px; overflow: hidden'>Commission", "cut off"),
        (f"<p style='{SHORTENED}'>Commission", "cut off"),
        (f"<p style='{SHORTENED}' title=Commission>Commission", None),
        ("<p style='width: 20px; overflow: auto'>Commission", "cut off"),
        ("<p style='height: 20px; overflow: hidden'>One<br>Two", "cut off"),
        ("<button style='width: 20px'>Commission</button>", "cut off"),
        ("<select style='width: 40px'><option>Commission</select>", "cut off"),
        ("<button>Deal</button><p style='position: fixed; inset: -20px'>", "cannot be hit"),
        ("<button style='position: fixed; top: 100%'>Deal</button>", "cannot be hit"),
    ],
)
def test_the_sweep_finds_each_kind_of_fault(page, html, fault):
    page.set_content(f"<!doctype html>{html}")
    kinds = [found.partition(":")[0] for found in page.evaluate(FIND_FAULTS)]
    assert kinds == ([fault] if fault else [])

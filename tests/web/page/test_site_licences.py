"""The built site names the licence of all that it carries. `make site-test` runs these."""

import lzma
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from hosting.bundles import PYODIDE
from tests.web.page.visitor import visit


@pytest.fixture
def licences(page):
    visit(page, "learn")
    page.locator("footer").get_by_role("link", name="Licences").click()
    expect(page.locator("h1")).to_have_text("Licences")
    return page.locator(".package")


def panel_of(licences, name):
    return licences.filter(has=licences.page.get_by_role("heading", name=name))


def packages_in(content):
    with ZipFile(BytesIO(content)) as archive:
        return {name.split("/")[0].split(".")[0] for name in archive.namelist()}


def test_every_package_in_the_site_is_listed_with_its_licence(licences, request):
    carried = {"python"}
    for path in Path(request.config.getoption("site")).glob("assets-*/engine/*.xz"):
        carried |= packages_in(lzma.decompress(path.read_bytes()))
    carried -= packages_in((PYODIDE / "python_stdlib.zip").read_bytes())
    assert {"baccarat", "numpy", "pyxlsb"} < carried
    with_text = licences.filter(has=licences.page.locator("pre")).locator("h2").all_inner_texts()
    assert {title.split()[0].lower().replace("-", "_") for title in with_text} == carried
    assert licences.filter(has_not=licences.page.locator("a[href^=http]")).count() == 1  # Its own.
    expect(panel_of(licences, "babel")).to_contain_text("UNICODE LICENSE")


@pytest.mark.parametrize(
    ("name", "licence", "module"),
    [("pyxlsb", "GNU LESSER", "pyxlsb/workbook.py"), ("Pyodide", "MPL-2.0", "pyodide/code.py")],
)
def test_source_is_offered_where_a_licence_asks_for_it(page, licences, name, licence, module):
    expect(panel := panel_of(licences, name)).to_contain_text(licence)
    address = panel.get_by_role("link", name="Download source").get_attribute("href")
    with ZipFile(BytesIO(page.request.get(address).body())) as source:
        assert b"def " in source.read(module)

import pytest
from playwright.sync_api import expect

from tests.web.page.visitor import switch_language, visit

pytestmark = pytest.mark.server

READ = """async ([code, texts]) => {
    const home = document.querySelector("script[type=module][src]").src;
    const from = (name) => import(new URL(`lib/${name}.js`, home));
    await (await from("i18n")).useLanguage(code);
    const { readNumbers } = await from("typed-numbers");
    const read = (text) => { try { return readNumbers(text) } catch (e) { return e.message } };
    return Object.fromEntries(texts.map((text) => [text, read(text)]));
}"""
EVERYWHERE = {
    "12,50": "12.50",
    " 12.5 ": "12.5",
    ",5": "0.5",
    "0,950": "0.950",
    "1.125": "1.125",
    "1 000,50": "1000.50",
    "1,000.50": "1000.50",
    "1.000,50": "1000.50",
    "1,000,000": "1000000",
    "\uff11\uff12。\uff15": "12.5",
    "1 000 to 1": "1000 to 1",
    "1,5:1": "1.5:1",
    "1,2,3": "1,2,3",
    "10 50": "10 50",
}
OWN = {
    "en": {
        "1,000": "1000",
        "1,125": "1125",
        "1.500": "“1.500” could mean 1500 or 1.5. Write the one that you mean.",
    },
    "fi": {
        "1,125": "1.125",
        "10,000": "”10,000” voi olla 10000 tai 10. Kirjoita se, jota tarkoitat.",
    },
    "zh": {"1\uff0c000": "1000"},
}


def test_a_number_is_read_in_any_clear_spelling_and_never_guessed(page):
    visit(page, "tables")
    for code, own in OWN.items():
        wanted = EVERYWHERE | own
        assert page.evaluate(READ, [code, list(wanted)]) == wanted


@pytest.mark.parametrize("place", ["tables", "learn/pays", "lab/evening"])
def test_a_typed_amount_keeps_its_value_in_another_language(page, place):
    visit(page, place)
    box = page.locator("input[inputmode=decimal]").first
    box.fill("1,000.50")
    switch_language(page, "fi")
    expect(box).to_have_value("1000,50")
    box.fill("12,50")
    switch_language(page, "en")
    expect(box).to_have_value("12.50")

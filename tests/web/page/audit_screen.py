"""What the tests of the Audit screen share."""

import tomllib

from playwright.sync_api import expect

from tests.web.page.visitor import download, expect_refusal

NO_CLUE = "eka,toka\n" + "kissa,x\nkoira,y\nkissa,z\n" * 4


def verdict(page, kind=""):
    return page.frame_locator(".report").locator(f".verdict{kind and '.'}{kind}")


def asked(page, faults):
    expect(page.locator(".result[aria-busy=false] .asking")).to_be_visible()
    expect_refusal(faults, 422)


def drop(page, files):
    script = """files => {
        const dataTransfer = new DataTransfer();
        for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    page.evaluate(script, list(map(list, files.items())))


def role(page, column):
    return page.get_by_label(f"What the column {column} holds")


def saved_mapping(page, folder):
    return tomllib.loads(download(page, "Save mapping", folder).read_text(encoding="utf-8"))

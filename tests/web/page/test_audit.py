from playwright.sync_api import expect

from tests.web.page.visitor import download, visit


def drop_history(page):
    text = "player_cards,banker_cards,winner\n2 K 4,6 K,player\n"
    script = """text => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "<i>mine.csv"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    page.evaluate(script, text)
    return page.frame_locator(".report")


def test_a_file_dropped_anywhere_gets_its_report(page, tmp_path):
    visit(page, "learn")
    report = drop_history(page)
    expect(report.locator("h1")).to_have_text("Audit of <i>mine.csv")
    expect(report.locator("body")).to_have_css("margin", "0px")  # The policy lets its style in.
    assert "Audit of &lt;i&gt;mine.csv" in download(page, "Download report", tmp_path).read_text()
    (tmp_path / "large.csv").write_bytes(bytes(10_000_001))
    page.locator("input[type=file]").set_input_files(tmp_path / "large.csv")
    expect(page.locator(".complaint")).to_contain_text("over 10 MB")

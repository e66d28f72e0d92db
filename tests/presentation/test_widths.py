from baccarat.presentation.widths import aligned, width, wrap_text


def test_a_wide_character_takes_two_columns():
    assert width("庄 8♥") == 5
    assert aligned("1赔8", ">", 6) == "  1赔8"


def test_text_without_spaces_wraps_but_no_line_starts_with_a_comma():
    assert wrap_text("闲五点，要补牌。", 6) == ["闲五", "点，要", "补牌。"]
    assert wrap_text("Player draws on five.", 12) == ["Player draws", "on five."]

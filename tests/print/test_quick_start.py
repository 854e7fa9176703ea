from tests.support.pdf_reading import extract_text, load_pages


def test_quick_start_summarizes_the_game_on_one_page(kit):
    (page,) = load_pages(kit["quick-start.pdf"])
    for content in ("a Two beats an Ace", "Rescue", "champions", "Attrition:", "margin", "Fog of War"):
        assert content in extract_text(page)

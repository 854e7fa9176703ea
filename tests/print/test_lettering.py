from print.fonts import register_fonts
from print.lettering import ParagraphStack


def test_short_last_word_is_never_alone_on_a_line():
    register_fonts()
    for width in range(60, 200, 5):
        (paragraph,) = ParagraphStack(
            ["The last army with a card to its name has won."], width, 10
        ).paragraphs
        _, last_line = paragraph.blPara.lines[-1]
        assert " ".join(last_line).split()[-2:] == ["has", "won."]

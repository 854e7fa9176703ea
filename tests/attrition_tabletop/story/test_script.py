import pytest

from attrition_tabletop.commanders import OPPONENTS
from attrition_tabletop.story.script import load_script


def list_texts(value, path=()):
    """Yields each string in nested tables and arrays, with the keys that lead to it."""
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from list_texts(item, (*path, key))
    elif isinstance(value, list):
        for item in value:
            yield from list_texts(item, path)


@pytest.mark.parametrize("name", ["chapters", *OPPONENTS])
def test_asterisks_are_paired_and_only_in_italic_fields(name):
    italic_fields = {"lines", "text", "briefing", "testimony", "ending"}
    for path, text in list_texts(load_script(name)):
        assert "*" not in text or italic_fields.intersection(path), path
        assert all(paragraph.count("*") % 2 == 0 for paragraph in text.split("\n\n")), text

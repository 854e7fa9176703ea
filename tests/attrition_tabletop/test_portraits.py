from xml.etree import ElementTree

import pytest

from attrition_tabletop.commanders import OPPONENTS
from attrition_tabletop.portraits import EXPRESSIONS, crest_svg, portrait_svg


@pytest.mark.parametrize("key", OPPONENTS)
def test_each_expression_gives_distinct_complete_svg(key):
    portraits = {portrait_svg(key, expression) for expression in EXPRESSIONS}
    assert len(portraits) == 5
    for svg in (*portraits, crest_svg(key)):
        assert "<!--" not in svg
        assert ElementTree.fromstring(svg).get("viewBox")

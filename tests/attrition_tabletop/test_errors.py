import pickle

import pytest

from attrition_tabletop import Card, InputError, RuleError, load_war, read_war
from attrition_tabletop.core.cards import format_with_card_symbols


def catch_input_error(function, argument):
    with pytest.raises(InputError) as raised:
        function(argument)
    return raised.value


def test_plain_text_error_has_no_details_and_keeps_braces():
    error = InputError("no column {name}")
    assert (str(error), error.code, error.parameters, error.line_number) == (
        "no column {name}",
        None,
        {},
        None,
    )


@pytest.mark.parametrize(
    ("record", "code", "parameters", "line_number"),
    [
        ("KH 10S\n\n10S 4D", "card_in_boneyard", {"card": Card("10S")}, 3),
        ("9D 9C 9D 3S", "card_on_table", {"card": Card("9D")}, 1),
        ("6H 7D", "wrong_side", {"card": Card("7D"), "expected": "Black's card for the Clash"}, 1),
        ("KH 1OS", "invalid_card", {"name": "1OS"}, 1),
        ("9D 9C", "incomplete_turn", {}, 1),
        ("KH 10S\nresult black 26", "invalid_margin", {"max_count": 25, "cards_left": 26}, 2),
        ("\0", "not_plain_text", {}, None),
    ],
)
def test_record_error_has_code_parameters_and_line_number(record, code, parameters, line_number):
    error = catch_input_error(read_war, record)
    assert (error.code, error.parameters, error.line_number) == (code, parameters, line_number)


def test_message_adds_location_and_hint_to_the_reason(tmp_path):
    (path := tmp_path / "friday.war").write_text("KH 10S\n9D")
    error = catch_input_error(load_war, path)
    assert error.format_reason() == "a Clash needs a card of each colour"
    assert (
        str(error)
        == f"{path}: line 2: {error.format_reason()}; end the line with '...' if the turn is still open"
    )


def test_error_keeps_its_details_when_pickled():
    error = catch_input_error(read_war, "KH 10S\n10S 4D")
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy), copy.code, copy.parameters) == (
        RuleError,
        str(error),
        error.code,
        error.parameters,
    )


def test_card_symbols_replace_only_card_parameters():
    card, name = Card("JD"), "JD"
    assert format_with_card_symbols(InputError(t"{name} showed {card}")) == "JD showed J♦"

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from attrition_tabletop import DECK, InputError, War, load_war, read_war, service_records, write_war
from attrition_tabletop.chronicle import announce, chronicle
from attrition_tabletop.notation import MAX_RECORD_LENGTH, play, read_wars
from tests.attrition_tabletop.wars import build_war

CANONICAL_RECORD = "KH 10S\n6H QS KD\n9D 9C 4H JS 7D ?\n4D JC ...\n"


@pytest.mark.parametrize(
    "text",
    [
        CANONICAL_RECORD,
        CANONICAL_RECORD.lower().replace("10", "t"),
        CANONICAL_RECORD.replace("H", "♥\ufe0f").replace("S", "♠").replace("...", "…"),
        CANONICAL_RECORD.replace(" ", ", "),
        CANONICAL_RECORD.replace(" ", "\t").replace("\n", "\r\n\r\n"),
        CANONICAL_RECORD.replace(" ", ";").replace("\n", ";;\r"),
        CANONICAL_RECORD.replace(" ", "\u00a0"),
        "1. KH 10S\n2) 6H QS KD\n 3: 9D 9C 4H JS 7D ?\n4.4D JC ...",
        CANONICAL_RECORD.replace(" ...", "...").replace(" ?", ""),
        "\ufeff# Friday\n\n" + CANONICAL_RECORD.replace("\n", "  # well played\n"),
    ],
)
def test_read_war_accepts_alternative_formatting(text):
    assert write_war(read_war(text)) == CANONICAL_RECORD


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_load_war_reads_windows_encodings(tmp_path, encoding):
    (file := tmp_path / "friday.war").write_text("# Zoë\n" + CANONICAL_RECORD, encoding)
    assert write_war(load_war(file)) == CANONICAL_RECORD


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ("KH 10S\n\n10S 4D", "line 3: 10S is already in the Boneyard"),
        ("2H AS KS", "line 1: KS is one card too many: there is no Challenge after a Two beats an Ace"),
        ("2H AS \x1b[2J", r"'\\x1b\[2J' is not a card"),
        ("6H QS JD AH", "no second Challenge"),
        ("6H QS KS", "Red's Reinforcement"),
        ("6H 7D", "Black's card for the Clash"),
        ("9D 9C 9D 3S", "9D is already on the table"),
        ("9D 9C", "needs a champion of each colour"),
        ("9D", "a Clash needs a card of each colour"),
        ("9D 9C ? 3S", "must be named"),
        ("9D 9C 4H JS 7S", "Red's hidden casualties"),
        ("9D 9C 4H JS 7D 2H 3H", "had 2 hidden cards"),
        ("4D JC ...\n5D 6C", "line 2: line 1 ends in '...'"),
        ("resync red 1\n3H 9S\n4H 5S", "line 3: the War is over"),
        ("resync red 1\n3H 9S 4H", "empty deck"),
        ("resync red 2\n3H 3S 4H 5S", "could not pay"),
        ("reserves red 0\n3H 9S 4H", "no reserves left"),
        ("KH 10S\nreserves red 5", "before the first turn"),
        ("KH 1OS", "'1OS' is not a card"),
        ("Friday night\nKH 10S", "start a comment with #"),
        ("{\\rtf1\\ansi KH 10S}", "save it as plain text"),
        ("KH 10S\n" + "5H " * 400, "line 2: a line holds one turn, in at most 1,000 characters"),
        ("result red", "write this line as 'result red 7'"),
    ],
)
def test_invalid_record_error_names_line_and_rule(record, message):
    with pytest.raises(InputError, match=message):
        read_war(record)


def test_oversized_record_is_rejected(tmp_path):
    (file := tmp_path / "huge.war").write_text("#" * (MAX_RECORD_LENGTH + 1))
    with pytest.raises(InputError, match="at most"):
        load_war(file)


CARD = st.sampled_from([card.code for card in DECK])


COUNT = st.integers(0, 27).map(str)


SIDE = st.sampled_from(["red", "black"])


MOVE = st.one_of(
    *[CARD] * 3,
    st.sampled_from(
        ["?", "concede", "unseen", "reserve red", "reserves black 1", "9H", "9S", "rescue KD 6H"]
    ),
    st.tuples(st.sampled_from(["boneyard", "resync", "assassination"]), CARD, CARD).map(" ".join),
    st.tuples(st.just("resync"), SIDE, COUNT).map(" ".join),
)


FINAL_MOVE = st.sampled_from(["abandon", "result tie", "result red 2", "concede"])


@settings(max_examples=200)
@given(st.lists(MOVE, min_size=20, max_size=80), FINAL_MOVE)
def test_any_reachable_war_round_trips(moves, final_move):
    war = War()
    for move in [*moves, final_move, "reserve black"]:
        with contextlib.suppress(InputError):
            war = play(war, move)
    assert read_war(write_war(war)) == war
    assert all(entry.text for entry in chronicle(war))
    assert announce(war)
    assert all(card.side == "red" for card in service_records(war, DECK[0].side))


@given(st.lists(MOVE | st.text(max_size=5) | st.sampled_from(["\n", "...", "result"])).map(" ".join))
def test_any_text_gives_war_or_one_line_error(text):
    try:
        assert isinstance(read_war(text), War)
    except InputError as error:
        assert len(str(error).splitlines()) == 1
        assert str(error).isprintable()


@given(st.binary(max_size=60), st.sampled_from(["utf-8", "utf-16", "utf-32"]))
def test_any_bytes_give_war_or_printable_error(tmp_path_factory, tail, encoding):
    (file := tmp_path_factory.getbasetemp() / "any.war").write_bytes("KH 10S\n".encode(encoding) + tail)
    try:
        assert load_war(file).turns
    except InputError as error:
        assert str(error).isprintable()


def test_pair_order_does_not_matter():
    assert build_war("9C 9D JS 4H").boneyard == build_war("9D 9C 4H JS").boneyard


def test_load_war_ignores_invalid_bytes_in_comments(tmp_path):
    (path := tmp_path / "mixed.war").write_bytes(b"# Andr\xe9\n" + "K♥ 10♠\n".encode())
    assert load_war(path) == read_war("KH 10S")


def test_invalid_utf_8_byte_is_rejected_with_its_line_number(tmp_path):
    (file := tmp_path / "friday.war").write_bytes("# Zoë\nKH 10S\n".encode() + b"4D \xff JC\n")
    with pytest.raises(InputError, match=r"line 3: .* is not a card"):
        load_war(file)


def test_one_file_holds_several_wars():
    text = "rules layer-size=2\nKH 4S ...\nNext War\nreserves red 1\nKH 4S\n"
    assert read_wars(text) == (read_war("rules layer-size=2\nKH 4S ..."), read_war("reserves red 1\nKH 4S"))
    with pytest.raises(InputError, match="line 6: 4S is already in the Boneyard"):
        read_wars(text + "QH 4S")
    with pytest.raises(InputError, match="line 3: a second War begins here"):
        read_war(text)

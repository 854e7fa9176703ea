"""Lists as people paste and save them."""

import pytest

from attrition_tabletop.errors import InputError
from attrition_tabletop.zones.sheet.spreadsheet_writer import write_xlsx
from companion_api.tournaments.player_list import read_player_list

NAMES = ["Ana Silva", "Zoë O'Neil", "Ben Li"]


@pytest.mark.parametrize(
    "text",
    [
        "Ana Silva\r\n\r\n  Zoë  O'Neil \r\nBen Li",
        "Ana Silva, Zoë O'Neil and Ben Li",
        "Tonight: Ana Silva; Zoë O'Neil; Ben Li;",
        "Ana Silva,\nZoë O'Neil,\nBen Li",
        "Friday at the library\n1. Ana Silva\n2) Zoë O'Neil\n3 Ben Li\n4.\n",
        "Club night sign-ups\n\nAna Silva\nZoë O'Neil\nBen Li\nTotal: 3",
        "Coming:\n- Ana Silva\n• Zoë O'Neil\n* Ben Li",
        "Ana Silva <ana@example.org>; Zoë O'Neil <zoe@example.org>; Ben Li <ben@example.org>",
        'Players\n"Ana Silva"\n"Zoë O\'Neil"\n"Ben Li"',
        "Players;;\n;;\nNo;PLAYER NAME;Paid\n1;Ana Silva;yes\n2;Zoë O'Neil;\n;;\n3;Ben Li;no\nTotal;3;",
        'Surname,First name,Notes\nSilva,Ana,"late,\nby car"\nO\'Neil,Zoë,\nLi,Ben,',
        "Timestamp,What is your name?\n1/8/2027 18:00,Ana Silva\n1/8/2027 18:01,Zoë O'Neil\n,Ben Li",
        "1,Ana Silva,ana@example.org,1500\n2,Zoë O'Neil,,1420\n3,Ben Li,ben@example.org,",
        "```csv\nFriday\nat the library\n7 pm\nName,Paid\nAna Silva,yes\nZoë O'Neil\nBen Li\n```",
        "Who,Email\nAna Silva,ana@example.org\nZoë O'Neil,\nBen Li,",
        "Ana\tSilva\nZoë\tO'Neil\nBen\tLi",
        "Ana Silva\tLeeds\tGold\nZoë O'Neil\tYork\tSilver\nBen Li\tBath\tGold",
    ],
)
def test_layouts_give_the_same_names(text):
    assert read_player_list(text.encode()).names == NAMES


@pytest.mark.parametrize(
    "names",
    [
        ["Smith, John", "Doe, Jane"],
        ["Ana", "Smith, John", "Ben"],
        ['"Big" Al', "50 Cent", "2Pac", "李", "🧀"],
        ["Player 1", "Player 2", "Player 3"],
        ["Ana Knight", "Sum Ting", "Y"],
    ],
)
def test_one_name_on_each_line_is_unchanged(names):
    assert read_player_list("\n".join(names).encode()).names == names


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings_give_the_same_names(encoding):
    assert read_player_list("\n".join(NAMES).encode(encoding)).names == NAMES


def test_workbook_gives_the_names_and_reports_what_it_skipped():
    rows = [["Friday", ""], ["Seed", "Name"], *([str(seed), name] for seed, name in enumerate(NAMES))]
    player_list = read_player_list(write_xlsx(rows))
    assert (player_list.names, player_list.skipped) == (NAMES, ["Friday", "Seed Name"])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Ana\n" + b"x" * 41, "Line 2: the name .* has more than 40 characters"),
        (b"Ana\tSilva\tLeeds\nBen\tLi\tYork", "Put the heading Name"),
        (b'Name,Club\n"Ana,Leeds\nBen,York', "quotation mark"),
        (b"Ana\n" * 1025, "1,025 names"),
        (b"Ana\n" * 100_000, "too long"),
        (b"\x89PNG\0\0\0", "not a list of names"),
        (b"Email,Rating\nana@example.org,1500", "no names"),
        (b"", "no names"),
    ],
    ids=range(8),
)
def test_unreadable_list_is_refused_with_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_player_list(data)

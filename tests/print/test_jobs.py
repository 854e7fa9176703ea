"""The one definition of the print options."""

from dataclasses import fields
from typing import Literal, get_args, get_origin, get_type_hints

import pytest

from print.cli.commands import print_group
from print.jobs import DOCUMENTS, OPTIONS, PrintJob


def test_every_field_is_an_option_of_some_document():
    names = {field.name for field in fields(PrintJob)} - {"document"}
    assert (
        names == set(OPTIONS) == {name for document in DOCUMENTS.values() for name in document.option_names}
    )


def test_every_value_of_a_choice_has_a_label():
    for name, hint in get_type_hints(PrintJob).items():
        if get_origin(hint) is Literal:
            assert get_args(hint) == tuple(OPTIONS[name].choices if name in OPTIONS else DOCUMENTS)


def test_each_command_has_exactly_its_documents_options():
    assert {
        name: [option.name for option in command.params] for name, command in print_group.commands.items()
    } == {name: ["output", *document.option_names] for name, document in DOCUMENTS.items()}


@pytest.mark.parametrize(
    ("job", "expected"),
    [
        (PrintJob(tray="face-up"), True),
        (PrintJob(), False),
        (PrintJob(tray="face-up", layout="fold"), False),
        (PrintJob("booklet", tray="face-up"), False),
        (PrintJob("booklet", tray="face-up", edition="fold"), True),
        (PrintJob("box", tray="face-up"), False),
    ],
)
def test_option_is_used_only_if_its_whole_chain_of_conditions_is_met(job, expected):
    assert job.uses_option("feed") is expected

"""Seeded random play, undo, renames, merges and backup exchanges among three hosts."""

from collections import Counter, defaultdict
from contextlib import ExitStack, suppress
from itertools import permutations
from random import Random

import pytest

from attrition_tabletop.core.cards import Side
from attrition_tabletop.errors import InputError
from companion_api.backup.archive import write_backup
from companion_api.backup.restoration import restore_backup
from companion_api.careers import roster
from companion_api.common.ports import InlineExecutor
from companion_api.desktop.host import DesktopHost
from companion_api.games.campaigns.events import Abandon, NextWar, Result
from companion_api.games.campaigns.game import CAMPAIGNS
from companion_api.games.campaigns.state import Player, Setup

# A profile's initial identifies its seat. Merges stay within a seat, so none is between two opponents.
INITIALS = "AB"
SECTIONS = ("totals", "margins", "versus", "hall", "rivals", "story")
HOST_COUNT = 3
STEP_COUNT = 90


async def transfer_backup(source, target):
    backup = await write_backup(source.storage)
    return (await restore_backup(target.tables, target.branches, InlineExecutor(), backup)).new_or_further


def list_profiles(application, initial):
    return [profile for profile in application.storage.profiles.list_all() if profile.name[0] == initial]


def open_table(application, random):
    players = tuple(Player(name=f"{initial}{random.randrange(3)}") for initial in INITIALS)
    application.tables.open_table(CAMPAIGNS, Setup(players=players), random.randbytes(6).hex())


def change_table(application, random):
    table = application.tables.get_table(random.choice(application.storage.tables.list_ids()))
    result = Result(winner=random.choice(list(Side)), cards_left=random.randint(1, 2))
    action_id = random.randbytes(6).hex()
    # An illegal step, such as a fourth War, changes nothing.
    with suppress(InputError):
        if step := random.choice([table.undo, table.redo, None, None, None]):
            step(action_id)
        else:
            ending = random.choice([result, result, result, Abandon()])
            table.apply_action([NextWar(), ending] if table.state.war.outcome else [ending], action_id)


def rename_profile(application, random):
    profile = random.choice(application.storage.profiles.list_all())
    roster.rename_profile(application.tables, profile, f"{profile.name[0]}{random.randbytes(4).hex()}")


def merge_profiles(application, random):
    if len(profiles := list_profiles(application, random.choice(INITIALS))) > 1:
        roster.merge_profiles(application.tables, *random.sample(profiles, 2))


def read_careers(application):
    """Return the counts by (profile id, section, key)."""
    return {
        (profile.id, section, key): count
        for profile in application.storage.profiles.list_all()
        for section in SECTIONS
        for key, count in application.storage.careers.read_section(profile.id, section).items()
    }


def sum_summaries(application):
    totals = Counter()
    for table_id in application.storage.tables.list_ids():
        for summary in application.storage.careers.list_summaries(table_id):
            for section, counts in summary.tally.items():
                totals.update({(summary.profile_id, section, key): count for key, count in counts.items()})
    return {key: count for key, count in totals.items() if count}


def assert_careers_match_the_logs(application):
    careers = read_careers(application)
    assert careers == sum_summaries(application)
    with application.storage.transaction():
        for table_id in application.storage.tables.list_ids():
            application.tables.projection.update_table(
                table_id, None, application.tables.get_table(table_id).state
            )
    assert read_careers(application) == careers


def read_logs(application):
    return sorted(map(application.storage.tables.read_log, application.storage.tables.list_ids()))


async def run_scenario(applications, random):
    for _ in range(2):
        open_table(applications[0], random)
    for application in applications[1:]:
        await transfer_backup(applications[0], application)
    operations = {change_table: 30, open_table: 1, rename_profile: 2, merge_profiles: 3, None: 6}
    for _ in range(STEP_COUNT):
        application, source = random.sample(applications, 2)
        if operation := random.choices(list(operations), list(operations.values()))[0]:
            operation(application, random)
        else:
            await transfer_backup(source, application)
            assert await transfer_backup(source, application) == 0
        assert read_careers(application) == sum_summaries(application)

    entries = {entry for application in applications for log in read_logs(application) for entry in log}
    for source, target in permutations(applications, 2):
        await transfer_backup(source, target)
    assert {await transfer_backup(*pair) for pair in permutations(applications, 2)} == {0}
    assert {entry for log in read_logs(applications[0]) for entry in log} == entries

    # Renames and merges are local to a host, so careers are compared after merging each seat's profiles.
    totals_by_initial = defaultdict(list)
    for application in applications:
        assert read_logs(application) == read_logs(applications[0])
        assert_careers_match_the_logs(application)
        for initial in INITIALS:
            target, *sources = list_profiles(application, initial)
            for source in sources:
                roster.merge_profiles(application.tables, source, target)
            totals_by_initial[initial].append(application.storage.careers.read_section(target.id, "totals"))
        assert_careers_match_the_logs(application)
    for totals in totals_by_initial.values():
        assert totals[0]["wars"] > 0
        assert totals == totals[:1] * HOST_COUNT


@pytest.mark.parametrize("seed", range(4))
def test_hosts_converge_and_careers_equal_their_summaries(tmp_path, run_async, seed):
    with ExitStack() as stack:
        hosts = [stack.enter_context(DesktopHost(tmp_path / str(index))) for index in range(HOST_COUNT)]
        run_async(run_scenario([host.application for host in hosts], Random(seed)))

"""Renaming, merging and deleting profiles. Only tables that have branches are replayed."""

from collections import Counter

from attrition_tabletop.errors import InputError
from companion_api.careers.summaries import make_opponent_key
from companion_api.careers.tallies import replace_summaries
from companion_api.common.errors import ConflictError
from companion_api.common.profiles import Profile
from companion_api.common.storage import Summary
from companion_api.games.campaigns.state import FORMER_PLAYER, Player
from companion_api.tables.manager import TableManager


def rename_profile(manager: TableManager, profile: Profile, name: str) -> None:
    storage = manager.storage
    existing = storage.profiles.find_by_name(name)
    if existing and existing.id != profile.id:
        raise ConflictError(f"There is already a {existing.name}. If that is the same person, merge the two.")
    with storage.transaction():
        storage.profiles.update(profile.model_copy(update={"name": name}))
        table_ids = _replace_player(manager, profile, Player(name=name, profile=profile.id))
    manager.reload_tables(table_ids)


def merge_profiles(manager: TableManager, source: Profile, target: Profile) -> None:
    storage = manager.storage
    if source.id == target.id:
        raise InputError("Choose another profile to merge into.")
    if set(storage.careers.list_table_ids(source.id)) & set(storage.careers.list_table_ids(target.id)):
        raise InputError(
            f"{source.name} and {target.name} have played each other. Delete those tables first."
        )
    with storage.transaction():
        table_ids = _replace_player(manager, source, Player(name=target.name, profile=target.id))
        for table_id in table_ids:
            manager.projection.update_branches(table_id)
        storage.profiles.add_purchases(target.id, storage.profiles.get_purchases(source.id))
        storage.profiles.add_alias(source.id, target.id)
        storage.profiles.delete(source.id)
    manager.reload_tables(table_ids)


def delete_profile(manager: TableManager, profile: Profile) -> None:
    """Opponents keep their Campaigns. A table with no other profile is deleted too."""
    storage = manager.storage
    with storage.transaction():
        table_ids = _replace_player(manager, profile, FORMER_PLAYER)
        storage.profiles.delete(profile.id)
        for table_id in table_ids:
            if not storage.careers.list_summaries(table_id):
                manager.delete_table(table_id)
    manager.reload_tables(table_ids)


def _replace_player(manager: TableManager, profile: Profile, player: Player) -> list[str]:
    """Seat `player` in place of `profile` in every setup and summary. Return the ids of those tables."""
    careers = manager.storage.careers
    table_ids = careers.list_table_ids(profile.id)
    summaries_by_table = {}
    for table_id in table_ids:
        record = manager.get_record(table_id)
        game = manager.games[record.game]
        setup = game.setup_type.model_validate_json(record.setup_json)
        players = tuple(player if seated.profile == profile.id else seated for seated in setup.players)
        setup = setup.model_copy(update={"players": players})
        title = game.build_listing(game.create_state(setup)).title
        manager.storage.tables.set_setup(table_id, setup.model_dump_json(), title)
        if player.profile != profile.id:
            summaries = (
                _transfer_summary(summary, profile, player) for summary in careers.list_summaries(table_id)
            )
            summaries_by_table[table_id] = list(filter(None, summaries))
    replace_summaries(careers, summaries_by_table)
    return table_ids


def _transfer_summary(summary: Summary, profile: Profile, player: Player) -> Summary | None:
    """Return `summary` with `player` as its owner or its opponent, or None if no profile owns it."""
    if summary.profile_id == profile.id:
        return summary._replace(profile_id=player.profile) if player.profile else None
    old_key, new_key = (
        make_opponent_key(Player(name=profile.name, profile=profile.id)),
        make_opponent_key(player),
    )
    versus = Counter(
        {key.replace(old_key, new_key): count for key, count in summary.tally.get("versus", {}).items()}
    )
    return summary._replace(tally={**summary.tally, "versus": versus})

"""Matching a backup's profiles to local profiles."""

from collections.abc import Iterable, Mapping

from companion_api.backup.archive import SavedProfile
from companion_api.common.profiles import Profile, ProfileRepository
from companion_api.games.campaigns.state import FORMER_PLAYER, Player, Setup


class ProfileMatcher:
    def __init__(
        self, repository: ProfileRepository, profiles: Iterable[SavedProfile], ids_by_seat: Mapping[str, str]
    ) -> None:
        self._repository = repository
        self._ids_by_seat = ids_by_seat
        self._saved_names = {profile.name.casefold() for profile in profiles}

    def restore_profile(self, saved: SavedProfile) -> None:
        """Add the profile, unless its id, a merge, a shared table or its name identifies it here."""
        profile = (
            self._find_by_id(saved.id)
            or self._find_by_id(self._ids_by_seat.get(saved.id, ""))
            or self._find_by_name(saved.name)
        )
        if profile is None:
            self._repository.add(profile := Profile(id=saved.id, name=saved.name, back=saved.back))
        elif profile.id != saved.id:
            self._repository.add_alias(saved.id, profile.id)
        for alias_id in saved.aliases:
            if not self._find_by_id(alias_id):
                self._repository.add_alias(alias_id, profile.id)
        self._repository.add_purchases(profile.id, saved.purchases)

    def seat_players(self, saved: Setup, local: Setup | None = None) -> Setup:
        """Return the setup with local profiles. Of a `local` setup, only deleted players are replaced.

        If both players are one profile here, one of them keeps only the name.
        """
        players = list(local.players if local else [FORMER_PLAYER] * 2)
        # A player whose profile exists under its own id takes precedence over one that was merged into it.
        for seat, player in sorted(
            enumerate(saved.players), key=lambda item: not self._has_own_profile(item[1])
        ):
            if players[seat] != FORMER_PLAYER:
                continue
            if player.profile:
                profile = self._find_by_id(player.profile) or self._repository.get_or_create(player.name)
                is_seated = profile.id == players[1 - seat].profile
                player = (
                    Player(name=player.name) if is_seated else Player(name=profile.name, profile=profile.id)
                )
            players[seat] = player
        return (local or saved).model_copy(update={"players": tuple(players)})

    def _has_own_profile(self, player: Player) -> bool:
        return self._repository.find_by_id(player.profile or "") is not None

    def _find_by_id(self, profile_id: str) -> Profile | None:
        return self._repository.find_by_id(profile_id) or self._repository.find_by_alias(profile_id)

    def _find_by_name(self, name: str) -> Profile | None:
        """Two spellings that are separate profiles in the backup stay separate."""
        profile = self._repository.find_by_name(name)
        is_other_profile = profile and name.casefold() != profile.name.casefold() in self._saved_names
        return None if is_other_profile else profile

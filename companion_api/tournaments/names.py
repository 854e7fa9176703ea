"""The current names of entrants. A log holds only profile ids, so renames, merges and deletions apply."""

from collections.abc import Sequence
from itertools import count

from companion_api.common.profiles import Profile, ProfileRepository
from companion_api.games.campaigns.state import FORMER_PLAYER, Player


class ProfileDirectory:
    """A cache of the profiles, by their own id or the id of one that they absorbed."""

    def __init__(self, repository: ProfileRepository) -> None:
        self._repository = repository
        self._change_count = -1
        self._profiles: dict[str, Profile | None] = {}

    def find_profile(self, profile_id: str) -> Profile | None:
        if self._change_count != self._repository.change_count:
            self._change_count, self._profiles = self._repository.change_count, {}
        if profile_id not in self._profiles:
            repository = self._repository
            self._profiles[profile_id] = repository.find_by_id(profile_id) or repository.find_by_alias(
                profile_id
            )
        return self._profiles[profile_id]

    def resolve_players(self, profile_ids: Sequence[str]) -> list[Player]:
        """Return players with distinct names. Of two entrants who were merged, one has no profile."""
        profiles = list(map(self.find_profile, profile_ids))
        owner_indices: dict[str, int] = {}
        for index, profile in enumerate(profiles):
            if profile and (profile.id not in owner_indices or profile.id == profile_ids[index]):
                owner_indices[profile.id] = index
        used_names = {profile.name for profile in profiles if profile}
        players = []
        for index, profile in enumerate(profiles):
            if profile and owner_indices[profile.id] == index:
                players.append(Player.model_construct(name=profile.name, profile=profile.id))
                continue
            stem = (profile or FORMER_PLAYER).name
            name = next(name for number in count(1) if (name := f"{stem} ({number})") not in used_names)
            used_names.add(name)
            players.append(Player.model_construct(name=name, profile=None))
        return players

"""SQL for profiles and their purchases."""

from companion_api.common.profiles import Profile, ProfileRepository, make_name_key
from companion_api.storage.database import Database


class SqliteProfileRepository(ProfileRepository):
    def __init__(self, database: Database) -> None:
        self._database = database
        self.change_count = 0

    def list_all(self) -> list[Profile]:
        return self._select_profiles("ORDER BY folded_name")

    def find_by_id(self, profile_id: str) -> Profile | None:
        return self._find_profile("WHERE id = ?", profile_id)

    def find_by_name(self, name: str) -> Profile | None:
        clause = "WHERE name_key = ? ORDER BY folded_name = ? DESC"
        return self._find_profile(clause, make_name_key(name), name.casefold())

    def find_by_alias(self, alias_id: str) -> Profile | None:
        return self._find_profile("JOIN profile_aliases ON profile_id = id WHERE alias_id = ?", alias_id)

    def list_aliases(self, profile_id: str) -> list[str]:
        query = "SELECT alias_id FROM profile_aliases WHERE profile_id = ?"
        return [row[0] for row in self._database.execute(query, (profile_id,))]

    def add(self, profile: Profile) -> None:
        statement = "INSERT INTO profiles (name, folded_name, name_key, back, id) VALUES (?, ?, ?, ?, ?)"
        self._write_change(statement, _to_row(profile))

    def update(self, profile: Profile) -> None:
        statement = "UPDATE profiles SET name = ?, folded_name = ?, name_key = ?, back = ? WHERE id = ?"
        self._write_change(statement, _to_row(profile))

    def delete(self, profile_id: str) -> None:
        with self._database.transaction():
            self._database.write("DELETE FROM careers WHERE profile_id = ?", (profile_id,))
            self._write_change("DELETE FROM profiles WHERE id = ?", (profile_id,))

    def add_alias(self, alias_id: str, profile_id: str) -> None:
        self._write_change(
            """REPLACE INTO profile_aliases
            SELECT ?1, ?2 UNION SELECT alias_id, ?2 FROM profile_aliases WHERE profile_id = ?1""",
            (alias_id, profile_id),
        )

    def get_purchases(self, profile_id: str) -> dict[str, int]:
        query = "SELECT back, price FROM purchases WHERE profile_id = ?"
        return dict(self._database.execute(query, (profile_id,)).fetchall())

    def add_purchases(self, profile_id: str, prices: dict[str, int]) -> None:
        rows = ((profile_id, back, price) for back, price in prices.items())
        self._database.write("INSERT OR IGNORE INTO purchases VALUES (?, ?, ?)", *rows)

    def _write_change(self, statement: str, parameters: tuple[str | None, ...]) -> None:
        self.change_count += 1
        self._database.write(statement, parameters)

    def _find_profile(self, clause: str, *parameters: str) -> Profile | None:
        return next(iter(self._select_profiles(clause, *parameters)), None)

    def _select_profiles(self, clause: str, *parameters: str) -> list[Profile]:
        rows = self._database.execute(f"SELECT id, name, back FROM profiles {clause}", parameters)
        return [Profile(id=row[0], name=row[1], back=row[2]) for row in rows]


def _to_row(profile: Profile) -> tuple[str | None, ...]:
    return profile.name, profile.name.casefold(), make_name_key(profile.name), profile.back, profile.id

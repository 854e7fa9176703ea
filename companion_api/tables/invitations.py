"""Guest keys. Each one grants access to one table and its sequels."""

import hmac

from companion_api.common.keys import encode_key
from companion_api.common.ports import SecretStore
from companion_api.common.storage import TableRepository


class Invitations:
    """A key is an HMAC of the table's id, so none is stored and a new secret revokes them all."""

    def __init__(self, repository: TableRepository, secret: SecretStore) -> None:
        self._repository = repository
        self._secret = secret
        self._indexed_secret = ""
        self._table_ids_by_key: dict[str, str] = {}

    def issue_key(self, table_id: str) -> str:
        key = self.derive_key(table_id)
        if self._repository.find_row(table_id):
            self._get_index()[key] = table_id
        return key

    def find_table_id(self, key: str) -> str | None:
        """Return the id of the table that `key` was issued for."""
        return self._get_index().get(key)

    def find_table_ids(self, key: str) -> set[str]:
        """Return the ids of the tables that `key` grants access to; empty for an unknown key."""
        table_id = self.find_table_id(key)
        return self._repository.list_with_sequels(table_id) if table_id else set()

    def derive_key(self, subject: str) -> str:
        return encode_key(hmac.digest(self._secret.value.encode(), subject.encode(), "sha256"))

    def _get_index(self) -> dict[str, str]:
        if self._indexed_secret != self._secret.value:
            self._indexed_secret = self._secret.value
            self._table_ids_by_key = {
                self.derive_key(table_id): table_id for table_id in self._repository.list_ids()
            }
        return self._table_ids_by_key

"""The schema, as migrations.

`summaries`, `careers`, `reviews` and `match_reports` are derived from the log; the rest is primary data.
"""

APPLICATION_ID = int.from_bytes(b"Attr")

# Element N migrates schema version N to N + 1. A released element never changes.
MIGRATIONS = (
    f"""
    PRAGMA application_id = {APPLICATION_ID};
    CREATE TABLE tables (
        id TEXT PRIMARY KEY, game TEXT NOT NULL, setup TEXT NOT NULL,
        title TEXT NOT NULL, status TEXT NOT NULL, finished INTEGER NOT NULL, touched REAL NOT NULL
    );
    CREATE INDEX tables_by_time ON tables (finished, touched);
    CREATE TABLE log (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, revision INTEGER NOT NULL,
        action_id TEXT NOT NULL, kind TEXT NOT NULL, events TEXT NOT NULL,
        PRIMARY KEY (table_id, revision)
    ) WITHOUT ROWID;
    CREATE TABLE profiles (
        id TEXT PRIMARY KEY, name TEXT NOT NULL, folded_name TEXT NOT NULL UNIQUE, back TEXT
    );
    CREATE TABLE purchases (
        profile_id TEXT NOT NULL REFERENCES profiles ON DELETE CASCADE,
        back TEXT NOT NULL, price INTEGER NOT NULL,
        PRIMARY KEY (profile_id, back)
    ) WITHOUT ROWID;
    CREATE TABLE summaries (
        table_id TEXT NOT NULL REFERENCES tables, seat INTEGER NOT NULL, profile_id TEXT NOT NULL,
        played_on TEXT NOT NULL, sealed INTEGER NOT NULL, outline TEXT NOT NULL, tally TEXT NOT NULL,
        UNIQUE (table_id, seat)
    );
    CREATE INDEX summaries_by_date ON summaries (profile_id, played_on);
    CREATE INDEX sealed_summaries ON summaries (profile_id) WHERE sealed;
    CREATE TABLE careers (
        profile_id TEXT NOT NULL, section TEXT NOT NULL, tally TEXT NOT NULL,
        PRIMARY KEY (profile_id, section)
    );
    """,
    """
    CREATE TABLE sequels (
        table_id TEXT NOT NULL, sequel_id TEXT NOT NULL, PRIMARY KEY (table_id, sequel_id)
    ) WITHOUT ROWID;
    CREATE TABLE profile_aliases (
        alias_id TEXT PRIMARY KEY, profile_id TEXT NOT NULL REFERENCES profiles ON DELETE CASCADE
    ) WITHOUT ROWID;
    ALTER TABLE profiles ADD COLUMN name_key TEXT NOT NULL DEFAULT '';
    UPDATE profiles SET name_key = make_name_key(name);
    CREATE INDEX profiles_by_name_key ON profiles (name_key);
    CREATE TABLE stale_tables AS SELECT DISTINCT table_id FROM summaries;
    CREATE TABLE wal_tokens (previous TEXT NOT NULL, current TEXT NOT NULL);
    INSERT INTO wal_tokens VALUES ('', hex(randomblob(16)));
    """,
    """
    CREATE TABLE set_files (
        set_id TEXT NOT NULL, name TEXT NOT NULL, touched REAL NOT NULL, content BLOB NOT NULL,
        PRIMARY KEY (set_id, name)
    );
    CREATE TABLE reviews (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, war_number INTEGER NOT NULL,
        fingerprint TEXT NOT NULL, review TEXT NOT NULL,
        PRIMARY KEY (table_id, war_number)
    );
    CREATE TABLE match_reports (
        table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE, origin_id TEXT NOT NULL,
        result TEXT, score TEXT NOT NULL
    );
    CREATE INDEX aliases_by_profile ON profile_aliases (profile_id);
    CREATE INDEX match_reports_by_origin ON match_reports (origin_id);
    """,
)
SCHEMA_VERSION = len(MIGRATIONS)

"""The campaign file's tables, version by version."""

# Each entry takes a file from the version that is its index to the next. Never edit a released one.
MIGRATIONS = [
    """
    CREATE TABLE fights (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        origin TEXT NOT NULL,  -- a digest of the encounter that it began as
        picture TEXT REFERENCES pictures,
        head INTEGER,
        pending TEXT,
        preferences TEXT NOT NULL,
        revision INTEGER NOT NULL DEFAULT 0,
        played_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP
    );
    CREATE TABLE setups (digest TEXT PRIMARY KEY, setup TEXT NOT NULL);
    CREATE TABLE steps (
        id INTEGER PRIMARY KEY,
        fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
        parent INTEGER,
        setup TEXT NOT NULL REFERENCES setups,
        narration TEXT NOT NULL,
        step TEXT NOT NULL
    );
    CREATE INDEX steps_by_parent ON steps (parent);
    CREATE INDEX steps_by_fight ON steps (fight);
    CREATE TABLE requests (
        fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
        id TEXT NOT NULL,
        PRIMARY KEY (fight, id)
    ) WITHOUT ROWID;
    CREATE TABLE pictures (
        digest TEXT PRIMARY KEY,
        media_type TEXT NOT NULL,
        content BLOB NOT NULL
    );
    CREATE TABLE documents (
        kind TEXT NOT NULL,
        key TEXT NOT NULL,
        document TEXT NOT NULL,
        PRIMARY KEY (kind, key)
    );
    """
]

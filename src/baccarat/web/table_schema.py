"""The schema of tables.sqlite3, as a list of migrations. `table_store` explains its terms."""

from baccarat.storage import Migrations

# Amounts are stored as text, because the largest possible win overflows SQLite's integers.
_VERSION_1 = (
    """CREATE TABLE tables (
    id INTEGER PRIMARY KEY,
    token_hash TEXT NOT NULL UNIQUE,
    rules TEXT NOT NULL,
    bankroll TEXT NOT NULL,
    balance TEXT NOT NULL
)""",
    """CREATE TABLE shoes (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    secret TEXT NOT NULL,
    commitment TEXT NOT NULL,
    seed TEXT,
    earlier_coups INTEGER NOT NULL,
    coups INTEGER NOT NULL,
    ended_by TEXT,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID""",
    """CREATE TABLE coups (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    serial INTEGER NOT NULL,
    shoe INTEGER NOT NULL,
    number INTEGER NOT NULL,
    cards TEXT NOT NULL,
    bets TEXT NOT NULL,
    balance TEXT NOT NULL,
    PRIMARY KEY (table_id, serial)
) WITHOUT ROWID""",
    """CREATE TABLE top_ups (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    amount TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID""",
)
_VERSION_2 = (
    """CREATE TABLE changes (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    id TEXT NOT NULL,
    made INTEGER NOT NULL,
    PRIMARY KEY (table_id, id)
) WITHOUT ROWID""",
    # A table and its imported copies have the same `family`: the hash of the original's token.
    "ALTER TABLE tables ADD COLUMN family TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE tables ADD COLUMN copy INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE tables ADD COLUMN last_played TEXT",
    "UPDATE tables SET family = token_hash",
    "CREATE INDEX tables_by_family ON tables (family)",
    "ALTER TABLE shoes ADD COLUMN burn_card TEXT",
)
# `scorecard_store` explains these columns.
_VERSION_3 = (
    """CREATE TABLE scorecards (
    id INTEGER PRIMARY KEY,
    token_hash TEXT NOT NULL UNIQUE,
    family TEXT NOT NULL,
    copy INTEGER NOT NULL,
    started TEXT NOT NULL,
    changed TEXT NOT NULL,
    revision INTEGER NOT NULL,
    content TEXT NOT NULL
)""",
    "CREATE INDEX scorecards_by_family ON scorecards (family)",
    """CREATE TABLE scorecard_versions (
    scorecard_id INTEGER NOT NULL REFERENCES scorecards ON DELETE CASCADE,
    number INTEGER NOT NULL,
    digest TEXT NOT NULL,
    change_id TEXT,
    undo TEXT,
    PRIMARY KEY (scorecard_id, number)
) WITHOUT ROWID""",
)
_VERSION_4 = (
    "ALTER TABLE scorecard_versions ADD COLUMN request TEXT",
    # With these, a change to a scorecard does not get slower as its versions pile up.
    "CREATE INDEX versions_by_change ON scorecard_versions (scorecard_id, change_id)",
    """CREATE INDEX versions_to_undo ON scorecard_versions (scorecard_id, number)
    WHERE undo IS NOT NULL""",
)
# The new column is null at a table without multipliers.
_VERSION_5 = ("ALTER TABLE coups ADD COLUMN multipliers TEXT",)
MIGRATIONS: Migrations = [_VERSION_1, _VERSION_2, _VERSION_3, _VERSION_4, _VERSION_5]

"""The database's tables."""

# Script N takes the schema from version N to N + 1. Add to this list, and never edit it.
MIGRATIONS = [
    """
    CREATE TABLE players (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        rating INTEGER,  -- NULL before the first duel
        won INTEGER NOT NULL DEFAULT 0,
        drawn INTEGER NOT NULL DEFAULT 0,
        lost INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE duels (
        number INTEGER PRIMARY KEY,
        seed INTEGER NOT NULL UNIQUE,
        first TEXT NOT NULL,
        second TEXT NOT NULL,
        winner TEXT
    );
    CREATE TABLE days (
        day TEXT NOT NULL,
        game TEXT NOT NULL,
        seed INTEGER NOT NULL,
        PRIMARY KEY (day, game)
    );
    CREATE TABLE attempts (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        day TEXT NOT NULL,
        game TEXT NOT NULL,
        player TEXT NOT NULL REFERENCES players,
        rules INTEGER NOT NULL,
        options TEXT NOT NULL,  -- JSON
        ended INTEGER NOT NULL DEFAULT 0,
        score INTEGER,
        result TEXT,  -- NULL until the recording has been played
        UNIQUE (day, game, player),
        FOREIGN KEY (day, game) REFERENCES days ON DELETE CASCADE
    );
    CREATE TABLE moves (
        attempt INTEGER NOT NULL REFERENCES attempts ON DELETE CASCADE,
        number INTEGER NOT NULL,
        command TEXT NOT NULL,
        PRIMARY KEY (attempt, number)
    ) WITHOUT ROWID;
    CREATE TABLE barred (id TEXT PRIMARY KEY, name TEXT NOT NULL);
    """,
    """
    ALTER TABLE days ADD COLUMN content TEXT;  -- JSON; NULL for a day of release 1.1.0
    ALTER TABLE attempts DROP COLUMN rules;
    CREATE INDEX open_attempts ON attempts (number) WHERE NOT ended;
    """,
]

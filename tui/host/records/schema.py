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
    """
    ALTER TABLE players ADD COLUMN seen REAL;  -- when they were last here
    ALTER TABLE players ADD COLUMN read INTEGER NOT NULL DEFAULT 0;  -- a line of the chat
    ALTER TABLE players ADD COLUMN private INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE players ADD COLUMN streak INTEGER NOT NULL DEFAULT 0;  -- days with an attempt
    ALTER TABLE players ADD COLUMN streak_end TEXT;
    UPDATE players SET streak_end = (SELECT max(day) FROM attempts WHERE player = id);
    UPDATE players SET streak = (
        SELECT count(*) FROM (
            SELECT player, day, row_number() OVER (PARTITION BY player ORDER BY day DESC) AS nth
            FROM (SELECT DISTINCT player, day FROM attempts)
        ) WHERE player = id AND julianday(streak_end) - julianday(day) = nth - 1
    );
    CREATE TABLE contents (id TEXT PRIMARY KEY, content TEXT NOT NULL);
    -- These three are NULL for a duel of release 1.1.0.
    ALTER TABLE duels ADD COLUMN ended REAL;
    ALTER TABLE duels ADD COLUMN run TEXT;  -- JSON, without its content
    ALTER TABLE duels ADD COLUMN content TEXT;
    CREATE INDEX duels_by_content ON duels (content);
    CREATE TABLE sides (
        player TEXT NOT NULL,
        duel INTEGER NOT NULL REFERENCES duels ON DELETE CASCADE,
        rating INTEGER,  -- after the duel; NULL if it was unrated, or of release 1.1.0
        change INTEGER,
        captain TEXT,
        PRIMARY KEY (player, duel)
    ) WITHOUT ROWID;
    CREATE INDEX sides_by_duel ON sides (duel);
    INSERT INTO sides (player, duel)
        SELECT first, number FROM duels UNION SELECT second, number FROM duels;
    CREATE TABLE chat (
        number INTEGER PRIMARY KEY,
        time REAL NOT NULL,
        player TEXT NOT NULL,  -- empty for the operator
        name TEXT NOT NULL,
        text TEXT NOT NULL
    );
    CREATE TABLE letters (
        number INTEGER PRIMARY KEY,
        player TEXT NOT NULL,
        time REAL NOT NULL,
        text TEXT NOT NULL
    );
    CREATE INDEX letters_by_player ON letters (player);
    CREATE TABLE uptime (seconds REAL NOT NULL);
    INSERT INTO uptime VALUES (0);
    """,
]

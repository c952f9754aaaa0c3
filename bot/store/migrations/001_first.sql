-- A cache of what buttons do. A row that no longer decodes has expired.
CREATE TABLE replies (
    id TEXT PRIMARY KEY,
    owner INTEGER NOT NULL,
    private INTEGER NOT NULL,
    created REAL NOT NULL,
    body BLOB NOT NULL
);
CREATE INDEX replies_by_owner ON replies (owner, created);

-- The owner is a user or, where of_server is set, a server. The key is the name with its case folded.
CREATE TABLE saved (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    of_server INTEGER NOT NULL,
    owner INTEGER NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    kind TEXT NOT NULL,
    is_default INTEGER NOT NULL DEFAULT 0,
    updated REAL NOT NULL,
    bytes INTEGER NOT NULL,
    mine TEXT NOT NULL,
    theirs TEXT NOT NULL,
    text TEXT NOT NULL,
    UNIQUE (of_server, owner, key)
);

-- The decks that a user last chose from a server's grid.
CREATE TABLE usual_decks (
    user INTEGER NOT NULL,
    grid INTEGER NOT NULL REFERENCES saved ON DELETE CASCADE,
    mine TEXT NOT NULL,
    PRIMARY KEY (user, grid)
);

CREATE TABLE events (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    organiser INTEGER NOT NULL,
    server INTEGER NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    open INTEGER NOT NULL DEFAULT 1,
    channel INTEGER NOT NULL,
    message INTEGER,
    posted REAL NOT NULL,
    UNIQUE (organiser, server, key)
);

CREATE TABLE entries (
    event INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    player INTEGER NOT NULL,
    name TEXT NOT NULL,
    submitted REAL NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (event, player)
);
CREATE INDEX entries_by_player ON entries (player);

CREATE TABLE picks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    expires REAL NOT NULL
);

CREATE TABLE pickers (
    pick INTEGER NOT NULL REFERENCES picks ON DELETE CASCADE,
    player INTEGER NOT NULL,
    name TEXT NOT NULL,
    deck TEXT,
    PRIMARY KEY (pick, player)
);

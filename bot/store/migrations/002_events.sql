-- Replies of format 1 do not say whose lists they hold, so erasure could not find them. They expire.
DELETE FROM replies;

-- The users and events whose data a reply may hold. A subject is a digest: see erasure.py.
CREATE TABLE reply_subjects (
    reply TEXT NOT NULL REFERENCES replies ON DELETE CASCADE,
    subject BLOB NOT NULL,
    PRIMARY KEY (reply, subject)
);
CREATE INDEX reply_subjects_by_subject ON reply_subjects (subject);

-- Recent erasures, which stop work that was under way from storing the same data again.
CREATE TABLE erasures (
    subject BLOB PRIMARY KEY,
    erased REAL NOT NULL
);

-- An event with no format checks its lists against none. The deadline is a Unix time.
ALTER TABLE events ADD COLUMN format TEXT;
ALTER TABLE events ADD COLUMN deadline REAL;
ALTER TABLE events ADD COLUMN published INTEGER NOT NULL DEFAULT 0;

CREATE TABLE co_organisers (
    event INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    user INTEGER NOT NULL,
    PRIMARY KEY (event, user)
);
CREATE INDEX co_organisers_by_user ON co_organisers (user);

-- What the player calls the deck, if the list said.
ALTER TABLE entries ADD COLUMN deck TEXT NOT NULL DEFAULT '';

-- The mulligan goal that a player keeps with a deck.
ALTER TABLE saved ADD COLUMN goal TEXT NOT NULL DEFAULT '';

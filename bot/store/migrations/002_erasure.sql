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

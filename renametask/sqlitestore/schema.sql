-- Paths are BLOBs: they need not be UTF-8, and they must compare by bytes.

CREATE TABLE tasks (
    seq            INTEGER PRIMARY KEY,
    id             TEXT NOT NULL UNIQUE,
    state          TEXT NOT NULL,
    folder         BLOB NOT NULL,
    target         BLOB,             -- only for a folder's rename
    roots          BLOB,             -- NUL between them
    leave_sidecars INTEGER NOT NULL,
    files          INTEGER NOT NULL,
    sidecars       INTEGER NOT NULL,
    restored       INTEGER NOT NULL,
    created        INTEGER NOT NULL, -- nanoseconds since 1970
    updated        INTEGER NOT NULL,
    revision       INTEGER NOT NULL,
    action         TEXT NOT NULL,
    phase          TEXT NOT NULL
);
CREATE INDEX tasks_folder ON tasks (folder);
CREATE INDEX tasks_target ON tasks (target) WHERE target IS NOT NULL;
CREATE INDEX tasks_underway ON tasks (seq) WHERE phase != '';
CREATE INDEX tasks_open ON tasks (updated) WHERE state = 'open';

-- One row for each call that added or removed entries.
CREATE TABLE entries (
    seq  INTEGER PRIMARY KEY,
    task TEXT NOT NULL,
    data BLOB NOT NULL
);
CREATE INDEX entries_task ON entries (task);

CREATE TABLE plans (
    task   TEXT NOT NULL,
    action TEXT NOT NULL,
    data   BLOB NOT NULL,
    PRIMARY KEY (task, action)
);

-- type, title and year repeat what is in data, so that listing need not decode it.
CREATE TABLE metadata (
    folder BLOB NOT NULL PRIMARY KEY,
    type   TEXT NOT NULL,
    title  TEXT NOT NULL,
    year   INTEGER NOT NULL,
    data   BLOB NOT NULL
);

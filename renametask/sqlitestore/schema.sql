-- Paths are BLOBs: they need not be UTF-8, and they must compare by bytes.
-- Each column called data holds a record, as record.go describes.

-- The columns before data repeat what is in it, for the indexes. A program of format 1
-- that is still running asks for columns that are not here, and so can change nothing.
CREATE TABLE tasks (
    seq     INTEGER PRIMARY KEY,
    id      TEXT NOT NULL UNIQUE,
    state   TEXT NOT NULL,
    folder  BLOB NOT NULL,    -- empty if the task has rows in task_folders
    target  BLOB,             -- only for a folder's rename
    updated INTEGER NOT NULL, -- nanoseconds since 1970
    phase   TEXT NOT NULL,
    kind    TEXT NOT NULL,
    data    BLOB NOT NULL
);
CREATE INDEX tasks_folder ON tasks (folder);
CREATE INDEX tasks_target ON tasks (target) WHERE target IS NOT NULL;
CREATE INDEX tasks_underway ON tasks (seq) WHERE phase != '';
CREATE INDEX tasks_open ON tasks (updated) WHERE state = 'open';

-- The folders of the tasks that have several.
CREATE TABLE task_folders (
    task   INTEGER NOT NULL, -- its seq
    folder BLOB NOT NULL,
    PRIMARY KEY (task, folder)
) WITHOUT ROWID;
CREATE INDEX task_folders_folder ON task_folders (folder);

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

-- A catalogue's answers. Losing one costs only a request.
CREATE TABLE catalog (
    key    BLOB NOT NULL PRIMARY KEY,
    answer BLOB NOT NULL
);

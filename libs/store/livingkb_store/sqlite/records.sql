CREATE TABLE diffs (
    id TEXT PRIMARY KEY,
    serial INTEGER NOT NULL,
    position TEXT NOT NULL,
    status TEXT NOT NULL,
    owed TEXT,
    source_id TEXT,
    version INTEGER,
    body TEXT NOT NULL,
    UNIQUE (source_id, version)
);
CREATE INDEX diffs_by_status ON diffs (status, position);
CREATE INDEX diffs_owing ON diffs (owed) WHERE owed IS NOT NULL;

CREATE TABLE pages (
    shelf TEXT NOT NULL,
    number INTEGER NOT NULL,
    body BLOB NOT NULL,
    UNIQUE (shelf, number)
);

CREATE TABLE gaps (
    key TEXT PRIMARY KEY,
    count INTEGER NOT NULL,
    first_asked TEXT NOT NULL,
    last_asked TEXT NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX gaps_by_count ON gaps (count DESC, last_asked DESC, key);

-- The tables that grow with every fact. An id is its twelve bytes, and a row refers to another by `n`,
-- so that few indexes are in the order of a hash and most writes go to their ends.
CREATE TABLE claims (
    n INTEGER PRIMARY KEY,
    id BLOB NOT NULL UNIQUE,
    subject TEXT NOT NULL,
    property TEXT NOT NULL,
    kind TEXT NOT NULL,
    value TEXT NOT NULL,
    target TEXT,
    since INTEGER NOT NULL,
    position INTEGER NOT NULL,
    scale TEXT,
    number REAL,
    unit TEXT,
    negated INTEGER NOT NULL DEFAULT 0,
    valid_from TEXT,
    valid_to TEXT,
    record TEXT,
    repeat INTEGER
);
CREATE INDEX claims_by_measure ON claims (property, scale, number, id) WHERE scale IS NOT NULL;
CREATE INDEX claims_by_subject ON claims (subject, property);
CREATE INDEX claims_by_object ON claims (property, target, id) WHERE target IS NOT NULL;

CREATE TABLE search_keys (
    key TEXT NOT NULL,
    entity TEXT NOT NULL,
    claim INTEGER NOT NULL,
    PRIMARY KEY (key, entity, claim)
) WITHOUT ROWID;

-- What all the evidence from one column, or from one text, has in common.
CREATE TABLE origins (
    n INTEGER PRIMARY KEY,
    source_id TEXT NOT NULL,
    version INTEGER NOT NULL,
    ending TEXT NOT NULL,
    UNIQUE (source_id, version, ending)
);

-- See evidence_rows.py.
CREATE TABLE evidence (
    id BLOB NOT NULL,
    claim INTEGER NOT NULL,
    origin INTEGER NOT NULL,
    opened INTEGER NOT NULL,
    closed INTEGER,
    place TEXT NOT NULL,
    quote TEXT NOT NULL,
    subject_mention NOT NULL,
    object_mention NOT NULL,
    rest TEXT
);
CREATE UNIQUE INDEX evidence_by_claim ON evidence (claim, id, ifnull(closed, 0));
CREATE INDEX evidence_by_origin ON evidence (origin);
CREATE INDEX evidence_by_opening ON evidence (opened);
CREATE INDEX evidence_by_closing ON evidence (closed) WHERE closed IS NOT NULL;

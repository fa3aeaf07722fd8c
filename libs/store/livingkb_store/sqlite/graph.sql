CREATE TABLE head (
    revision INTEGER NOT NULL,
    ontology_revision INTEGER NOT NULL,
    purge_revision INTEGER NOT NULL,
    erasures INTEGER NOT NULL,
    written INTEGER NOT NULL DEFAULT 0
);
INSERT INTO head VALUES (0, 0, 0, 0, 0);

CREATE TABLE revisions (
    number INTEGER PRIMARY KEY,
    diff_id TEXT NOT NULL,
    attempt INTEGER NOT NULL,
    step INTEGER NOT NULL,
    steps INTEGER NOT NULL,
    time TEXT NOT NULL,
    UNIQUE (diff_id, attempt, step)
);
CREATE INDEX revisions_by_time ON revisions (time);

CREATE TABLE declarations (
    opened INTEGER NOT NULL,
    position INTEGER NOT NULL,
    id TEXT NOT NULL,
    body TEXT NOT NULL,
    closed INTEGER,
    PRIMARY KEY (opened, position)
);

CREATE TABLE sources (
    id TEXT NOT NULL,
    version INTEGER NOT NULL,
    opened INTEGER NOT NULL,
    closed INTEGER,
    body TEXT NOT NULL,
    PRIMARY KEY (id, version, opened)
);
CREATE UNIQUE INDEX open_sources ON sources (id, version) WHERE closed IS NULL;
CREATE INDEX sources_by_opening ON sources (opened);
CREATE INDEX sources_by_closing ON sources (closed) WHERE closed IS NOT NULL;

CREATE TABLE rulings (
    source_id TEXT NOT NULL,
    item TEXT NOT NULL,
    kind TEXT NOT NULL,
    instead TEXT,
    opened INTEGER NOT NULL,
    closed INTEGER
);
CREATE UNIQUE INDEX open_rulings ON rulings (source_id, item, kind) WHERE closed IS NULL;
CREATE INDEX rulings_by_source ON rulings (source_id);
CREATE INDEX rulings_by_opening ON rulings (opened);
CREATE INDEX rulings_by_closing ON rulings (closed) WHERE closed IS NOT NULL;

CREATE TABLE mentions (
    entity TEXT NOT NULL,
    claim TEXT NOT NULL,
    evidence TEXT NOT NULL,
    PRIMARY KEY (entity, claim, evidence)
) WITHOUT ROWID;

CREATE TABLE excerpts (
    id TEXT NOT NULL,
    evidence TEXT NOT NULL,
    claim TEXT NOT NULL,
    source_id TEXT NOT NULL,
    place INTEGER NOT NULL,
    start INTEGER NOT NULL,
    "end" INTEGER NOT NULL,
    words BLOB NOT NULL,
    vector BLOB NOT NULL,
    opened INTEGER NOT NULL,
    closed INTEGER
);
CREATE UNIQUE INDEX open_excerpts ON excerpts (evidence, id) WHERE closed IS NULL;
CREATE INDEX excerpts_by_opening ON excerpts (opened);
CREATE INDEX excerpts_by_closing ON excerpts (closed) WHERE closed IS NOT NULL;

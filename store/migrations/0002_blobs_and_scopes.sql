-- Payloads and readings, zstd-compressed, under the hash of their bytes. Days share unchanged ones.
ALTER TABLE payloads RENAME TO blobs;
ALTER TABLE blobs ADD COLUMN series TEXT NOT NULL DEFAULT '';    -- one file over the days
ALTER TABLE blobs ADD COLUMN base TEXT REFERENCES blobs (hash);  -- what body is a difference from
CREATE INDEX blobs_by_series ON blobs (series) WHERE base IS NULL;

ALTER TABLE snapshots RENAME COLUMN parts TO endpoints;

-- A scope is 'public' or 'team', or 'all' for a row that is the same in both.
ALTER TABLE points RENAME TO old_points;
CREATE TABLE points (
    date            TEXT    NOT NULL,
    model           TEXT    NOT NULL,
    rank            INTEGER NOT NULL,
    score           REAL,
    coverage        INTEGER NOT NULL,
    calibrated_rank INTEGER NOT NULL,
    calibrated      REAL,
    price           REAL,
    scope           TEXT    NOT NULL,
    PRIMARY KEY (date, model, scope)
) WITHOUT ROWID;
INSERT INTO points SELECT *, 'all' FROM old_points;
DROP TABLE old_points;

ALTER TABLE events RENAME TO old_events;
CREATE TABLE events (
    seq    INTEGER PRIMARY KEY,
    id     TEXT NOT NULL,
    digest TEXT NOT NULL REFERENCES digests (id),
    date   TEXT NOT NULL,
    body   TEXT NOT NULL,
    scope  TEXT NOT NULL,
    UNIQUE (id, scope)
);
INSERT INTO events SELECT *, 'all' FROM old_events;
DROP TABLE old_events;
CREATE INDEX events_by_digest ON events (digest);
CREATE INDEX events_by_date ON events (date);

-- The team's digest, where it is not the public one in body.
ALTER TABLE digests ADD COLUMN team_body TEXT;

-- The team's state, where it has private inputs, is under 'team'. Otherwise it reads the public one.
ALTER TABLE state RENAME TO old_state;
CREATE TABLE state (
    key   TEXT NOT NULL,
    body  BLOB NOT NULL, -- zstd-compressed JSON
    scope TEXT NOT NULL,
    PRIMARY KEY (key, scope)
);
INSERT INTO state
SELECT CASE key WHEN 'ledger' THEN 'assigned ids' WHEN 'memory' THEN 'announced' ELSE key END, body, 'public' FROM old_state;
DROP TABLE old_state;

-- What a daily run saw and chose not to tell: []bench.Silence, as zstd-compressed JSON.
CREATE TABLE silences (
    date  TEXT NOT NULL,
    scope TEXT NOT NULL,
    body  BLOB NOT NULL
);

-- The recent messages that later news may follow up or retract.
CREATE TABLE posts (
    platform TEXT    NOT NULL,
    channel  TEXT    NOT NULL,
    id       TEXT    NOT NULL, -- of its delivery
    message  TEXT    NOT NULL, -- the platform's id, by which a bot edits it
    letter   TEXT    NOT NULL,
    plain    INTEGER NOT NULL,
    created  INTEGER NOT NULL,
    PRIMARY KEY (platform, channel, id),
    FOREIGN KEY (platform, channel) REFERENCES channels (platform, id) ON DELETE CASCADE
) WITHOUT ROWID;

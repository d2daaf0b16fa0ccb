-- +goose Up

-- Raw answers, zstd-compressed, under the SHA-256 of their bytes.
CREATE TABLE payloads (
    hash TEXT PRIMARY KEY,
    body BLOB NOT NULL
);

-- What the adapters made of them: a bench.Reading, as zstd-compressed gob. Days share unchanged ones.
CREATE TABLE readings (
    id   INTEGER PRIMARY KEY,
    body BLOB NOT NULL
);

-- One row a day, and one for the last poll of a day that found a launch. Ids only rise.
CREATE TABLE snapshots (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    date   TEXT    NOT NULL,
    polled INTEGER NOT NULL,
    method TEXT    NOT NULL, -- fingerprint of the method that made the day's points
    parts  BLOB    NOT NULL, -- []bench.Part, as zstd-compressed JSON
    UNIQUE (polled, date)
);
CREATE INDEX snapshots_by_method ON snapshots (polled, method, date);

-- Keyed by date first, so that a run only appends however long the history is.
CREATE TABLE points (
    date            TEXT    NOT NULL,
    model           TEXT    NOT NULL,
    rank            INTEGER NOT NULL,
    score           REAL,
    coverage        INTEGER NOT NULL,
    calibrated_rank INTEGER NOT NULL,
    calibrated      REAL,
    price           REAL,
    PRIMARY KEY (date, model)
) WITHOUT ROWID;

CREATE TABLE digests (
    seq  INTEGER PRIMARY KEY,
    id   TEXT NOT NULL UNIQUE,
    date TEXT NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX digests_by_date ON digests (date);

CREATE TABLE events (
    seq    INTEGER PRIMARY KEY,
    id     TEXT NOT NULL UNIQUE,
    digest TEXT NOT NULL REFERENCES digests (id),
    date   TEXT NOT NULL,
    body   TEXT NOT NULL
);
CREATE INDEX events_by_digest ON events (digest);
CREATE INDEX events_by_date ON events (date);

-- What must outlive a run: the ids given to models, and what was last announced.
CREATE TABLE state (
    key  TEXT PRIMARY KEY,
    body BLOB NOT NULL -- zstd-compressed JSON
);

CREATE TABLE channels (
    platform    TEXT    NOT NULL,
    id          TEXT    NOT NULL,
    body        TEXT    NOT NULL,
    paused      TEXT    NOT NULL,
    mark        TEXT    NOT NULL DEFAULT '', -- tells a webhook's new address from its old one
    told        INTEGER NOT NULL,            -- the last digest weighed for news that goes out at once
    digested    INTEGER NOT NULL,            -- the last digest weighed for a scheduled digest
    digested_at INTEGER NOT NULL DEFAULT 0,  -- that digest's scheduled time; times are Unix milliseconds
    PRIMARY KEY (platform, id)
) WITHOUT ROWID;

-- A row leaves the outbox only once its message has arrived.
CREATE TABLE outbox (
    seq        INTEGER PRIMARY KEY,
    id         TEXT    NOT NULL UNIQUE,
    platform   TEXT    NOT NULL,
    channel    TEXT    NOT NULL,
    letter     TEXT    NOT NULL,
    state      TEXT    NOT NULL CHECK (state IN ('pending', 'unknown', 'refused')),
    plain      INTEGER NOT NULL,
    tries      INTEGER NOT NULL,
    reason     TEXT    NOT NULL,
    created    INTEGER NOT NULL,
    first_try  INTEGER NOT NULL,
    last_try   INTEGER NOT NULL,
    not_before INTEGER NOT NULL, -- a wait that must be honoured
    next_try   INTEGER NOT NULL, -- our own back-off, which a run may cut short
    FOREIGN KEY (platform, channel) REFERENCES channels (platform, id) ON DELETE CASCADE
);
CREATE INDEX outbox_by_channel ON outbox (platform, channel, seq);

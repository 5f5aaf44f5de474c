-- Version 1 of the contest database. Times are milliseconds since 1970, in UTC.

-- One row: the contest file's clock as last read, and what was decided while the contest ran.
CREATE TABLE contest (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    instance TEXT NOT NULL,
    -- Used when the contest file has none.
    join_code TEXT NOT NULL,
    -- The start as the contest file gives it, or 'practice', or '' for none.
    plan TEXT NOT NULL,
    start INTEGER NOT NULL,
    duration INTEGER,
    -- How long before the end the public scoreboard stops.
    freeze INTEGER,
    extension INTEGER NOT NULL DEFAULT 0,
    -- Pins a freeze that has begun, so that a later end does not move it.
    frozen_since INTEGER,
    freeze_lifted INTEGER NOT NULL DEFAULT 0,
    tests_shown INTEGER NOT NULL DEFAULT 0,
    joining_closed INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE problems (
    name TEXT PRIMARY KEY COLLATE NOCASE,
    -- NULL once the contest file no longer names it.
    position INTEGER,
    -- A hash of all that a result depends on.
    edition TEXT NOT NULL
) STRICT;

-- Time limits that were measured from a package's solutions.
CREATE TABLE timings (
    -- A hash of the tests, the solutions and the rule.
    basis TEXT PRIMARY KEY,
    micros INTEGER NOT NULL
) STRICT;

CREATE TABLE accounts (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    -- The name in lower case, without diacritics.
    name_key TEXT NOT NULL UNIQUE,
    -- An Argon2 hash, as a PHC string.
    password TEXT NOT NULL,
    is_teacher INTEGER NOT NULL,
    is_suspended INTEGER NOT NULL DEFAULT 0,
    joined INTEGER NOT NULL
) STRICT;

CREATE TABLE sessions (
    id INTEGER PRIMARY KEY,
    -- The token's BLAKE3 hash.
    token TEXT NOT NULL UNIQUE,
    account INTEGER NOT NULL REFERENCES accounts
) STRICT;
CREATE INDEX sessions_by_account ON sessions (account);

CREATE TABLE submissions (
    id INTEGER PRIMARY KEY,
    account INTEGER NOT NULL REFERENCES accounts,
    problem TEXT NOT NULL COLLATE NOCASE REFERENCES problems,
    sent INTEGER NOT NULL,
    file_name TEXT NOT NULL,
    language TEXT NOT NULL,
    -- NULL once it is judged. 'again' keeps its old result meanwhile, and goes after every 'first'.
    waiting TEXT DEFAULT 'first' CHECK (waiting IN ('first', 'again')),
    -- A result that was begun before a rejudge is not taken for its answer.
    rejudges INTEGER NOT NULL DEFAULT 0,
    -- The teacher has decided that it does not count.
    is_ignored INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX submissions_by_account ON submissions (account, sent);
CREATE INDEX submissions_waiting ON submissions (id) WHERE waiting NOTNULL;

CREATE TABLE sources (
    submission INTEGER PRIMARY KEY REFERENCES submissions,
    bytes BLOB NOT NULL
) STRICT;

CREATE TABLE results (
    submission INTEGER PRIMARY KEY REFERENCES submissions,
    verdict TEXT NOT NULL,
    -- NULL exactly when the verdict is JE.
    score REAL,
    -- A JSON list of the points earned on each part of the problem.
    parts TEXT NOT NULL,
    -- A JSON object: the message, the hints and each test's result.
    detail TEXT NOT NULL
) STRICT;

CREATE TABLE announcements (
    id INTEGER PRIMARY KEY,
    sent INTEGER NOT NULL,
    text TEXT NOT NULL,
    is_withdrawn INTEGER NOT NULL DEFAULT 0
) STRICT;

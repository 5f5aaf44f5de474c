-- Takes the contest database from version 2 to version 3.

-- Her id in the roster.
ALTER TABLE accounts ADD student_id TEXT;

-- Its edition is a hash as version 1 made it, and has yet to be converted.
ALTER TABLE problems ADD is_from_version_1 INTEGER NOT NULL DEFAULT 0;
UPDATE problems SET is_from_version_1 = (SELECT user_version = 1 FROM pragma_user_version);

-- A sitting is one holding of the contest. `contest`, `adjustments` and `accounts.extra` describe
-- the current one.
ALTER TABLE contest ADD sitting INTEGER NOT NULL DEFAULT 1;

-- The sittings that are set aside, each with its columns of `contest`.
CREATE TABLE sittings (
    sitting INTEGER PRIMARY KEY,
    start INTEGER NOT NULL,
    duration INTEGER,
    freeze INTEGER,
    extension INTEGER NOT NULL,
    fixed_end INTEGER,
    frozen_since INTEGER,
    freeze_lifted INTEGER NOT NULL,
    tests_shown INTEGER NOT NULL,
    joining_closed INTEGER NOT NULL,
    is_released INTEGER NOT NULL,
    is_upsolving INTEGER NOT NULL
) STRICT;

-- What the contest file has given as `start` before, and when the clock then really began.
CREATE TABLE starts (
    plan TEXT PRIMARY KEY,
    start INTEGER NOT NULL,
    sitting INTEGER NOT NULL
) STRICT;

-- Filled in when the start next changes.
ALTER TABLE submissions ADD sitting INTEGER;
-- The sitting that it is set aside with, or NULL in the current one.
ALTER TABLE questions ADD set_aside_with INTEGER;
ALTER TABLE announcements ADD set_aside_with INTEGER;

CREATE TABLE set_aside_adjustments (
    sitting INTEGER NOT NULL,
    account INTEGER NOT NULL REFERENCES accounts,
    problem TEXT NOT NULL COLLATE NOCASE REFERENCES problems,
    points REAL,
    penalty TEXT,
    comment TEXT NOT NULL,
    PRIMARY KEY (sitting, account, problem)
) STRICT;

CREATE TABLE set_aside_extra (
    sitting INTEGER NOT NULL,
    account INTEGER NOT NULL REFERENCES accounts,
    extra INTEGER NOT NULL,
    PRIMARY KEY (sitting, account)
) STRICT;

-- Takes the contest database from version 2 to version 3.

-- Her id in the roster.
ALTER TABLE accounts ADD student_id TEXT;
-- Her name as the roster last had it, and with whatever told her from a namesake there. The label is
-- NULL for a student who takes part without being on the roster.
ALTER TABLE accounts ADD roster_name TEXT;
ALTER TABLE accounts ADD roster_label TEXT;
UPDATE accounts SET roster_name = name WHERE class NOTNULL OR slip NOTNULL;
UPDATE accounts SET roster_label = name WHERE class NOTNULL;
-- She was taken off the roster, and is out of the contest. 'confirmed' if the teacher has said so.
ALTER TABLE accounts ADD departure TEXT CHECK (departure IN ('followed', 'confirmed'));
-- A slip's password is now kept only until she has logged in with it.
UPDATE accounts SET slip = NULL WHERE id IN (SELECT account FROM sessions);

-- Names that still work at the login, unless an account has them now.
CREATE TABLE former_names (
    name_key TEXT PRIMARY KEY,
    account INTEGER NOT NULL REFERENCES accounts
) STRICT;

-- The teacher's word on a file that only its name makes a statement.
CREATE TABLE statement_files (
    problem TEXT NOT NULL COLLATE NOCASE,
    path TEXT NOT NULL,
    is_statement INTEGER NOT NULL,
    PRIMARY KEY (problem, path)
) STRICT;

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

-- When it got its points and penalty. For an older one, a moment by which it had them.
ALTER TABLE adjustments ADD decided INTEGER NOT NULL DEFAULT 0;
UPDATE adjustments SET decided = CAST(1000 * unixepoch('subsec') AS INTEGER);
-- The judge's points as the teacher last saw them, if that is known.
ALTER TABLE adjustments ADD judged REAL;

-- Each adjustment that was changed or removed, as it was until then.
CREATE TABLE replaced_adjustments (
    sitting INTEGER NOT NULL,
    account INTEGER NOT NULL REFERENCES accounts,
    problem TEXT NOT NULL COLLATE NOCASE REFERENCES problems,
    points REAL,
    penalty TEXT,
    comment TEXT NOT NULL,
    decided INTEGER NOT NULL,
    judged REAL,
    replaced INTEGER NOT NULL
) STRICT;

CREATE TABLE set_aside_adjustments (
    sitting INTEGER NOT NULL,
    account INTEGER NOT NULL REFERENCES accounts,
    problem TEXT NOT NULL COLLATE NOCASE REFERENCES problems,
    points REAL,
    penalty TEXT,
    comment TEXT NOT NULL,
    decided INTEGER NOT NULL,
    judged REAL,
    PRIMARY KEY (sitting, account, problem)
) STRICT;

CREATE TABLE set_aside_extra (
    sitting INTEGER NOT NULL,
    account INTEGER NOT NULL REFERENCES accounts,
    extra INTEGER NOT NULL,
    PRIMARY KEY (sitting, account)
) STRICT;

-- `freeze_lifted`, `tests_shown` and `is_released` are 0 for nobody, 1 for everyone, and 2 for each
-- student once her own time is over.
UPDATE contest SET freeze_lifted = 2 * freeze_lifted, tests_shown = 2 * tests_shown,
    is_released = 2 * is_released
WHERE coalesce(fixed_end, start + duration + extension) <= 1000 * unixepoch('subsec');

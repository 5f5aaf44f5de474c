-- Takes the contest database from version 3 to version 4. Only a term's site fills these tables.
-- There `problems.name` is a key that stands for an assignment and one of its problems.

-- Where each submission is among its assignment's hand-ins.
CREATE TABLE hand_ins (
    submission INTEGER PRIMARY KEY REFERENCES submissions,
    -- The assignment's folder, from the term's.
    folder TEXT NOT NULL,
    -- The problem's own name.
    problem TEXT NOT NULL,
    -- Its number among her tries at the problem.
    attempt INTEGER NOT NULL,
    -- Its file, from `folder`.
    path TEXT NOT NULL,
    -- Its latest result is in the term's record.
    is_recorded INTEGER NOT NULL DEFAULT 0,
    -- The code of the finding that says why it fails: by its result alone, and after the experiments.
    observed TEXT,
    explained TEXT,
    UNIQUE (folder, path)
) STRICT;
CREATE INDEX hand_ins_unrecorded ON hand_ins (submission) WHERE NOT is_recorded;

-- Stands for a problem's files and settings as they were when its tests were last made.
ALTER TABLE problems ADD stamp TEXT;

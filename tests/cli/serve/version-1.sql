PRAGMA application_id = 1667330670;
PRAGMA user_version = 1;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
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
INSERT INTO contest VALUES(1,'22sr','khw6-aysv','',1798196078856,NULL,NULL,0,NULL,0,0,0);
CREATE TABLE problems (
    name TEXT PRIMARY KEY COLLATE NOCASE,
    -- NULL once the contest file no longer names it.
    position INTEGER,
    -- A hash of all that a result depends on.
    edition TEXT NOT NULL
) STRICT;
INSERT INTO problems VALUES('double',0,'1c6d3b4a64d7a63ab98a7e2d3c43af4e1333a92b5ade6383c0d0a5d12c71c9cf');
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
INSERT INTO accounts VALUES(1,'teacher','teacher','$argon2id$v=19$m=19456,t=2,p=1$T2GJWiSvZL57qHQGVemMlA$bGuKTeS71Nt5mlIY/uL/O/bGhFjohc5Jh9X8nWVvSuk',1,0,1798196078893);
INSERT INTO accounts VALUES(2,'Ana','ana','$argon2id$v=19$m=19456,t=2,p=1$ZKWlaqSviPN1rMfrHT/X0Q$IeCyldeLLYSRfoMbuxfNk95ZQtWnsmgVOECDpTpIlGs',0,0,1798196078955);
INSERT INTO accounts VALUES(3,'Ștefan','stefan','$argon2id$v=19$m=19456,t=2,p=1$hhAH1La1CksXVJTA/xSMNA$/MlqCmWPHcS2y+uBdpsccboKXODb1E/mB2LZQ7RIUx8',0,0,1798196079008);
CREATE TABLE sessions (
    id INTEGER PRIMARY KEY,
    -- The token's BLAKE3 hash.
    token TEXT NOT NULL UNIQUE,
    account INTEGER NOT NULL REFERENCES accounts
) STRICT;
INSERT INTO sessions VALUES(1,'377179abc03221b217c4c0c6cd0ab19d26eb7a916abc1a7b54822393f573009d',2);
INSERT INTO sessions VALUES(2,'b79ee8daa04ed1862565a93425ae993e2a77ea9e09f0af963c3638df3b6213c5',3);
INSERT INTO sessions VALUES(3,'e5b1d337e52d21cdf8e06bb5b69731894d1e9ba681c1def09943b4f7d151675b',1);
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
INSERT INTO submissions VALUES(1,2,'double',1798196079013,'a.c','c',NULL,0,0);
INSERT INTO submissions VALUES(2,2,'double',1798196079233,'a.c','c',NULL,0,0);
INSERT INTO submissions VALUES(3,2,'double',1798196079344,'a.c','c',NULL,0,0);
INSERT INTO submissions VALUES(4,3,'double',1798196079353,'a.c','c',NULL,0,0);
CREATE TABLE sources (
    submission INTEGER PRIMARY KEY REFERENCES submissions,
    bytes BLOB NOT NULL
) STRICT;
INSERT INTO sources VALUES(1,X'23696e636c756465203c737464696f2e683e0a696e74206d61696e2829207b20696e74206e3b207363616e6628222564222c20266e293b207072696e7466282225645c6e222c206e203c20313030203f2032202a206e203a2030293b207d0a');
INSERT INTO sources VALUES(2,X'23696e636c756465203c737464696f2e683e0a696e74206d61696e2829207b20696e74206e3b207363616e6628222564222c20266e293b2072657475726e20333b207d0a');
INSERT INTO sources VALUES(3,X'23696e636c756465203c737464696f2e683e0a696e74206d61696e2829207b20696e74206e3b207363616e6628222564222c20266e293b206f6f7073207d0a');
INSERT INTO sources VALUES(4,X'23696e636c756465203c737464696f2e683e0a696e74206d61696e2829207b20696e74206e3b207363616e6628222564222c20266e293b207072696e7466282225645c6e222c2032202a206e293b207d0a');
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
INSERT INTO results VALUES(1,'WA',40.0,'[0.0,0.0,40.0,0.0]','{"message":{"en":"test large-test (input 73519284): line 1: expected `147038568`, got `0`","ro":"testul large-test (intrarea 73519284): linia 1: se aștepta `147038568`, dar s-a afișat `0`"},"hints":[],"compiler_output":"","groups":[{"name":"example","score":0.0,"max_score":0.0},{"name":"small","score":40.0,"max_score":40.0},{"name":"large","score":0.0,"max_score":60.0}],"tests":[{"verdict":"AC","credit":1.0,"usage":{"cpu":{"secs":0,"nanos":732000},"wall":{"secs":0,"nanos":937374},"memory":7127040,"reserved":820140},"borderline":false,"failure":null},{"verdict":"AC","credit":1.0,"usage":{"cpu":{"secs":0,"nanos":592000},"wall":{"secs":0,"nanos":723704},"memory":7127040,"reserved":820140},"borderline":false,"failure":null},{"verdict":"WA","credit":0.0,"usage":{"cpu":{"secs":0,"nanos":527000},"wall":{"secs":0,"nanos":617244},"memory":7127040,"reserved":820140},"borderline":false,"failure":{"cause":"Rejected","message":{"en":"line 1: expected `147038568`, got `0`","ro":"linia 1: se aștepta `147038568`, dar s-a afișat `0`"},"teacher_message":null,"output":{"text":"0\n","size":2},"stderr":""}}],"toolchain":{"language":"c","name":"C","version":"gcc (Debian 12.2.0-14+deb12u1) 12.2.0","compile":["/usr/bin/gcc","-std=gnu17","-O2","-pipe","-o","program","main.c","-lm","-s","-static","-fuse-ld=gold","-fno-use-linker-plugin"],"allowance":{"time_ms":0,"memory_mib":0,"stack_mib":0}},"protections":{"landlock_abi":11,"seccomp":true}}');
INSERT INTO results VALUES(2,'RTE',0.0,'[0.0,0.0,0.0,0.0]','{"message":{"en":"test example-test (input 1): ended with exit code 3 instead of 0","ro":"testul example-test (intrarea 1): s-a încheiat cu codul 3 în loc de 0"},"hints":[{"en":"The program ends with exit code 3, and any code but 0 counts as a failure. End with code 0 (in C and C++, `return 0;`).","ro":"Programul se încheie cu codul 3, iar orice cod diferit de 0 înseamnă eroare. Încheie cu codul 0 (în C și C++, `return 0;`)."}],"compiler_output":"","groups":[{"name":"example","score":0.0,"max_score":0.0},{"name":"small","score":0.0,"max_score":40.0},{"name":"large","score":0.0,"max_score":60.0}],"tests":[{"verdict":"RTE","credit":0.0,"usage":{"cpu":{"secs":0,"nanos":719000},"wall":{"secs":0,"nanos":1155682},"memory":7127040,"reserved":819884},"borderline":false,"failure":{"cause":{"ExitCode":3},"message":{"en":"ended with exit code 3 instead of 0","ro":"s-a încheiat cu codul 3 în loc de 0"},"teacher_message":null,"output":{"text":"","size":0},"stderr":""}},{"verdict":"RTE","credit":0.0,"usage":{"cpu":{"secs":0,"nanos":551000},"wall":{"secs":0,"nanos":648553},"memory":7127040,"reserved":819884},"borderline":false,"failure":{"cause":{"ExitCode":3},"message":{"en":"ended with exit code 3 instead of 0","ro":"s-a încheiat cu codul 3 în loc de 0"},"teacher_message":null,"output":{"text":"","size":0},"stderr":""}},{"verdict":"RTE","credit":0.0,"usage":{"cpu":{"secs":0,"nanos":473000},"wall":{"secs":0,"nanos":580145},"memory":7127040,"reserved":819884},"borderline":false,"failure":{"cause":{"ExitCode":3},"message":{"en":"ended with exit code 3 instead of 0","ro":"s-a încheiat cu codul 3 în loc de 0"},"teacher_message":null,"output":{"text":"","size":0},"stderr":""}}],"toolchain":{"language":"c","name":"C","version":"gcc (Debian 12.2.0-14+deb12u1) 12.2.0","compile":["/usr/bin/gcc","-std=gnu17","-O2","-pipe","-o","program","main.c","-lm","-s","-static","-fuse-ld=gold","-fno-use-linker-plugin"],"allowance":{"time_ms":0,"memory_mib":0,"stack_mib":0}},"protections":{"landlock_abi":11,"seccomp":true}}');
INSERT INTO results VALUES(3,'CE',0.0,'[0.0]','{"message":{"en":"does not compile: main.c:2:38: error: ''oops'' undeclared (first use in this function)","ro":"nu se compilează: main.c:2:38: error: ''oops'' undeclared (first use in this function)"},"hints":[{"en":"`oops` is not known where it is used. Check its spelling and declare it before that line; a name declared inside a loop or block exists only there.","ro":"`oops` nu este cunoscut acolo unde este folosit. Verifică scrierea și declară-l mai sus; un nume declarat într-o buclă sau într-un bloc există doar acolo."}],"compiler_output":"main.c: In function ''main'':\nmain.c:2:38: error: ''oops'' undeclared (first use in this function)\n    2 | int main() { int n; scanf(\"%d\", &n); oops }\n      |                                      ^~~~\nmain.c:2:38: note: each undeclared identifier is reported only once for each function it appears in\nmain.c:2:42: error: expected '';'' before ''}'' token\n    2 | int main() { int n; scanf(\"%d\", &n); oops }\n      |                                          ^~\n      |                                          ;\n","groups":[],"tests":[],"toolchain":{"language":"c","name":"C","version":"gcc (Debian 12.2.0-14+deb12u1) 12.2.0","compile":["/usr/bin/gcc","-std=gnu17","-O2","-pipe","-o","program","main.c","-lm","-s","-static","-fuse-ld=gold","-fno-use-linker-plugin"],"allowance":{"time_ms":0,"memory_mib":0,"stack_mib":0}},"protections":{"landlock_abi":11,"seccomp":true}}');
INSERT INTO results VALUES(4,'AC',100.0,'[0.0,0.0,40.0,60.0]','{"message":{"en":"every test passed","ro":"toate testele au trecut"},"hints":[],"compiler_output":"","groups":[{"name":"example","score":0.0,"max_score":0.0},{"name":"small","score":40.0,"max_score":40.0},{"name":"large","score":60.0,"max_score":60.0}],"tests":[{"verdict":"AC","credit":1.0,"usage":{"cpu":{"secs":0,"nanos":864000},"wall":{"secs":0,"nanos":1000292},"memory":7127040,"reserved":820140},"borderline":false,"failure":null},{"verdict":"AC","credit":1.0,"usage":{"cpu":{"secs":0,"nanos":543000},"wall":{"secs":0,"nanos":630770},"memory":7127040,"reserved":820140},"borderline":false,"failure":null},{"verdict":"AC","credit":1.0,"usage":{"cpu":{"secs":0,"nanos":526000},"wall":{"secs":0,"nanos":664624},"memory":7127040,"reserved":820140},"borderline":false,"failure":null}],"toolchain":{"language":"c","name":"C","version":"gcc (Debian 12.2.0-14+deb12u1) 12.2.0","compile":["/usr/bin/gcc","-std=gnu17","-O2","-pipe","-o","program","main.c","-lm","-s","-static","-fuse-ld=gold","-fno-use-linker-plugin"],"allowance":{"time_ms":0,"memory_mib":0,"stack_mib":0}},"protections":{"landlock_abi":11,"seccomp":true}}');
CREATE TABLE announcements (
    id INTEGER PRIMARY KEY,
    sent INTEGER NOT NULL,
    text TEXT NOT NULL,
    is_withdrawn INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO announcements VALUES(1,1798196079532,'Good luck!',0);
CREATE INDEX sessions_by_account ON sessions (account);
CREATE INDEX submissions_by_account ON submissions (account, sent);
CREATE INDEX submissions_waiting ON submissions (id) WHERE waiting NOTNULL;
COMMIT;

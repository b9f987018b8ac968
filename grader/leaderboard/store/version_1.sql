-- A leaderboard of schema version 1, with made-up rows in every table. Every later grader must open
-- it whole, so never edit it.

PRAGMA application_id = 1330334530;
PRAGMA user_version = 1;
BEGIN;

CREATE TABLE teams (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE COLLATE NOCASE,
  token_digest TEXT UNIQUE,
  last_turn INTEGER NOT NULL DEFAULT 0);

CREATE TABLE submissions (
  id INTEGER PRIMARY KEY,
  team INTEGER NOT NULL REFERENCES teams,
  name TEXT NOT NULL,
  main_file TEXT NOT NULL,
  seed TEXT NOT NULL,
  submitted_at INTEGER NOT NULL);
CREATE INDEX submissions_by_team ON submissions (team, submitted_at);

CREATE TABLE contents (digest TEXT PRIMARY KEY, bytes BLOB NOT NULL);
CREATE TABLE files (
  submission INTEGER REFERENCES submissions,
  path TEXT,
  digest TEXT NOT NULL REFERENCES contents,
  PRIMARY KEY (submission, path)) WITHOUT ROWID;

CREATE TABLE queue (submission INTEGER PRIMARY KEY REFERENCES submissions, turn INTEGER NOT NULL);

CREATE TABLE editions (
  id INTEGER PRIMARY KEY,
  fingerprint TEXT NOT NULL,
  rules TEXT NOT NULL,
  contest TEXT NOT NULL,
  adopted INTEGER NOT NULL);
CREATE TABLE problems (
  id INTEGER PRIMARY KEY,
  edition INTEGER NOT NULL REFERENCES editions,
  name TEXT NOT NULL,
  device TEXT NOT NULL,
  fingerprint TEXT NOT NULL,
  UNIQUE (edition, name));
CREATE TABLE cases (
  problem INTEGER REFERENCES problems,
  position INTEGER,
  name TEXT NOT NULL,
  shape TEXT NOT NULL,
  hidden INTEGER NOT NULL,
  lower_bound_cycles INTEGER NOT NULL,
  record_cycles INTEGER,
  PRIMARY KEY (problem, position)) WITHOUT ROWID;

CREATE TABLE runs (
  id INTEGER PRIMARY KEY,
  edition INTEGER NOT NULL REFERENCES editions,
  submission INTEGER NOT NULL REFERENCES submissions,
  problem INTEGER REFERENCES problems,
  behaviour TEXT,
  UNIQUE (edition, submission));
CREATE INDEX runs_by_problem ON runs (problem);
CREATE TABLE results (
  run INTEGER REFERENCES runs ON DELETE CASCADE,
  position INTEGER,
  verdict TEXT NOT NULL,
  cycles INTEGER,
  microseconds REAL,
  previous_best INTEGER,
  behaviour INTEGER NOT NULL,
  message TEXT NOT NULL,
  warnings TEXT NOT NULL,
  log TEXT NOT NULL,
  PRIMARY KEY (run, position)) WITHOUT ROWID;

CREATE TABLE bests (
  problem INTEGER REFERENCES problems,
  team INTEGER REFERENCES teams,
  position INTEGER,
  cycles INTEGER NOT NULL,
  submission INTEGER NOT NULL REFERENCES submissions,
  PRIMARY KEY (problem, team, position)) WITHOUT ROWID;

CREATE TABLE shipped (
  id INTEGER PRIMARY KEY,
  problem INTEGER NOT NULL REFERENCES problems,
  name TEXT NOT NULL,
  source_digest TEXT NOT NULL,
  behaviour TEXT,
  UNIQUE (problem, name));
CREATE TABLE shipped_cycles (
  shipped INTEGER REFERENCES shipped ON DELETE CASCADE,
  position INTEGER,
  cycles INTEGER,
  PRIMARY KEY (shipped, position)) WITHOUT ROWID;

-- The second team's token is "abc".
INSERT INTO teams VALUES
  (1, 'alpha', NULL, 0),
  (2, '北斗', 'ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad', 1);
INSERT INTO submissions VALUES
  (1, 1, 'fast.c', 'fast.c', '11', 1800000000),
  (2, 2, 'broken.c', 'broken.c', '12', 1800000060),
  (3, 2, 'waiting.c', 'waiting.c', '13', 1800000120);
INSERT INTO contents VALUES
  ('d1', X'23696e636c756465202274696c652e68220a'),
  ('d2', X'd6d000');
INSERT INTO files VALUES
  (1, 'fast.c', 'd1'), (1, 'tile.h', 'd2'), (2, 'broken.c', 'd1'), (3, 'waiting.c', 'd1');
INSERT INTO queue VALUES (3, 1);

INSERT INTO editions VALUES
  (1, 'e1', 'strict', '', 1),
  (2, 'e2', 'strict', '[problems.matmul]', 1),
  (3, 'e3', '2022', 'rules = "2022"', 0);
INSERT INTO problems VALUES (1, 1, 'matmul', 'bm1684', 'p1'), (2, 2, 'matmul', 'bm1684', 'p2');
INSERT INTO cases VALUES
  (1, 0, '0', '4x8x8', 0, 1000, 5000),
  (2, 0, '0', '4x8x8', 0, 1000, 5000),
  (2, 1, 'hidden-1', '5x8x8', 1, 1100, NULL);
INSERT INTO runs VALUES
  (1, 1, 1, 1, 'b0'), (2, 1, 2, NULL, NULL), (3, 2, 1, 2, 'b1'), (4, 2, 2, NULL, NULL);
INSERT INTO results VALUES
  (1, 0, 'pass', 3100, 5.6, NULL, 7, '', '', ''),
  (2, 0, 'compile_error', NULL, NULL, NULL, 0, 'no tile.h', '', ''),
  (3, 0, 'pass', 3000, 5.5, NULL, -7, '', CAST(X'61006200' AS TEXT), ''),
  (3, 1, 'wrong_answer', 3200, 5.8, NULL, 8, 'differs', '', 'printed'),
  (4, 0, 'compile_error', NULL, NULL, NULL, 0, 'no tile.h', '', '');
INSERT INTO bests VALUES (1, 1, 0, 3100, 1), (2, 1, 0, 3000, 1);
INSERT INTO shipped VALUES (1, 2, 'best.c', 's1', 'b1');
INSERT INTO shipped_cycles VALUES (1, 0, 3000), (1, 1, NULL);

COMMIT;

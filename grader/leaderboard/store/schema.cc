#include "grader/leaderboard/store/schema.h"

#include <fmt/core.h>

#include <array>

namespace okk {
namespace {

constexpr int64_t kApplicationId = 0x4f4b4b42;  // "OKKB"

// Times are Unix seconds. A position is the index of a case in its problem.
constexpr std::string_view kVersion1 = R"sql(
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

-- Each team's fastest pass, so that the ranking never reads the history.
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
)sql";

constexpr std::string_view kVersion2 = R"sql(
ALTER TABLE submissions ADD cancelled INTEGER NOT NULL DEFAULT 0;
ALTER TABLE queue ADD started INTEGER NOT NULL DEFAULT 0;
CREATE INDEX judge_errors ON results (run) WHERE verdict = 'judge_error';

-- It has its one row once the organiser has closed the contest.
CREATE TABLE closing (id INTEGER PRIMARY KEY CHECK (id = 1), closed_at INTEGER NOT NULL);
)sql";

constexpr std::string_view kVersion3 = R"sql(
ALTER TABLE teams ADD status TEXT NOT NULL DEFAULT 'active';
ALTER TABLE teams ADD alias TEXT NOT NULL DEFAULT '';
UPDATE teams SET alias = 'team-' || lower(hex(randomblob(5)));
CREATE INDEX teams_by_alias ON teams (alias);
CREATE TABLE members (
  id INTEGER PRIMARY KEY,
  team INTEGER NOT NULL REFERENCES teams,
  heading TEXT NOT NULL,
  value TEXT NOT NULL);
CREATE INDEX members_by_team ON members (team);
CREATE TABLE extensions (
  team INTEGER REFERENCES teams,
  problem TEXT,
  until INTEGER NOT NULL,
  PRIMARY KEY (team, problem)) WITHOUT ROWID;

-- See Arrival. All that an older board holds was admitted.
ALTER TABLE submissions ADD arrival INTEGER NOT NULL DEFAULT 0;
ALTER TABLE submissions ADD void_reason TEXT;
CREATE INDEX irregular_submissions ON submissions (id)
  WHERE arrival >= 2 OR void_reason IS NOT NULL;
CREATE TABLE choices (
  id INTEGER PRIMARY KEY,
  submission INTEGER NOT NULL REFERENCES submissions,
  time INTEGER NOT NULL,
  is_withdrawal INTEGER NOT NULL);

-- The position and cycles of each pass, so that a history is read without its results.
ALTER TABLE runs ADD passes TEXT;
UPDATE runs SET passes = (SELECT group_concat(position || ' ' || cycles, ' ')
                          FROM results WHERE run = runs.id AND verdict = 'pass');

-- The calls that a source makes on the public cases, kept from the search for copies.
CREATE TABLE traces (
  problem INTEGER REFERENCES problems,
  source_digest TEXT,
  calls TEXT NOT NULL,
  PRIMARY KEY (problem, source_digest));

-- The files of each problem that the edition's contest names by path.
CREATE TABLE folders (
  edition INTEGER REFERENCES editions,
  problem TEXT,
  file TEXT,
  text TEXT NOT NULL,
  PRIMARY KEY (edition, problem, file));

CREATE TABLE lifted_freezes (frozen_at INTEGER PRIMARY KEY);
CREATE TABLE announcements (
  id INTEGER PRIMARY KEY,
  posted_at INTEGER NOT NULL,
  problem TEXT NOT NULL,
  text TEXT NOT NULL,
  withdrawn INTEGER NOT NULL);
CREATE TABLE acts (
  id INTEGER PRIMARY KEY,
  action TEXT NOT NULL,
  subject TEXT NOT NULL,
  reason TEXT NOT NULL,
  actor TEXT NOT NULL,
  time INTEGER NOT NULL);
)sql";

constexpr std::string_view kVersion4 = R"sql(
-- It has one row. The name tells the cookies of two contests on one host apart.
CREATE TABLE site (name TEXT NOT NULL, organiser_token_digest TEXT);
INSERT INTO site VALUES (lower(hex(randomblob(6))), NULL);
)sql";

int64_t ReadVersion(Database& database, int64_t newest) {
  const Transaction snapshot(database, Transaction::kRead);
  const int64_t version = *database.Run("PRAGMA user_version");
  const bool is_blank = version == 0 && database.Run("SELECT count(*) FROM sqlite_schema") == 0;
  if (!is_blank && (database.Run("PRAGMA application_id") != kApplicationId || version < 1)) {
    throw DatabaseError(fmt::format("{} is a database, but not a leaderboard", database.path()));
  }
  if (version > newest) {
    throw DatabaseError(
        fmt::format("{} was written by a newer grader (schema version {}; this one reads up to "
                    "{}); upgrade the grader",
                    database.path(), version, newest));
  }
  return version;
}

}  // namespace

std::span<const std::string_view> SchemaSteps() {
  static constexpr std::array kSteps = {kVersion1, kVersion2, kVersion3, kVersion4};
  return kSteps;
}

void Migrate(Database& database, std::span<const std::string_view> steps) {
  const int64_t newest = std::ssize(steps);
  if (ReadVersion(database, newest) == newest) return;
  // For a new file only. Each table and index takes a page, and most of them stay small.
  database.RunScript("PRAGMA page_size = 2048");
  Transaction transaction(database, Transaction::kWrite);
  // Another process may have got the lock first.
  for (const std::string_view step : steps.subspan(ReadVersion(database, newest))) {
    database.RunScript(step);
  }
  database.RunScript(
      fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", kApplicationId, newest));
  transaction.Commit();
}

Database OpenBoard(const std::string& path, std::chrono::milliseconds patience) {
  Database database(path, patience);
  Migrate(database, SchemaSteps());
  return database;
}

}  // namespace okk

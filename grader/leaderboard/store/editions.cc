#include "grader/leaderboard/store/editions.h"

#include <algorithm>

namespace okk {
namespace {

std::vector<BoardCase> LoadCases(Database& database, int64_t problem) {
  Statement rows = database.Query(
      "SELECT name, shape, hidden, lower_bound_cycles, record_cycles FROM cases "
      "WHERE problem = ? ORDER BY position",
      problem);
  std::vector<BoardCase> cases;
  while (rows.Step()) {
    cases.push_back({rows.Text(0), rows.Text(1), rows.Integer(2) != 0, rows.Integer(3),
                     rows.OptionalInteger(4)});
  }
  return cases;
}

std::vector<ProblemFolder> LoadFolders(Database& database, int64_t edition) {
  Statement rows = database.Query(
      "SELECT problem, file, text FROM folders WHERE edition = ? ORDER BY problem", edition);
  std::vector<ProblemFolder> folders;
  while (rows.Step()) {
    if (folders.empty() || folders.back().name != rows.Text(0)) folders.push_back({rows.Text(0)});
    folders.back().files[rows.Text(1)] = rows.Text(2);
  }
  return folders;
}

void StoreFolders(Database& database, const Edition& edition) {
  database.Run("DELETE FROM folders WHERE edition = ?", edition.id);
  for (const ProblemFolder& folder : edition.folders) {
    for (const auto& [file, text] : folder.files)
      database.Run("INSERT INTO folders VALUES (?, ?, ?, ?)", edition.id, folder.name, file, text);
  }
}

std::optional<Edition> FindEditionBy(Database& database, std::string_view id_query) {
  const std::optional<int64_t> id = database.Run(id_query);
  return id ? FindEdition(database, *id) : std::nullopt;
}

}  // namespace

size_t BoardProblem::public_count() const {
  return std::ranges::count(cases, false, &BoardCase::hidden);
}

bool Edition::HasHiddenCases() const {
  return std::ranges::any_of(
      problems, [](const BoardProblem& each) { return each.public_count() < each.cases.size(); });
}

const BoardProblem* Edition::Find(std::string_view problem) const {
  for (const BoardProblem& candidate : problems) {
    if (candidate.name == problem) return &candidate;
  }
  return nullptr;
}

Edition AddEdition(Database& database, Edition edition) {
  Transaction transaction(database, Transaction::kWrite);
  edition.id = *database.Run("INSERT INTO editions VALUES (NULL, ?, ?, ?, ?) RETURNING id",
                             edition.fingerprint, edition.rules, edition.contest, edition.adopted);
  for (BoardProblem& problem : edition.problems) {
    problem.id = *database.Run("INSERT INTO problems VALUES (NULL, ?, ?, ?, ?) RETURNING id",
                               edition.id, problem.name, problem.device, problem.fingerprint);
    int position = 0;
    for (const BoardCase& each : problem.cases) {
      database.Run("INSERT INTO cases VALUES (?, ?, ?, ?, ?, ?, ?)", problem.id, position++,
                   each.name, each.shape, each.hidden, each.lower_bound_cycles, each.record_cycles);
    }
  }
  StoreFolders(database, edition);
  transaction.Commit();
  return edition;
}

void UpdateEdition(Database& database, const Edition& edition) {
  database.Run("UPDATE editions SET contest = ?, adopted = ? WHERE id = ?", edition.contest,
               edition.adopted, edition.id);
  StoreFolders(database, edition);
}

std::optional<Edition> FindEdition(Database& database, int64_t id) {
  Statement row =
      database.Query("SELECT fingerprint, rules, contest, adopted FROM editions WHERE id = ?", id);
  if (!row.Step()) return std::nullopt;
  Edition edition{id, row.Text(0), row.Text(1), row.Text(2), row.Integer(3) != 0};
  edition.folders = LoadFolders(database, id);
  Statement problems = database.Query(
      "SELECT id, name, device, fingerprint FROM problems WHERE edition = ? ORDER BY id", id);
  while (problems.Step()) {
    edition.problems.push_back({problems.Integer(0), problems.Text(1), problems.Text(2),
                                problems.Text(3), LoadCases(database, problems.Integer(0))});
  }
  return edition;
}

std::optional<Edition> CurrentEdition(Database& database) {
  return FindEditionBy(database, "SELECT max(id) FROM editions WHERE adopted");
}

std::optional<Edition> DraftEdition(Database& database) {
  return FindEditionBy(
      database,
      "SELECT id FROM editions WHERE id = (SELECT max(id) FROM editions) AND NOT adopted");
}

}  // namespace okk

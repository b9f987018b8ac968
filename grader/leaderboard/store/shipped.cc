#include "grader/leaderboard/store/shipped.h"

namespace okk {

std::vector<ShippedTimes> LoadShippedTimes(Database& database, const BoardProblem& problem) {
  Statement rows = database.Query(
      "SELECT position, name, source_digest, behaviour, cycles FROM shipped "
      "JOIN shipped_cycles ON shipped = id WHERE problem = ? ORDER BY id, position",
      problem.id);
  std::vector<ShippedTimes> solutions;
  while (rows.Step()) {
    if (rows.Integer(0) == 0) {
      solutions.push_back({rows.Text(1), rows.Text(2),
                           rows.IsNull(3) ? std::nullopt : std::optional(rows.Text(3))});
    }
    solutions.back().cycles.push_back(rows.OptionalInteger(4));
  }
  return solutions;
}

void ReplaceShippedTimes(Database& database, const BoardProblem& problem,
                         const std::vector<ShippedTimes>& solutions) {
  Transaction transaction(database, Transaction::kWrite);
  database.Run("DELETE FROM shipped WHERE problem = ?", problem.id);
  for (const ShippedTimes& solution : solutions) {
    const int64_t id =
        *database.Run("INSERT INTO shipped VALUES (NULL, ?, ?, ?, ?) RETURNING id", problem.id,
                      solution.name, solution.source_digest, solution.behaviour);
    for (int position = 0; position < std::ssize(solution.cycles); ++position) {
      database.Run("INSERT INTO shipped_cycles VALUES (?, ?, ?)", id, position,
                   solution.cycles[position]);
    }
  }
  transaction.Commit();
}

}  // namespace okk

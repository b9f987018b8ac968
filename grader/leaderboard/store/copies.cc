#include "grader/leaderboard/store/copies.h"

namespace okk {

std::vector<CopiedSubmission> FindCopies(Database& database, const Edition& edition) {
  Statement rows = database.Query(R"sql(
    WITH matches AS (
      SELECT submission, problem,
        min(submission) OVER (PARTITION BY behaviour) AS earliest,
        (SELECT min(name) FROM shipped
         WHERE shipped.problem = runs.problem AND shipped.behaviour = runs.behaviour) AS shipped
      FROM runs WHERE edition = ? AND behaviour IS NOT NULL)
    SELECT copy.id, copier.name, copy.name, problems.name, coalesce(shipped, original.name),
      author.name, original.id
    FROM matches
    JOIN problems ON problems.id = problem
    JOIN submissions AS copy ON copy.id = submission
    JOIN teams AS copier ON copier.id = copy.team
    LEFT JOIN submissions AS original ON original.id = earliest AND shipped IS NULL
    LEFT JOIN teams AS author ON author.id = original.team
    WHERE copier.id IS NOT author.id ORDER BY copy.id)sql",
                                  edition.id);
  std::vector<CopiedSubmission> copies;
  while (rows.Step()) {
    copies.push_back({rows.Integer(0), rows.Text(1), rows.Text(2), rows.Text(3), rows.Text(4),
                      rows.Text(5), rows.Integer(6)});
  }
  return copies;
}

}  // namespace okk

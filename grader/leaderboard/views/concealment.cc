#include "grader/leaderboard/views/concealment.h"

#include "grader/report/language.h"

namespace okk {
namespace {

void LeaveVerdictWith(std::string message, CaseResult& result) {
  result = {result.solution, result.problem, result.case_name, result.verdict, std::move(message)};
}

void ConcealCase(Findings& findings, size_t problem, size_t position) {
  BoardProblem& owner = findings.board.edition.problems[problem];
  owner.cases[position] = {.name = owner.cases[position].name, .hidden = true};
  for (Standing& team : findings.board.teams) team.scores[problem][position].cycles.reset();
  for (ReferenceRow& row : findings.board.references) {
    row.standing.scores[problem][position].cycles.reset();
  }
  for (Record& record : findings.records) {
    if (!record.run || record.run->problem() != owner.name) continue;
    if (position >= record.run->results.size()) continue;
    CaseResult& result = record.run->results[position];
    LeaveVerdictWith(result.verdict == Verdict::kPass ? "" : Tr("a hidden case gives no details"),
                     result);
    record.run->previous_bests[position].reset();
  }
}

}  // namespace

void ConcealFingerprints(Edition& edition) {
  edition.fingerprint = "concealed";
  for (BoardProblem& problem : edition.problems) problem.fingerprint = edition.fingerprint;
}

void RemoveHiddenCases(Edition& edition) {
  for (BoardProblem& problem : edition.problems) problem.cases.resize(problem.public_count());
}

void ConcealHiddenDetails(Findings& findings) {
  const std::vector<BoardProblem>& problems = findings.board.edition.problems;
  for (size_t problem = 0; problem < problems.size(); ++problem) {
    for (size_t position = 0; position < problems[problem].cases.size(); ++position) {
      if (problems[problem].cases[position].hidden) ConcealCase(findings, problem, position);
    }
  }
}

void ConcealJudgeErrors(Findings& findings) {
  findings.judge_errors.clear();
  for (Record& record : findings.records) {
    if (!record.run) continue;
    for (CaseResult& result : record.run->results) {
      if (result.verdict != Verdict::kJudgeError) continue;
      LeaveVerdictWith(Tr("the judge failed, which is not your fault and uses no quota; submit "
                          "again, or ask the "
                          "organiser, who has the cause"),
                       result);
    }
  }
}

void ConcealNames(Board& board, std::optional<int64_t> own_team) {
  for (Standing& team : board.teams) {
    if (team.team != own_team) team.name = team.alias;
  }
}

}  // namespace okk

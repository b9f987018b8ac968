#include "grader/leaderboard/access.h"

namespace okk {
namespace {

bool IsAdmitted(const Contest& contest, const Viewer& viewer) {
  return !contest.needs_sign_in || viewer.is_organiser || viewer.is_guest || viewer.team;
}

}  // namespace

void RequireAdmission(const Contest& contest, const Viewer& viewer) {
  if (!IsAdmitted(contest, viewer)) throw Refusal(401, "this board needs your team's token");
}

std::vector<const ContestProblem*> VisibleProblems(const Contest& contest, const Viewer& viewer,
                                                   UnixSeconds now) {
  std::vector<const ContestProblem*> visible;
  if (!IsAdmitted(contest, viewer)) return visible;
  for (const ContestProblem& entry : contest.problems) {
    if (viewer.is_organiser || entry.terms.HasStarted(now)) visible.push_back(&entry);
  }
  return visible;
}

}  // namespace okk

#include "grader/leaderboard/site/work/intake.h"

#include <fmt/format.h>

#include "base/encoding.h"
#include "grader/leaderboard/entry.h"
#include "grader/leaderboard/site/work/includes.h"
#include "grader/leaderboard/site/work/zipped_source.h"
#include "grader/leaderboard/store/queue.h"
#include "grader/leaderboard/views/findings.h"
#include "grader/leaderboard/views/wording.h"
#include "grader/report/language.h"

namespace okk {
namespace {

void CheckUploadedSource(const Source& source) {
  try {
    CheckSource(source);
  } catch (const KernelError& error) {
    throw UsageError(error.what());
  }
  const std::string text = DecodeText(source.files.at(source.main)).text;
  if (text.find_first_not_of(" \t\n") == text.npos)
    throw UsageError(Say("{} is empty", source.main));
  if (source.main.ends_with(".h"))
    throw UsageError(Say("{} is a header; send the .c file that includes it", source.main));
  if (text.contains('\0'))
    throw UsageError(Say("{} is not C source; send a .c file, or a .zip of sources", source.main));
  if (const std::vector<std::string> missing = MissingHeaders(source); !missing.empty()) {
    throw UsageError(Say("{} includes files that were not sent with it: {}", source.main,
                         fmt::format("{}", fmt::join(missing, ", "))));
  }
}

// The files that were sent beside it join those of the zip.
void Unzip(Solution& solution) {
  Source unzipped = SourceOfZip(solution.source.files.extract(solution.source.main).mapped());
  unzipped.files.merge(solution.source.files);
  solution = {unzipped.main, unzipped};
}

void CheckQuotas(Database& database, const Quotas& quotas, const Team& team, int64_t count,
                 UnixSeconds now) {
  const int64_t today = CountChargedAfter(database, team.id, now - kDay);
  if (today + count > quotas.per_day) {
    throw Refusal(429, Say("a team may make {} in any 24 hours; yours has made {}, and this "
                           "upload holds {}",
                           Counted(quotas.per_day, "submission"), today, count));
  }
  const int64_t queued = CountQueued(database, team.id);
  if (queued + count > quotas.queued) {
    throw Refusal(429, Say("a team may have {} in the queue; yours has {}, and this upload "
                           "holds {}",
                           Counted(quotas.queued, "submission"), queued, count));
  }
}

}  // namespace

std::vector<FormPart> FormOfSolutions(const std::vector<Solution>& solutions) {
  std::vector<FormPart> form;
  for (const Solution& solution : solutions) {
    const Source& source = solution.source;
    form.push_back({"solution", source.main, source.files.at(source.main)});
    for (const auto& [path, bytes] : source.files) {
      if (path != source.main) form.push_back({"include", path, bytes});
    }
  }
  return form;
}

std::vector<Solution> SolutionsOfForm(const std::vector<FormPart>& form) {
  std::vector<Solution> solutions;
  for (const FormPart& part : form) {
    // A browser sends a nameless part for a field in which no file was chosen.
    if (part.filename.empty() || (part.name != "solution" && part.name != "include")) continue;
    if (part.name == "solution") solutions.push_back({part.filename, {.main = part.filename}});
    if (solutions.empty()) throw UsageError("the includes must follow their solution");
    const auto stored = solutions.back().source.files.emplace(part.filename, part.contents).first;
    if (stored->second != part.contents) {
      throw UsageError(Say("the upload has two files named \"{}\"", part.filename));
    }
  }
  if (solutions.empty()) throw UsageError(Tr("the upload holds no solution file"));
  if (solutions.size() > kMostSubmissionsAtOnce) {
    throw UsageError(fmt::format("an upload may hold {} solutions", kMostSubmissionsAtOnce));
  }
  for (Solution& solution : solutions) {
    if (CaseFolded(solution.name).ends_with(".zip")) Unzip(solution);
    CheckUploadedSource(solution.source);
  }
  return solutions;
}

std::vector<int64_t> AcceptSolutions(Database& database, const Contest& contest, const Team& team,
                                     const std::vector<Solution>& solutions, Moment arrived) {
  // The lock comes first, so that a close or a revocation cannot slip between check and store.
  Transaction transaction(database, Transaction::kWrite);
  const Team present = LoadTeam(database, team.id);
  std::vector<Arrival> arrivals;
  arrivals.reserve(solutions.size());
  for (const Solution& solution : solutions) {
    arrivals.push_back(AdmitSource(database, contest, present, solution.source, arrived));
  }
  if (team.has_token && !present.has_token) throw Refusal(401, "the token has been revoked");
  const UnixSeconds now = SecondOf(arrived);
  CheckQuotas(database, contest.quotas, team, std::ssize(solutions), now);
  std::vector<int64_t> ids;
  for (const Solution& solution : solutions) {
    ids.push_back(AddSubmission(database,
                                {.team = team.id,
                                 .name = solution.name,
                                 .seed = ToString(FreshSeed()),
                                 .submitted_at = now,
                                 .arrival = arrivals[ids.size()]},
                                solution.source));
    Enqueue(database, ids.back(), team.id);
  }
  transaction.Commit();
  return ids;
}

}  // namespace okk

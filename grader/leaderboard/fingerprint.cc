#include "grader/leaderboard/fingerprint.h"

#include <fmt/core.h>

#include <cmath>

#include "device_model/devices.h"
#include "grader/judge/judging_terms.h"
#include "grader/leaderboard/store/acts.h"
#include "grader/leaderboard/store/closing.h"
#include "grader/leaderboard/store/digest.h"
#include "grader/leaderboard/store/runs.h"

namespace okk {
namespace {

BoardProblem DescribeProblem(const ContestProblem& entry, Rules rules) {
  const Problem& problem = *entry.problem;
  const std::unique_ptr<Device> device = MakeDevice(problem.devices().front());
  BoardProblem described{.name = problem.name(), .device = device->name()};
  for (const Case& each : entry.cases) {
    BoardCase& added = described.cases.emplace_back(
        BoardCase{.name = each.name,
                  .shape = problem.FormatShape(each.shape),
                  .hidden = described.cases.size() >= entry.public_count,
                  .lower_bound_cycles = device->Bound(problem.LeastWork(each.shape)).total()});
    if (each.silicon_record_us) {
      added.record_cycles =
          std::llround(*each.silicon_record_us * device->cycles_per_microsecond());
    }
  }
  described.fingerprint =
      DigestBuilder().Add(JudgingTerms(problem, *device, entry.cases, rules)).Short();
  return described;
}

}  // namespace

Contest ContestOf(Database& database, const std::optional<Edition>& edition, HiddenCases hidden) {
  const std::string origin = fmt::format("the contest stored in {}", database.path());
  return edition ? ParseContest(edition->contest, origin, hidden, edition->folders)
                 : ParseContest("", origin);
}

Contest StoredContest(Database& database, HiddenCases hidden) {
  return ContestOf(database, CurrentEdition(database), hidden);
}

Edition DescribeEdition(const Contest& contest) {
  Edition edition{.rules = std::string(RulesName(contest.rules)),
                  .contest = contest.text,
                  .folders = contest.folders};
  DigestBuilder fingerprint;
  for (ContestProblem problem : contest.problems) {
    BoardProblem described = DescribeProblem(problem, contest.rules);
    fingerprint.Add(described.fingerprint);
    if (problem.public_count < problem.cases.size()) {
      problem.cases.resize(problem.public_count);
      described.fingerprint = DescribeProblem(problem, contest.rules).fingerprint;
    }
    edition.problems.push_back(std::move(described));
  }
  edition.fingerprint = fingerprint.Short();
  return edition;
}

Edition WantedEdition(Database& database, const Contest& contest) {
  const std::optional<Edition> current = CurrentEdition(database);
  const bool is_final = current && current->HasHiddenCases() && ClosedAt(database, contest.End());
  return DescribeEdition(is_final ? contest : WithoutHiddenCases(contest));
}

Edition OfferEdition(Database& database, const Edition& wanted) {
  const auto is_settled = [&](const std::optional<Edition>& current) {
    return current && (current->fingerprint == wanted.fingerprint ? current->HasSettingsOf(wanted)
                                                                  : HasRuns(database, *current));
  };
  // The usual case writes nothing, and so works on a read-only copy.
  std::optional<Edition> current = CurrentEdition(database);
  if (is_settled(current)) return *current;

  Transaction transaction(database, Transaction::kWrite);
  current = CurrentEdition(database);
  if (is_settled(current)) return *current;
  if (current ? !current->HasSettingsOf(wanted) : !wanted.contest.empty()) {
    RecordAct(database, {"settings", wanted.contest});
  }
  if (!current || current->fingerprint != wanted.fingerprint) {
    current = AddEdition(database, wanted);
  }
  current->TakeSettingsOf(wanted);
  current->adopted = true;
  UpdateEdition(database, *current);
  transaction.Commit();
  return *current;
}

std::optional<std::string> ExplainMismatch(const Edition& current, const Edition& wanted) {
  if (current.fingerprint == wanted.fingerprint) return std::nullopt;
  std::string changes;
  for (const BoardProblem& problem : wanted.problems) {
    const BoardProblem* old = current.Find(problem.name);
    if (old && old->fingerprint == problem.fingerprint) continue;
    changes += fmt::format(", {} {}", problem.name, old ? "changed" : "added");
  }
  for (const BoardProblem& problem : current.problems) {
    if (!wanted.Find(problem.name)) changes += fmt::format(", {} removed", problem.name);
  }
  const bool reopens = current.HasHiddenCases() && !wanted.HasHiddenCases();
  return fmt::format(
      "the board's results {} (fingerprint {}, now {}{}); 'grader rejudge{}' previews them afresh, "
      "and with --apply adopts them",
      reopens ? "include hidden cases, which an open contest must not show"
              : "come from another timing model, rules, cases, reference or compiler",
      current.fingerprint, wanted.fingerprint, changes,
      current.HasSettingsOf(wanted) ? "" : " --contest FILE");
}

Edition RequireEdition(Database& database, const Contest& contest) {
  const Edition wanted = WantedEdition(database, contest);
  Edition current = OfferEdition(database, wanted);
  if (const auto mismatch = ExplainMismatch(current, wanted)) throw UsageError(*mismatch);
  return current;
}

ContestInForce RequireStoredEdition(Database& database) {
  const std::optional<Edition> current = CurrentEdition(database);
  Contest contest =
      ContestOf(database, current,
                current && current->HasHiddenCases() ? HiddenCases::kRead : HiddenCases::kSkip);
  // To offer the contest back could undo a change that another process has made since it was read.
  if (current && current->fingerprint == WantedEdition(database, contest).fingerprint) {
    return {std::move(contest), *current};
  }
  return {contest, RequireEdition(database, contest)};
}

}  // namespace okk

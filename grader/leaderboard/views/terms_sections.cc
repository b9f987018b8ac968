#include "grader/leaderboard/views/terms_sections.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "grader/leaderboard/views/wording.h"
#include "grader/report/language.h"

namespace okk {
namespace {

void AddPeriodNotes(const Findings& findings, std::vector<std::string>& notes) {
  const Terms& terms = findings.terms;
  if (!terms.HasStarted(Now())) {
    notes.push_back(Say("The contest starts at {}.", findings.zone.Full(*terms.start)));
  }
  if (findings.closed_at) {
    std::string state = findings.is_final
                            ? Tr(" This ranking is final.")
                            : Tr(" The judging, or an extension, has not finished yet.");
    if (findings.as_of || findings.question.view != View::kRanking) state.clear();
    notes.push_back(
        Say("Closed at {}.{}{}", findings.zone.Full(*findings.closed_at), state,
            findings.allows_practice ? Tr(" Uploads are now practice, and change no rank.") : ""));
    return;
  }
  const bool is_one_for_all = std::ranges::all_of(findings.problem_terms, [&](const auto& problem) {
    return problem.second.deadline == terms.deadline;
  });
  if (is_one_for_all) {
    if (terms.deadline) notes.push_back(Say("Deadline: {}.", findings.zone.Full(*terms.deadline)));
    return;
  }
  for (const auto& [problem, own] : findings.problem_terms) {
    if (!own.deadline || Now() > *own.deadline + own.late_seconds) continue;
    notes.push_back(Say("Deadline for {}: {}.{}", problem, findings.zone.Full(*own.deadline),
                        Now() > *own.deadline ? Tr(" Work is now late.") : ""));
  }
}

void AddFreezeNote(const Findings& findings, std::vector<std::string>& notes) {
  if (findings.as_of && !findings.IsFrozen()) {
    notes.push_back(Say("This is the ranking as of {}.", findings.zone.Full(*findings.as_of)));
  }
  if (!findings.freeze) return;
  const std::string time = findings.zone.Full(*findings.freeze);
  if (findings.IsFrozen()) {
    notes.push_back(Say(
        "The board is frozen as of {}. {}", time,
        findings.question.view == View::kRanking
            ? Tr("Later submissions count, but show only on their own team's page.")
            : Tr("Places and ranks here set all of this team's work against the frozen board.")));
  } else if (Now() < *findings.freeze) {
    notes.push_back(Say("The board freezes at {}.", time));
  } else if (!findings.as_of) {
    notes.push_back(Say("Teams see the board as of {}, until 'grader unfreeze'.", time));
  }
}

std::string CountingSentence(const Terms& terms) {
  std::string sentence =
      Tr("On each case, a team's fastest pass counts, from whichever submission.");
  if (terms.one_submission) {
    sentence =
        Say("One submission counts for a whole problem: the team's {}.",
            terms.scoring == Scoring::kPlaces ? Tr("fastest among those that pass the most cases")
                                              : Tr("best in points"));
  }
  if (terms.must_pass_all) sentence += Tr(" It must pass every public case.");
  return sentence + Tr(" If a team makes a submission final, that alone counts for its problem.");
}

std::string PointsSentence(Scoring scoring) {
  if (scoring == Scoring::kPlaces) {
    return Tr("On a case, places one to five earn 6 to 2 points, and any other pass 1.");
  }
  return scoring == Scoring::kSpeed
             ? Tr("A passed case earns 100 × lower bound / cycles, whatever other teams do.")
             : Tr("A passed case earns the points of the best threshold that it meets, whatever "
                  "other "
                  "teams do.");
}

std::string ThresholdText(const Threshold& threshold) {
  const std::string points = PointsText(threshold.points);
  if (threshold.over_bound) {
    return Say("{} within {} × the lower bound", points, *threshold.over_bound);
  }
  if (threshold.cycles.empty()) return Say("{} for any pass", points);
  return Say("{} within {} cycles, by case", points, fmt::join(threshold.cycles, " / "));
}

std::string ThresholdsSentence(const std::string& problem, const Terms& terms) {
  std::vector<std::string> steps;
  steps.reserve(terms.thresholds.size());
  for (const Threshold& threshold : terms.thresholds) steps.push_back(ThresholdText(threshold));
  return Say("Points on {}: {}.", problem, fmt::join(steps, "; "));
}

// It is worked out by the code that gives the real points.
std::string WorkedExample(const BoardProblem& problem, const Terms& terms) {
  const BoardCase& first = problem.cases.front();
  const CasePass pass = {0, first.lower_bound_cycles, first.lower_bound_cycles * 5 / 2, 3};
  double points = terms.PointsFor(pass);
  std::string text;
  if (terms.scoring == Scoring::kPlaces) {
    text =
        Say("Example: two teams pass a case of {} in 900 cycles, and share first place. "
            "Yours takes 1,000 cycles, is third, and earns {}.",
            problem.name, PointsPhrase(points));
  } else {
    const std::string bound = Grouped(pass.bound);
    const std::string cycles = Grouped(pass.cycles);
    text = Say("Example: case {} of {} has a lower bound of {} cycles. A pass in {} cycles {} {}.",
               first.name, problem.name, bound, cycles,
               terms.scoring == Scoring::kSpeed ? Say("earns 100 × {} / {} =", bound, cycles)
                                                : Tr("is at 2.5 × the bound, and earns"),
               PointsPhrase(points));
  }
  if (terms.weight != 1) {
    points *= terms.weight;
    text += Say(" The problem's weight of {} makes that {}.", terms.weight, PointsText(points));
  }
  if (terms.late_seconds > 0) {
    text += Say(" Sent a minute late, it earns {}.",
                PointsText(points * (100 - terms.late_percent_per_day) / 100));
  }
  return text;
}

std::string LateSentence(const Terms& terms) {
  return Say(
      "Work is taken for {:g} hours after a deadline, and loses {}% for each day begun. "
      "It replaces punctual work only where it earns more{}.",
      1.0 * terms.late_seconds / kHour, terms.late_percent_per_day,
      terms.scoring == Scoring::kPlaces ? Tr(", and takes no other team's place") : "");
}

// Nothing if it would only repeat the contest's deadline.
void AddProblemTable(const Findings& findings, DocumentSection& section) {
  const auto time_cell = [&](std::optional<UnixSeconds> time) {
    return Cell{time ? findings.zone.Short(*time) : "-"};
  };
  bool tells_more = !findings.extensions.empty();
  for (const BoardProblem& problem : findings.board.edition.problems) {
    const Terms& terms = findings.problem_terms.at(problem.name);
    tells_more |= terms.weight != 1 || terms.start != findings.terms.start ||
                  terms.deadline != findings.terms.deadline;
    section.rows.push_back({{problem.name},
                            {fmt::format("{}", terms.weight)},
                            time_cell(terms.start),
                            time_cell(terms.deadline)});
    if (const auto own = findings.extensions.find(problem.name); own != findings.extensions.end()) {
      section.rows.back().push_back({findings.zone.Short(own->second), Style::kGood});
    }
  }
  if (!tells_more) return section.rows.clear();
  section.notes.push_back(Say("Times are in {}.", findings.zone.name()));
  section.columns = {{Tr("problem")}, NumberColumn(Tr("weight")), {Tr("start")}, {Tr("deadline")}};
  if (!findings.extensions.empty()) section.columns.push_back({Tr("extended to")});
}

}  // namespace

DocumentSection StatusSection(const Findings& findings) {
  DocumentSection status;
  AddPeriodNotes(findings, status.notes);
  AddFreezeNote(findings, status.notes);
  if (findings.queue_length > 0 && findings.question.view == View::kRanking) {
    status.notes.push_back(Say("In the queue: {}.", SubmissionsPhrase(findings.queue_length)));
  }
  if (const std::span<const int64_t> failed = findings.judge_errors; !failed.empty()) {
    status.notes.push_back(
        Say("The judge failed on {}. 'leaderboard --submission {}' shows why, and 'rejudge "
            "--only-changed --apply' judges them again.",
            SubmissionsPhrase(std::ssize(failed)),
            NumberList(failed.first(std::min(failed.size(), kMostSubmissionsAtOnce)))));
  }
  return status;
}

DocumentSection AnnouncementsSection(const Findings& findings) {
  if (findings.announcements.empty()) return {};
  DocumentSection section{.heading = "Announcements"};
  for (const Announcement& each : findings.announcements) {
    std::string text = each.text;
    std::erase(text, '\r');
    std::ranges::replace(text, '\n', ' ');
    section.notes.push_back(fmt::format("#{}, {}{}{}: {}", each.id,
                                        findings.zone.Full(each.posted_at),
                                        each.problem.empty() ? "" : ", on ", each.problem, text));
  }
  return section;
}

DocumentSection ScoringSection(const Findings& findings) {
  const Terms& terms = findings.terms;
  DocumentSection section{
      .heading = Tr("Scoring"),
      .notes = {fmt::format("{} {}", PointsSentence(terms.scoring), CountingSentence(terms))}};
  const std::vector<BoardProblem>& problems = findings.board.edition.problems;
  for (const BoardProblem& problem : problems) {
    if (terms.scoring != Scoring::kThresholds) break;
    section.notes.push_back(
        ThresholdsSentence(problem.name, findings.problem_terms.at(problem.name)));
  }
  if (terms.late_seconds > 0) section.notes.push_back(LateSentence(terms));
  if (!problems.empty()) {
    section.notes.push_back(
        WorkedExample(problems.front(), findings.problem_terms.at(problems.front().name)));
  }
  AddProblemTable(findings, section);
  return section;
}

}  // namespace okk

#include "grader/leaderboard/views/record_wording.h"

#include "grader/leaderboard/views/wording.h"
#include "grader/report/language.h"

namespace okk {

std::string RankSentence(const Findings& findings, const Standing& team) {
  return Say("Team {} has rank {} of {}{}, with {}{}.", team.name, team.rank,
             findings.board.teams.size(),
             findings.IsFrozen() ? Tr(" against the frozen board") : "", PointsPhrase(team.points),
             team.distance ? Say(", at {} the lower bound", DistanceText(team.distance)) : "");
}

std::string TeamSentence(const Findings& history) {
  const Team& team = history.team.value();
  if (const Standing* standing = history.board.Find(team.id)) {
    return RankSentence(history, *standing);
  }
  if (team.status != TeamStatus::kActive) {
    return Say("Team {} has been {}.", team.name, Tr(TeamStatusName(team.status)));
  }
  return history.records.empty() ? Say("Team {} has not submitted yet.", team.name)
                                 : Say("Team {} has nothing that is ranked.", team.name);
}

std::vector<std::string> OwnTermsNotes(const Findings& history) {
  std::vector<std::string> notes;
  if (history.shows_aliases) {
    notes.push_back(Say("The board shows it as {}.", history.team.value().alias));
  }
  for (const auto& [problem, until] : history.extensions) {
    notes.push_back(
        Say("Its deadline for {} is extended to {}.", problem, history.zone.Full(until)));
  }
  return notes;
}

std::string WaitingText(const Record& record) {
  if (record.submission.cancelled) return Tr("cancelled");
  if (record.submission.void_reason) return Tr("not judged");
  if (!record.queue_position) return Tr("not judged in this edition");
  if (record.queue_position == 1) return Tr("being judged");
  return Say("position {} in the queue", *record.queue_position);
}

std::optional<Cycles> PassingCycles(const CaseResult& result) {
  return result.verdict == Verdict::kPass ? result.cycles : std::nullopt;
}

Cell CountingCell(const Record& record, const RunSummary& summary) {
  if (record.submission.void_reason) return {Tr("void"), Style::kBad};
  if (record.timeliness.is_practice) return {Tr("practice"), Style::kDim};
  const bool is_late = record.timeliness.seconds_late > 0;
  if (summary.counting_cases.empty()) return {is_late ? Tr("late") : "-", Style::kDim};
  return {fmt::format("{}{}{}", summary.is_final ? Tr("final, ") : "", is_late ? Tr("late, ") : "",
                      CasesPhrase(std::ssize(summary.counting_cases))),
          is_late ? Style::kWarning : Style::kGood};
}

std::string StandingNote(const Record& record) {
  if (record.submission.void_reason) {
    return Say("The organiser has made it void: {}", *record.submission.void_reason);
  }
  if (record.timeliness.is_practice) {
    return Tr("It came after the end, so it is practice and changes no rank.");
  }
  if (record.timeliness.seconds_late == 0) return "";
  return Say("It came {}, and loses {}% of its points.",
             LatenessText(record.timeliness.seconds_late), record.timeliness.penalty_percent);
}

}  // namespace okk

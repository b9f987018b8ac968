#include "grader/leaderboard/views/findings.h"

#include <algorithm>
#include <charconv>

#include "grader/report/language.h"

namespace okk {
namespace {

// Each number once, however often it is given.
std::vector<int64_t> ParseNumberList(std::string_view field, std::string_view text) {
  std::vector<int64_t> numbers;
  for (size_t start = 0, end = 0; end != text.size(); start = end + 1) {
    end = std::min(text.find(',', start), text.size());
    const int64_t number = ParseNumberField(field, text.substr(start, end - start));
    if (std::ranges::count(numbers, number) == 0) numbers.push_back(number);
  }
  if (numbers.empty() || numbers.size() > kMostSubmissionsAtOnce) {
    throw UsageError(Say("{} takes 1 to {} numbers", field, kMostSubmissionsAtOnce));
  }
  return numbers;
}

PairName ParsePair(const std::string& text) {
  const size_t comma = text.find(',');
  const std::string other = comma == text.npos ? text : text.substr(comma + 1);
  if (other == text.substr(0, comma)) {
    throw UsageError(
        Tr("evidence takes two submissions, such as 7,3, or one and a shipped solution, such as "
           "7,best.c"));
  }
  const int64_t submission = ParseNumberField("evidence", text.substr(0, comma));
  if (other.ends_with(".c")) return {submission, 0, other};
  return {submission, ParseNumberField("evidence", other)};
}

}  // namespace

int64_t ParseNumberField(std::string_view field, std::string_view text) {
  int64_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end() || number < 1) {
    throw UsageError(Say("{} takes positive numbers, not '{}'", field, text));
  }
  return number;
}

Question ParseQuestion(const QuestionFields& fields) {
  Question question;
  const auto choose = [&](View view) {
    if (question.view != View::kRanking) {
      throw UsageError(
          Tr("ask for only one of team, submission, compare, copies, similar and evidence"));
    }
    question.view = view;
  };
  for (const auto& [field, value] : fields) {
    if (field == "team") {
      choose(View::kHistory);
      question.team = value;
    } else if (field == "submission" || field == "compare") {
      choose(field == "compare" ? View::kComparison : View::kSubmissions);
      question.submissions = ParseNumberList(field, value);
    } else if (field == "copies" || field == "similar") {
      choose(field == "copies" ? View::kCopies : View::kSimilar);
    } else if (field == "evidence") {
      choose(View::kEvidence);
      question.pair = ParsePair(value);
    } else if (field == "problem") {
      question.problem = value;
    } else if (field == "at") {
      question.at = value;
    } else if (field == "edition") {
      question.edition = ParseNumberField(field, value);
    } else if (field == "top") {
      question.top = ParseNumberField(field, value);
    }
  }
  if (question.view == View::kComparison && question.submissions.size() != 2) {
    throw UsageError(Tr("compare takes the numbers of two submissions, such as 3,7"));
  }
  if (question.problem && !question.submissions.empty()) {
    throw UsageError(Tr("a submission has its own problem, so do not name one"));
  }
  if (question.at && question.view != View::kRanking && question.view != View::kHistory) {
    throw UsageError(Tr("only the ranking and a team's history can be shown as of a time"));
  }
  return question;
}

Verdict Findings::WorstVerdict() const {
  Verdict worst = Verdict::kPass;
  for (const Record& record : records) {
    if (!record.run) continue;
    for (const CaseResult& result : record.run->results) worst = std::max(worst, result.verdict);
  }
  return worst;
}

RunSummary Summarise(const Board& board, const Record& record) {
  RunSummary summary{record.run ? board.edition.Find(record.run->problem()) : nullptr};
  if (!summary.problem) return summary;
  summary.team_scores.resize(summary.problem->cases.size());
  if (const Standing* team = board.Find(record.submission.team)) {
    const size_t problem = summary.problem - board.edition.problems.data();
    summary.team_scores = team->scores[problem];
    summary.is_final = team->finals[problem] == record.submission.id;
  }
  DistanceMean distance;
  for (size_t position = 0; position < record.run->results.size(); ++position) {
    const CaseResult& result = record.run->results[position];
    if (result.verdict != Verdict::kPass) continue;
    ++summary.passed;
    if (result.cycles) distance.Add(summary.problem->cases[position], *result.cycles);
    if (summary.team_scores[position].submission == record.submission.id) {
      summary.counting_cases.push_back(result.case_name);
    }
  }
  summary.distance = distance.value();
  return summary;
}

}  // namespace okk

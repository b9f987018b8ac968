#include "grader/leaderboard/views/copies_views.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "grader/leaderboard/views/json_values.h"
#include "grader/leaderboard/views/wording.h"

namespace okk {
namespace {

constexpr size_t kMostPairsShown = 200;

Json CopiesJson(const Findings& findings) {
  Json list = Json::array();
  for (const CopiedSubmission& copy : findings.copies) {
    const bool of_shipped = copy.original_submission == 0;
    Json& json = list.emplace_back();
    json["submission"] = copy.submission;
    json["team"] = copy.team;
    json["solution"] = copy.name;
    json["problem"] = copy.problem;
    json["original_solution"] = copy.original_name;
    json["original_submission"] = of_shipped ? Json() : Json(copy.original_submission);
    json["original_team"] = of_shipped ? Json() : Json(copy.original_team);
  }
  return list;
}

Json PairJson(const SimilarPair& pair) {
  const bool of_shipped = pair.earlier.submission == 0;
  return {{"similarity", pair.likeness.similarity()},
          {"source", pair.likeness.source},
          {"calls", OrNull(pair.likeness.calls)},
          {"submission", pair.later.submission},
          {"team", pair.later.team},
          {"solution", pair.later.solution},
          {"problem", pair.problem},
          {"original_solution", pair.earlier.solution},
          {"original_submission", of_shipped ? Json() : Json(pair.earlier.submission)},
          {"original_team", of_shipped ? Json() : Json(pair.earlier.team)}};
}

Json PairsJson(const Findings& findings) {
  Json list = Json::array();
  for (const SimilarPair& pair : findings.pairs) list.push_back(PairJson(pair));
  return list;
}

Json ExcerptJson(const Excerpt& excerpt) {
  return {{"file", excerpt.file}, {"first_line", excerpt.first_line}, {"lines", excerpt.lines}};
}

std::string PercentText(std::optional<double> share) {
  return share ? fmt::format("{:.0f}%", 100 * *share) : "-";
}

std::string SideText(const SimilarPair::Side& side) {
  return side.submission == 0 ? fmt::format("shipped {}", side.solution)
                              : fmt::format("#{} by {}", side.submission, side.team);
}

DocumentSection SimilarSection(const std::vector<SimilarPair>& pairs) {
  DocumentSection section{.heading = "Similar work",
                          .columns = {NumberColumn("source"),
                                      NumberColumn("calls"),
                                      {"problem"},
                                      NameColumn("submission"),
                                      NameColumn("is like")}};
  if (pairs.empty()) {
    section.notes.push_back(fmt::format(
        "No submission that counts is {} like another team's or like a shipped solution.",
        PercentText(kSuspectSimilarity)));
    return section;
  }
  const SimilarPair& first = pairs.front();
  section.notes.push_back(
      fmt::format("Among the submissions that count, the most similar first. The starter is "
                  "discounted. A likeness is no proof, and the earlier one need not be the "
                  "author's. 'leaderboard --evidence {},{}' sets the first pair side by side.",
                  first.later.submission,
                  first.earlier.submission == 0 ? first.earlier.solution
                                                : std::to_string(first.earlier.submission)));
  for (const SimilarPair& pair : std::span(pairs).first(std::min(pairs.size(), kMostPairsShown))) {
    section.rows.push_back({{PercentText(pair.likeness.source)},
                            {PercentText(pair.likeness.calls)},
                            {pair.problem},
                            {SideText(pair.later)},
                            {SideText(pair.earlier)}});
  }
  if (pairs.size() > kMostPairsShown) {
    section.notes.push_back(
        fmt::format("These are the first {} of {}; '--similar --csv' lists all.", kMostPairsShown,
                    Counted(std::ssize(pairs), "pair")));
  }
  return section;
}

DocumentSection IdenticalSection(const Findings& findings) {
  DocumentSection section{
      .heading = "Identical calls",
      .notes = {findings.copies.empty()
                    ? "No submission behaves like a shipped solution or like another team's."
                    : "These pass the same cases, with the same calls and arguments, as a shipped "
                      "solution or as an earlier submission of another team."},
      .columns = {NumberColumn("#"),
                  NameColumn("team"),
                  NameColumn("file"),
                  {"problem"},
                  {"behaves like"}}};
  for (const CopiedSubmission& copy : findings.copies) {
    section.rows.push_back(
        {SubmissionCell(copy.submission),
         {copy.team},
         {copy.name},
         {copy.problem},
         {copy.original_submission == 0
              ? fmt::format("shipped {}", copy.original_name)
              : fmt::format("#{} by {}", copy.original_submission, copy.original_team)}});
  }
  return section;
}

DocumentSection CommandsSection(const Evidence& evidence) {
  if (evidence.cases.empty()) return {};
  DocumentSection section{.heading = "Distinct commands, by call, size and address",
                          .columns = {{"case"},
                                      NumberColumn("shared"),
                                      NumberColumn("only left"),
                                      NumberColumn("only right"),
                                      {"such as", Table::Align::kLeft, 42}}};
  for (const Evidence::CaseCommands& each : evidence.cases) {
    section.rows.push_back({{each.name},
                            {std::to_string(each.shared.size())},
                            {std::to_string(each.only_later)},
                            {std::to_string(each.only_earlier)},
                            {each.shared.empty() ? "" : each.shared.front(), Style::kDim}});
  }
  return section;
}

std::string Fitted(std::string_view text, int width) {
  const std::string shortened = Shorten(Escape(text), width);
  return shortened + std::string(std::max(width - DisplayWidth(shortened), 0), ' ');
}

// Without blank lines and indents, so that two layouts of one text stay abreast.
std::vector<std::string> NumberedLines(const Excerpt& excerpt) {
  std::vector<std::string> lines;
  int number = excerpt.first_line;
  for (std::string line : excerpt.lines) {
    std::ranges::replace(line, '\t', ' ');
    const size_t start = line.find_first_not_of(' ');
    if (start != line.npos) lines.push_back(fmt::format("{:>4} {}", number, line.substr(start)));
    ++number;
  }
  return lines;
}

DocumentSection PassagesSection(const Evidence& evidence, int width) {
  DocumentSection section{.heading = "The longest shared passages"};
  if (evidence.passages.empty()) section.notes.emplace_back("The sources share none.");
  const int half = (width - 3) / 2;
  const auto add_row = [&](std::string_view left, std::string_view right, Style style) {
    section.listing.push_back(
        {fmt::format("{} | {}", Fitted(left, half), Shorten(Escape(right), half)), style});
    section.listing.push_back({"\n"});
  };
  for (const Passage& passage : evidence.passages) {
    add_row(fmt::format("{}: {}", SideText(evidence.pair.later), passage.left.file),
            fmt::format("{}: {}", SideText(evidence.pair.earlier), passage.right.file),
            Style::kBold);
    std::vector<std::string> left = NumberedLines(passage.left);
    std::vector<std::string> right = NumberedLines(passage.right);
    left.resize(std::max(left.size(), right.size()));
    right.resize(left.size());
    for (size_t row = 0; row < left.size(); ++row) add_row(left[row], right[row], Style::kPlain);
    section.listing.push_back({"\n"});
  }
  return section;
}

}  // namespace

Document CopiesDocument(const Findings& findings) {
  Document document{
      findings.title, {SimilarSection(findings.pairs)}, EditionFooter(findings.board.edition)};
  if (findings.question.view == View::kCopies)
    document.sections.push_back(IdenticalSection(findings));
  return document;
}

Document EvidenceDocument(const Findings& findings, int width) {
  const Evidence& evidence = findings.evidence.value();
  const SimilarPair& pair = evidence.pair;
  const DocumentSection summary = {
      .heading = fmt::format("{} beside {}", SideText(pair.later), SideText(pair.earlier)),
      .notes = {fmt::format("Both solve {}. Apart from what everybody was given, the likeness of "
                            "their sources is {}, and that of their calls {}.",
                            pair.problem, PercentText(pair.likeness.source),
                            pair.likeness.calls ? PercentText(pair.likeness.calls) : "unknown")}};
  return {findings.title,
          {summary, CommandsSection(evidence), PassagesSection(evidence, width)},
          EditionFooter(findings.board.edition)};
}

void AddCopiesJson(const Findings& findings, Json& json) {
  if (findings.question.view == View::kCopies) json["copies"] = CopiesJson(findings);
  json["pairs"] = PairsJson(findings);
  if (!findings.evidence) return;
  json["cases"] = Json::array();
  json["passages"] = Json::array();
  for (const Evidence::CaseCommands& each : findings.evidence->cases) {
    json["cases"].push_back({{"case", each.name},
                             {"shared", each.shared},
                             {"only_copy", each.only_later},
                             {"only_original", each.only_earlier}});
  }
  for (const Passage& passage : findings.evidence->passages) {
    json["passages"].push_back(
        {{"copy", ExcerptJson(passage.left)}, {"original", ExcerptJson(passage.right)}});
  }
}

std::string CopiesCsv(const Findings& findings) {
  std::vector<std::string> keys = {
      "submission",          "team",         "solution", "problem", "original_solution",
      "original_submission", "original_team"};
  if (findings.question.view == View::kCopies) return ListCsv(CopiesJson(findings), keys);
  keys.insert(keys.begin(), {"similarity", "source", "calls"});
  return ListCsv(PairsJson(findings), keys);
}

}  // namespace okk

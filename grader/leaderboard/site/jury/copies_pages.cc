#include <algorithm>
#include <ranges>

#include "grader/leaderboard/site/board/parts.h"
#include "grader/leaderboard/site/jury/pages.h"
#include "grader/leaderboard/views/investigation.h"
#include "grader/report/language.h"

namespace okk {
namespace {

using nlohmann::json;

constexpr int kTracingRefreshSeconds = 2;

std::string ShareText(std::optional<double> share) {
  return share ? fmt::format("{:.0f}%", 100 * *share) : "";
}

json SideData(const SimilarPair::Side& side) {
  return {{"id", side.submission != 0 ? json(side.submission) : json()},
          {"team", NameData(side.team, 32)},
          {"solution", side.solution}};
}

json PairData(const SimilarPair& pair) {
  const std::string earlier = pair.earlier.submission != 0 ? std::to_string(pair.earlier.submission)
                                                           : pair.earlier.solution;
  return {{"problem", pair.problem},
          {"sides", json::array({SideData(pair.later), SideData(pair.earlier)})},
          {"source", ShareText(pair.likeness.source)},
          {"calls", ShareText(pair.likeness.calls)},
          {"evidence", LinkTo("jury-evidence",
                              {{"pair", fmt::format("{},{}", pair.later.submission, earlier)}})}};
}

void AddPairs(const Visit& visit, bool shows_identical, json& values) {
  const Findings findings = Investigate(visit.database, {.view = View::kCopies}, visit.viewer());
  std::vector<SimilarPair> pairs = findings.pairs;
  if (shows_identical) {
    pairs.clear();
    for (const CopiedSubmission& copy : findings.copies) {
      pairs.push_back({copy.problem,
                       {copy.submission, copy.team, copy.name},
                       {copy.original_submission, copy.original_team, copy.original_name}});
    }
  }
  const Paging paging(visit, std::ssize(pairs));
  for (const SimilarPair& pair : paging.Of(pairs)) values["rows"].push_back(PairData(pair));
  values["pager"] = paging.markup;
  values["has_rows"] = !pairs.empty();
}

json ExcerptData(const Excerpt& excerpt, const SimilarPair::Side& side) {
  json data = SideData(side);
  data["file"] = excerpt.file;
  for (const auto& [index, text] : std::views::enumerate(excerpt.lines)) {
    data["lines"].push_back({{"number", excerpt.first_line + index}, {"text", text}});
  }
  return data;
}

}  // namespace

HttpResponse CopiesPage(const Visit& visit, const Tracing& tracing) {
  const Tracing::State state = tracing.state();
  const bool shows_identical = visit.Field("show") == "identical";
  json values = {
      {"is_tracing", state.is_running},     {"done", state.done},
      {"total", std::max(state.total, 1)},  {"failure", state.failure},
      {"shows_identical", shows_identical}, {"threshold", ShareText(kSuspectSimilarity)}};
  if (!state.is_running) AddPairs(visit, shows_identical, values);
  return ShowJuryPage(visit, "jury-copies",
                      {.title = Tr("Copies"),
                       .body = FillSite(visit, "jury/copies.html", values),
                       .refresh_seconds = state.is_running ? kTracingRefreshSeconds : 0});
}

HttpResponse EvidencePage(const Visit& visit) {
  const Findings findings = Investigate(
      visit.database, ParseQuestion({{"evidence", visit.Field("pair")}}), visit.viewer());
  const Evidence& evidence = findings.evidence.value();
  const SimilarPair& pair = evidence.pair;
  json values = PairData(pair);
  if (pair.earlier.submission != 0) {
    values["comparison"] =
        fmt::format("./?compare={},{}", pair.earlier.submission, pair.later.submission);
  }
  for (const Evidence::CaseCommands& each : evidence.cases) {
    values["cases"].push_back({{"case", each.name},
                               {"shared", each.shared.size()},
                               {"only_later", each.only_later},
                               {"only_earlier", each.only_earlier},
                               {"example", each.shared.empty() ? "" : each.shared.front()}});
  }
  values["has_cases"] = !evidence.cases.empty();
  for (const Passage& passage : evidence.passages) {
    values["passages"].push_back(
        {{"excerpts", json::array({ExcerptData(passage.left, pair.later),
                                   ExcerptData(passage.right, pair.earlier)})}});
  }
  return ShowJuryPage(visit, "jury-copies",
                      {.title = Tr("Evidence"),
                       .body = FillSite(visit, "jury/evidence.html", values),
                       .assets = {"editor-library.js", "board-code.js"}});
}

}  // namespace okk

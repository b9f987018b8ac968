#include <algorithm>
#include <filesystem>
#include <ranges>

#include "grader/leaderboard/site/board/pages.h"
#include "grader/leaderboard/site/board/parts.h"
#include "grader/leaderboard/site/board/source_diff.h"
#include "grader/leaderboard/site/board/submission_header.h"
#include "grader/leaderboard/site/board/zip.h"
#include "grader/report/language.h"

namespace okk {
namespace {

// A line's markup is far larger than the line feed that makes one.
constexpr size_t kMostLinesOnPage = 8000;

}  // namespace

HttpResponse SourcePage(const Visit& visit, const Findings& findings) {
  const Record& record = findings.records.front();
  const Source source = LoadSource(visit.database, record.submission.id);
  nlohmann::json values = {
      {"header", SubmissionHeader(visit, findings, record, SubmissionTab::kSource)}};
  std::vector<std::string> names(std::from_range, source.files | std::views::keys);
  std::ranges::stable_partition(names,
                                [&](const std::string& name) { return name == source.main; });
  size_t room = kMostLinesOnPage;
  for (const auto& [index, name] : std::views::enumerate(names)) {
    const std::vector<std::string_view> lines = SplitLines(source.files.at(name));
    auto shown = nlohmann::json::array();
    for (const std::string_view text : lines | std::views::take(room)) {
      shown.push_back({{"number", shown.size() + 1}, {"text", text}});
    }
    room -= shown.size();
    values["files"].push_back(
        {{"name", name},
         {"anchor", index == 0 ? "L" : fmt::format("F{}L", index + 1)},
         {"download", LinkTo("download", {{"submission", std::to_string(record.submission.id)},
                                          {"file", name}})},
         {"is_cut", shown.size() < lines.size()},
         {"lines", std::move(shown)}});
  }
  return ShowBoardPage(visit,
                       {.title = Say("Submission {}", record.submission.id),
                        .section = visit.is_organiser ? SiteSection::kJury : SiteSection::kTeam,
                        .body = FillSite(visit, "board/source.html", values),
                        .assets = {"editor-library.js", "board-code.js"}});
}

HttpResponse SourceDownload(const Visit& visit, const Findings& findings) {
  const Submission& submission = findings.records.front().submission;
  const Source source = LoadSource(visit.database, submission.id);
  const std::string name = visit.Field("file");
  if (name.empty()) {
    return Download("zip", fmt::format("submission-{}.zip", submission.id),
                    ZipOfSource(source, submission.submitted_at));
  }
  if (!source.files.contains(name)) {
    throw Refusal(404, Say("submission {} has no file \"{}\"", submission.id, name));
  }
  return Download("text", std::filesystem::path(name).filename().string(), source.files.at(name));
}

}  // namespace okk

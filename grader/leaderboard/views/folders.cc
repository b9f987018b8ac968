#include "grader/leaderboard/views/folders.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/files.h"
#include "grader/leaderboard/fingerprint.h"
#include "grader/leaderboard/store/team_name.h"
#include "grader/leaderboard/views/answer.h"
#include "grader/leaderboard/views/csv.h"
#include "grader/leaderboard/views/investigation.h"
#include "grader/leaderboard/views/ranking_document.h"
#include "grader/report/markup_template.h"
#include "testcases/framework/statement.h"

namespace okk {
namespace {

namespace fs = std::filesystem;

void WriteInFolder(const fs::path& path, std::string_view bytes) {
  std::error_code ignored;  // WriteFile names the cause.
  fs::create_directories(path.parent_path(), ignored);
  WriteFile(path, bytes);
}

// What an earlier export left would pass for a part of this one.
void RequireEmptyFolder(const fs::path& root) {
  std::error_code error;
  if (root.empty() ||
      (fs::exists(root, error) && !(fs::is_directory(root, error) && fs::is_empty(root, error)))) {
    throw UsageError(fmt::format("'{}' must be a new or empty folder", root.string()));
  }
}

// One folder's name on any usual file system, which no other team has.
std::string FolderOfTeam(const Team& team, std::set<std::string>& taken) {
  constexpr size_t kMostBytes = 200;
  std::string name = Escape(team.name);
  std::ranges::replace_if(
      name,
      [](char letter) {
        return std::string_view(R"(/\:*?"<>|)").find(letter) != std::string::npos;
      },
      '_');
  for (char* end : {&name.front(), &name.back()}) {
    if (*end == '.' || *end == '-') *end = '_';
  }
  if (name.size() > kMostBytes) name = "team";
  while (!taken.insert(TeamKey(name)).second) name += fmt::format("-{}", team.id);
  return name;
}

std::string StateOf(const Record& record, const RunSummary& summary) {
  if (record.submission.void_reason) return "void";
  if (!record.run) return "not judged";
  if (record.timeliness.is_practice) return "practice";
  return summary.counting_cases.empty() ? "does not count" : "counts";
}

PageFrame ArchiveFrame(const std::vector<BoardProblem>& problems) {
  const MarkupTemplate link("grader/leaderboard/views/archive_link.html");
  std::string links = link.Fill({{"file", "index.html"}, {"label", "Ranking"}});
  for (const BoardProblem& problem : problems) {
    links += link.Fill(
        {{"file", fmt::format("problem-{}.html", problem.name)}, {"label", problem.name}});
  }
  links += link.Fill({{"file", "ranking.csv"}, {"label", "CSV"}});
  links += link.Fill({{"file", "ranking.json"}, {"label", "JSON"}});
  return {
      MarkupTemplate("grader/leaderboard/views/archive_navigation.html").Fill({{"links", links}})};
}

}  // namespace

void SaveSubmission(Database& database, int64_t submission, const fs::path& folder) {
  for (const auto& [name, bytes] : LoadSource(database, submission).files) {
    const fs::path path = folder / name;
    if (std::error_code ignored; fs::exists(path, ignored) && ReadFile(path) != bytes) {
      throw UsageError(fmt::format("{} exists already, and differs", path.string()));
    }
    WriteInFolder(path, bytes);
  }
}

int64_t ExportSources(Database& database, const fs::path& root, bool only_counting) {
  RequireEmptyFolder(root);
  const Findings ranking = Investigate(database, {}, {.is_organiser = true});
  std::string index =
      CsvLine({"submission", "team", "problem", "submitted_at", "state", "folder", "solution"});
  std::set<std::string> taken = {"index.csv"};
  int64_t saved = 0;
  for (const Team& team : AllTeams(database)) {
    const fs::path own = FolderOfTeam(team, taken);
    for (const Submission& submission : TeamSubmissions(database, team.id)) {
      const Record record = LoadRecord(database, ranking, submission);
      const RunSummary summary = Summarise(ranking.board, record);
      if (only_counting && summary.counting_cases.empty()) continue;
      const std::string problem = summary.problem ? summary.problem->name : "";
      const std::string number = std::to_string(submission.id);
      const fs::path folder = own / (problem.empty() ? "no problem" : problem) / number;
      SaveSubmission(database, submission.id, root / folder);
      index +=
          CsvLine({number, CsvText(team.name), CsvText(problem), IsoTime(submission.submitted_at),
                   StateOf(record, summary), CsvText(folder.string()), CsvText(submission.name)});
      ++saved;
    }
  }
  WriteInFolder(root / "index.csv", index);
  return saved;
}

void WriteArchive(Database& database, const fs::path& root, bool reveals_hidden_cases) {
  const Viewer guest = {.sees_hidden_cases = reveals_hidden_cases, .is_guest = true};
  Findings ranking = Investigate(database, {}, guest);
  if (ranking.IsFrozen()) throw UsageError("the board is frozen; 'grader unfreeze' comes first");
  if (!ranking.is_final) {
    throw UsageError(
        "the ranking is not final: 'grader close' comes first, and every extension must have "
        "ended");
  }
  RequireEmptyFolder(root);
  // Nobody can upload to an archive.
  const auto at_rest = [&](Findings findings) {
    findings.lead = LeadOf(database, findings);
    findings.allows_practice = false;
    findings.queue_length = 0;
    return findings;
  };
  ranking = at_rest(std::move(ranking));
  const PageFrame frame = ArchiveFrame(ranking.board.edition.problems);
  WriteInFolder(root / "index.html", RenderFindings(ranking, "html", {.frame = frame}));
  WriteInFolder(root / "ranking.csv", RenderFindings(ranking, "csv"));
  WriteInFolder(root / "ranking.json", RenderFindings(ranking, "json"));
  const Contest contest = StoredContest(database, HiddenCases::kSkip);
  for (const BoardProblem& problem : ranking.board.edition.problems) {
    const Question question = {.problem = problem.name,
                               .top = std::max<int64_t>(std::ssize(ranking.board.teams), 1)};
    Document document = RankingDocument(at_rest(Investigate(database, question, guest)));
    document.title = fmt::format("{}: {}", document.title, problem.name);
    document.sections.push_back(
        {.heading = "Statement",
         .listing = {{EscapeLines(StatementOf(*contest.Find(problem.name)->problem))}}});
    WriteInFolder(root / fmt::format("problem-{}.html", problem.name),
                  DocumentPage(document, frame));
  }
}

}  // namespace okk

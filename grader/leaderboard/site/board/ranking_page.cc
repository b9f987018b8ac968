#include <algorithm>
#include <ranges>

#include "grader/leaderboard/site/board/pages.h"
#include "grader/leaderboard/site/board/parts.h"
#include "grader/leaderboard/store/team_name.h"
#include "grader/leaderboard/views/case_leaders.h"
#include "grader/leaderboard/views/time_charts.h"
#include "grader/leaderboard/views/wording.h"
#include "grader/report/language.h"

namespace okk {
namespace {

using nlohmann::json;

constexpr int kRankingRefreshSeconds = 30;

const Standing* OwnStanding(const Visit& visit, const Board& board) {
  return visit.team ? board.Find(visit.team->id) : nullptr;
}

// Other pages of the board stay at the moment that was asked for.
std::string BoardLink(const Visit& visit, std::string_view page, HttpFields query) {
  query["at"] = visit.Field("at");
  if (page == "./") query["edition"] = visit.Field("edition");
  return LinkTo(page, query);
}

json TeamLinkData(const Visit& visit, const Standing& team, int width) {
  json data = NameData(team.name, width);
  data["link"] = BoardLink(visit, "standing", {{"team", team.name}});
  return data;
}

std::string CyclesOrPlace(const Score& score) {
  if (score.place == 0) return "";
  return score.cycles ? Grouped(*score.cycles) : Say("place {}", score.place);
}

std::string ReferenceName(const ReferenceRow& row) {
  return row.is_silicon ? Tr("silicon record") : row.standing.name;
}

size_t CountCases(const Board& board) {
  size_t cases = 0;
  for (const BoardProblem& problem : board.edition.problems) cases += problem.cases.size();
  return cases;
}

// The best-ranked of those with the most points on it, or null.
const Standing* ProblemLeader(const Board& board, size_t problem) {
  const auto best = std::ranges::max_element(
      board.teams, {}, [&](const Standing& team) { return team.PointsOn(problem); });
  return best == board.teams.end() || best->PointsOn(problem) == 0 ? nullptr : &*best;
}

class RankingTable {
 public:
  RankingTable(const Visit& visit, const Findings& ranking)
      : visit_(visit), board_(ranking.board), by_case_(ranking.question.problem.has_value()) {
    for (size_t problem = 0; problem < board_.edition.problems.size(); ++problem) {
      leaders_.push_back(ProblemLeader(board_, problem));
    }
  }

  void AddTo(json& values) const {
    std::vector<const Standing*> found;
    const std::string sought = TeamKey(visit_.Field("find"));
    for (const Standing& team : board_.teams) {
      if (sought.empty() || TeamKey(team.name).contains(sought)) found.push_back(&team);
    }
    const Paging paging(visit_, std::ssize(found));
    std::vector<const Standing*> shown(std::from_range, paging.Of(found));
    const Standing* own = OwnStanding(visit_, board_);
    if (own && sought.empty() && !std::ranges::contains(shown, own)) {
      shown.insert(own->rank < shown.front()->rank ? shown.begin() : shown.end(), own);
    }
    for (const Standing* team : shown) values["rows"].push_back(Row(*team, team == own));
    values["has_rows"] = !shown.empty();
    values["pager"] = paging.markup;
    values["columns"] = Columns();
  }

 private:
  json Columns() const {
    json columns = json::array();
    for (const BoardProblem& problem : board_.edition.problems) {
      if (!by_case_) {
        columns.push_back({{"label", problem.name},
                           {"link", BoardLink(visit_, "./", {{"problem", problem.name}})}});
        continue;
      }
      for (const BoardCase& each : problem.cases) {
        columns.push_back({{"label", each.name}, {"link", ""}, {"shape", each.shape}});
      }
    }
    return columns;
  }

  json Row(const Standing& team, bool is_own) const {
    json cells = json::array();
    for (const auto& [problem, scores] : std::views::enumerate(team.scores)) {
      if (by_case_) {
        for (const Score& score : scores) {
          cells.push_back({{"text", CyclesOrPlace(score)}, {"leads", score.place == 1}});
        }
        continue;
      }
      const Standing* leader = leaders_[problem];
      const bool passes = std::ranges::any_of(scores, [](const Score& on) { return on.place > 0; });
      cells.push_back({{"text", passes ? PointsText(team.PointsOn(problem)) : ""},
                       {"leads", leader && team.PointsOn(problem) == leader->PointsOn(problem)}});
    }
    const double most = board_.teams.front().points;
    return {{"rank", team.rank},
            {"medal", team.rank <= 3 && team.points > 0},
            {"is_own", is_own},
            {"team", TeamLinkData(visit_, team, 44)},
            {"points", PointsText(team.points)},
            {"share", fmt::format("{:.1f}%", most > 0 ? 100 * team.points / most : 0)},
            {"cells", cells},
            {"distance", DistanceText(team.distance)},
            {"passed", fmt::format("{}/{}", team.passed, CountCases(board_))}};
  }

  const Visit& visit_;
  const Board& board_;
  const bool by_case_;
  std::vector<const Standing*> leaders_;  // By problem.
};

json PhaseOf(const Findings& ranking) {
  if (ranking.IsFrozen()) return CellData({Tr("Frozen"), Style::kWarning});
  if (ranking.as_of) return CellData({Tr("In the past")});
  if (ranking.is_final) return CellData({Tr("Final ranking")});
  if (ranking.closed_at) return CellData({Tr("Closed")});
  if (!ranking.terms.HasStarted(Now())) return CellData({Tr("Not started")});
  return CellData({Tr("Live"), Style::kGood});
}

json OwnData(const Visit& visit, const Board& board) {
  const Standing* own = OwnStanding(visit, board);
  if (!own) return nullptr;
  const Standing* ahead = own->rank > 1 ? own - 1 : nullptr;
  std::string gap = Tr("You lead.");
  if (ahead) {
    const double behind = RoundedPoints(ahead->points - own->points);
    gap = behind > 0 ? Say("{} behind rank {}.", PointsPhrase(behind), ahead->rank)
                     : Say("Level on points with rank {}.", ahead->rank);
  }
  return {{"rank", own->rank},
          {"teams", board.teams.size()},
          {"points", PointsPhrase(own->points)},
          {"gap", gap},
          {"link", BoardLink(visit, "./",
                             {{"problem", visit.Field("problem")},
                              {"page", own->rank > Paging::kRows
                                           ? std::to_string((own->rank - 1) / Paging::kRows + 1)
                                           : ""}})}};
}

void AddProblemLeaders(const Visit& visit, const Board& board, json& values) {
  for (const auto& [index, problem] : std::views::enumerate(board.edition.problems)) {
    const Standing* leader = ProblemLeader(board, index);
    if (!leader) continue;
    values["leaders"].push_back({{"problem", problem.name},
                                 {"link", BoardLink(visit, "./", {{"problem", problem.name}})},
                                 {"team", TeamLinkData(visit, *leader, 24)},
                                 {"points", PointsText(leader->PointsOn(index))}});
  }
  values["has_leaders"] = values.contains("leaders");
}

void AddReferenceRows(const Findings& ranking, json& values) {
  for (const auto& [index, problem] : std::views::enumerate(ranking.board.edition.problems)) {
    for (const ReferenceRow* row : ShownReferences(ranking, index)) {
      values["references"].push_back(
          {{"problem", problem.name},
           {"name", ReferenceName(*row)},
           {"distance", DistanceText(row->standing.distance)},
           {"passed", fmt::format("{}/{}", row->standing.passed, problem.cases.size())}});
    }
  }
  values["has_references"] = values.contains("references");
}

// `team` may be null, and so may `own`.
json CaseRows(const Visit& visit, const Board& board, size_t problem, const Standing* team,
              const Standing* own) {
  json rows = json::array();
  for (const auto& [position, each] :
       std::views::enumerate(board.edition.problems[problem].cases)) {
    const auto score_of = [&](const Standing* of) {
      return of ? of->scores[problem][position] : Score();
    };
    const Standing* leader = CaseLeader(board, problem, position);
    const Score score = score_of(team);
    rows.push_back({{"case", each.name},
                    {"shape", ShapeText(each)},
                    {"bound", each.shape.empty() ? "" : Grouped(each.lower_bound_cycles)},
                    {"leader", leader ? TeamLinkData(visit, *leader, 28) : json()},
                    {"best", CyclesText(score_of(leader).cycles)},
                    {"cycles", CyclesText(score.cycles)},
                    {"distance", score.cycles ? DistanceText(OverBound(*score.cycles, each)) : ""},
                    {"place", score.place > 0 ? json(score.place) : json()},
                    {"leads", score.place == 1},
                    {"points", score.place > 0 ? PointsText(score.points) : ""},
                    {"own_cycles", CyclesText(score_of(own).cycles)},
                    {"own_change", CellData(ChangeCell(score.cycles, score_of(own).cycles))}});
  }
  return rows;
}

}  // namespace

HttpResponse RankingPage(const Visit& visit, const Findings& ranking, const LeadHistory& lead) {
  const Board& board = ranking.board;
  const std::string problem = ranking.question.problem.value_or("");
  const Standing* own = OwnStanding(visit, board);
  const int64_t own_team = own ? own->team : 0;
  const auto export_link = [&](const std::string& format) {
    return BoardLink(visit, "./", {{"problem", problem}, {"format", format}});
  };
  json values = {{"phase", PhaseOf(ranking)},
                 {"status", StatusMarkup(visit, ranking)},
                 {"scoring", ScoringMarkup(visit, ranking)},
                 {"chart", LineChartMarkup(LeadChart(ranking, lead, own_team))},
                 {"own", OwnData(visit, board)},
                 {"teams", Grouped(std::ssize(board.teams))},
                 {"has_teams", !board.teams.empty()},
                 {"chosen", problem},
                 {"find", visit.Field("find")},
                 {"at", visit.Field("at")},
                 {"overall", BoardLink(visit, "./", {})},
                 {"csv", export_link("csv")},
                 {"json", export_link("json")}};
  for (const ContestProblem* entry : VisibleProblems(visit.contest, visit.viewer())) {
    const std::string& name = entry->problem->name();
    values["tabs"].push_back({{"label", name},
                              {"link", BoardLink(visit, "./", {{"problem", name}})},
                              {"is_current", name == problem}});
  }
  RankingTable(visit, ranking).AddTo(values);
  AddProblemLeaders(visit, board, values);
  AddReferenceRows(ranking, values);
  if (!problem.empty()) {
    values["statement"] = LinkTo("problem", {{"name", problem}});
    values["cases"] = CaseRows(visit, board, 0, own, nullptr);
    values["dots"] = RowChartMarkup(DistanceChart(ranking, 0, own_team));
  }
  return ShowBoardPage(visit, {.title = problem.empty() ? Tr("Board") : problem,
                               .section = SiteSection::kBoard,
                               .body = FillSite(visit, "board/ranking.html", values),
                               .refresh_seconds = kRankingRefreshSeconds});
}

HttpResponse StandingPage(const Visit& visit, const Findings& ranking, const LeadHistory& lead,
                          const std::string& name) {
  const Board& board = ranking.board;
  const auto team = std::ranges::find(board.teams, name, &Standing::name);
  if (team == board.teams.end()) throw Refusal(404, Say("the board has no team \"{}\"", name));
  const Standing* own = OwnStanding(visit, board);
  const bool is_own = own == &*team;
  json values = {
      {"name", name},
      {"phase", PhaseOf(ranking)},
      {"is_own", is_own},
      {"is_rival", own && !is_own},
      {"history", visit.is_organiser ? LinkTo("./", {{"team", name}})
                  : is_own           ? "team"
                                     : ""},
      {"board", BoardLink(visit, "./", {})},
      {"rank", team->rank},
      {"teams", board.teams.size()},
      {"points", PointsText(team->points)},
      {"distance", DistanceText(team->distance)},
      {"passed", team->passed},
      {"case_count", CountCases(board)},
      {"chart", LineChartMarkup(LeadChart(ranking, lead, own ? own->team : 0, team->team))},
      {"scoring", ScoringMarkup(visit, ranking)}};
  for (const auto& [index, problem] : std::views::enumerate(board.edition.problems)) {
    values["problems"].push_back({{"problem", problem.name},
                                  {"link", BoardLink(visit, "./", {{"problem", problem.name}})},
                                  {"points", PointsPhrase(team->PointsOn(index))},
                                  {"cases", CaseRows(visit, board, index, &*team, own)}});
  }
  return ShowBoardPage(visit, {.title = name,
                               .section = SiteSection::kBoard,
                               .body = FillSite(visit, "board/standing.html", values),
                               .refresh_seconds = kRankingRefreshSeconds});
}

}  // namespace okk

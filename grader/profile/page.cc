#include "grader/profile/page.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <ranges>
#include <set>
#include <tuple>

#include "grader/profile/advice.h"
#include "grader/profile/bank_conflicts.h"
#include "grader/profile/page_data.h"
#include "grader/profile/page_frame.h"
#include "grader/profile/roofline.h"
#include "grader/profile/summary.h"
#include "grader/report/language.h"
#include "grader/report/markup_template.h"

namespace okk {
namespace {

using nlohmann::json;

constexpr size_t kLinesOnPage = 100;
constexpr size_t kConflictsOnPage = 6;
constexpr int kRoundColours = 8;  // As many as profile.css has.

// What a line of the source led to, itself or through the functions that it calls.
struct RowCost {
  std::set<size_t> lines;  // Into Profile::lines.
  std::map<int, double> cycles_by_engine;
};

// Gathers what web/profile.html shows. An element that stands for some of the profile's lines has
// their indices as its "lines".
class PageValues {
 public:
  PageValues(const Recording& recording, const Profile& profile)
      : recording_(recording), timeline_(recording.timeline), profile_(profile) {}

  json Gather(const Source& source) && {
    const std::vector<BankConflict> conflicts = FindBankConflicts(timeline_);
    AddSummary();
    AddAdvice();
    AddMemories();
    AddConflicts(conflicts);
    AddLines();
    AddCores();
    const std::vector<std::string> rows = AddSource(source);
    values_["data"] = PageData(recording_, profile_, conflicts, rows);
    values_["script"] = ProfileScript();
    return std::move(values_);
  }

 private:
  json WithUsage(json item, const Usage& usage, const EngineUsage& engine) const {
    item.update({{"role", RoleName(engine.role)},
                 {"count", CommandCountText(usage, engine)},
                 {"cycles", CyclesText(usage.cycles)},
                 {"share", PercentText(usage.cycles, recording_.cycles())},
                 {"width", BarLength(usage.cycles, recording_.cycles())}});
    return item;
  }

  void AddSummary() {
    for (size_t index = 0; const Fact& fact : Facts(recording_, profile_)) {
      values_[index++ < kMainFacts ? "main_facts" : "facts"].push_back(
          {{"name", fact.name}, {"figure", fact.figure}, {"remark", fact.remark}});
    }
    for (const EngineUsage& engine : profile_.engines)
      values_["engines"].push_back(WithUsage({{"name", engine.Label()}}, engine, engine));
    values_["overlap"] = OverlapValues(recording_, profile_, recording_.cycles());
    values_["core_kind"] = profile_.engines[profile_.busiest_engine].core_kind;
    values_["unit"] = Tr(timeline_.unit_name);
    const Roofline roofline = DrawRoofline(recording_, profile_);
    values_["roofline"] = {{"picture", roofline.picture}, {"note", roofline.note}};
  }

  void AddAdvice() {
    for (const Advice& advice : Advise(recording_, profile_)) {
      const auto indices = advice.lines | std::views::transform([&](const LineUsage* line) {
                             return line - profile_.lines.data();
                           });
      values_["advice"].push_back({{"text", advice.text},
                                   {"gain", GainText(advice, recording_)},
                                   {"share", PercentText(advice.gain, recording_.cycles())},
                                   {"lines", fmt::format("{}", fmt::join(indices, " "))}});
    }
  }

  void AddMemories() {
    for (const auto& [name, bytes, banks] : timeline_.scratchpads) {
      json memory = {{"name", Tr(name)},
                     {"size", BytesText(bytes)},
                     {"has_banks", banks > 1},
                     {"end", fmt::format("{:#x}", bytes)}};
      for (int bank = 0; bank < banks; ++bank) {
        memory["banks"].push_back(
            {{"number", bank}, {"address", fmt::format("{:#x}", bytes / banks * bank)}});
      }
      if (banks > 1) values_["any_banks"] = true;
      values_["memories"].push_back(std::move(memory));
    }
  }

  json ConflictValues(const BankConflict& first, Cycles cycles, int64_t count) const {
    std::vector<int> banks;
    for (unsigned left = first.banks; left != 0; left &= left - 1)
      banks.push_back(std::countr_zero(left));
    json item = {{"banks", fmt::format("{}", fmt::join(banks, ", "))},
                 {"own", first.events[0] == first.events[1]},
                 {"cycles", Grouped(cycles)},
                 {"count", Grouped(count)},
                 {"lines", fmt::format("{} {}", profile_.line_of_event[first.events[0]],
                                       profile_.line_of_event[first.events[1]])}};
    for (const auto& [event, use] : std::views::zip(first.events, first.uses)) {
      const LineUsage& line = profile_.lines[profile_.line_of_event[event]];
      item["sides"].push_back({{"role", RoleName(profile_.engines[line.engine].role)},
                               {"call", line.call},
                               {"place", line.place},
                               {"range", fmt::format("{:#x}–{:#x}", use.begin, use.end - 1)}});
    }
    return item;
  }

  // Those between the same lines in the same banks are one entry.
  void AddConflicts(const std::vector<BankConflict>& conflicts) {
    struct Group {
      const BankConflict* first = nullptr;
      Cycles cycles = 0;
      int64_t count = 0;
    };
    std::map<std::tuple<int, int, unsigned>, Group> by_lines;
    Cycles total = 0;
    for (const BankConflict& conflict : conflicts) {
      Group& group = by_lines[{profile_.line_of_event[conflict.events[0]],
                               profile_.line_of_event[conflict.events[1]], conflict.banks}];
      group = {group.first ? group.first : &conflict, group.cycles + conflict.cycles,
               group.count + 1};
      total += conflict.cycles;
    }
    auto groups = by_lines | std::views::values | std::ranges::to<std::vector>();
    std::ranges::stable_sort(groups, std::greater(), &Group::cycles);
    for (const auto& [first, cycles, count] : groups | std::views::take(kConflictsOnPage))
      values_["conflicts"].push_back(ConflictValues(*first, cycles, count));
    if (total > 0) values_["conflict_cycles"] = Grouped(total);
    if (groups.size() > kConflictsOnPage)
      values_["more_conflicts"] = groups.size() - kConflictsOnPage;
  }

  void AddLines() {
    for (size_t index = 0; index < std::min(kLinesOnPage, profile_.lines.size()); ++index) {
      const LineUsage& line = profile_.lines[index];
      const std::string useful = line.padded_operations > 0
                                     ? PercentText(line.useful_operations, line.padded_operations)
                                     : "";
      values_["costly"].push_back(WithUsage(
          {{"lines", index}, {"place", line.place}, {"call", Tr(line.call)}, {"useful", useful}},
          line, profile_.engines[line.engine]));
    }
  }

  void AddCores() {
    std::set<std::string> cores = {""};
    for (const Track& track : timeline_.tracks) {
      if (cores.insert(CoreName(track)).second) values_["cores"].push_back(CoreName(track));
    }
    values_["has_cores"] = cores.size() > 1;
    std::vector<int> stores(timeline_.tracks.size());
    for (const Event& event : timeline_.events) stores[event.track] += event.tile ? 1 : 0;
    const int rounds = std::ranges::max(stores);
    values_["has_tiles"] = rounds > 0;
    for (int round = 1; round <= std::min(rounds, kRoundColours); ++round) {
      std::string name = std::to_string(round);
      if (round + kRoundColours <= rounds) name += fmt::format(", {}", round + kRoundColours);
      if (round + 2 * kRoundColours <= rounds) name += ", …";
      values_["rounds"].push_back(name);
    }
  }

  json RowValues(const std::string& text, int number, const RowCost* cost) const {
    json row = {{"number", number}, {"text", text}, {"lines", ""}};
    if (cost == nullptr) return row;
    // Engines overlap, so the busiest one stands for the line.
    const double cycles = std::ranges::max(cost->cycles_by_engine | std::views::values);
    row.update({{"lines", fmt::format("{}", fmt::join(cost->lines, " "))},
                {"share", PercentText(cycles, recording_.cycles())},
                {"width", BarLength(cycles, recording_.cycles())}});
    return row;
  }

  // Returns the id of the row that each line names or, for a line in the SDK, of its caller's.
  std::vector<std::string> AddSource(const Source& source) {
    std::map<std::string, std::map<int, RowCost>> costs;
    for (const auto& [index, line] : profile_.lines | std::views::enumerate) {
      for (const SourceLine& caller : line.callers) {
        RowCost& cost = costs[caller.file][caller.line];
        // A macro or recursion can repeat a line.
        if (cost.lines.insert(index).second) cost.cycles_by_engine[line.engine] += line.cycles;
      }
    }
    std::map<std::pair<std::string, int>, std::string> ids;
    for (const auto& [name, text] : source.files) {
      if (!costs.contains(name)) continue;
      json file = {{"name", name}, {"rows", json::array()}};
      for (int number = 0; const std::string& line : SourceLines(text)) {
        const auto cost = costs[name].find(++number);
        const bool has_cost = cost != costs[name].end();
        json& row =
            file["rows"].emplace_back(RowValues(line, number, has_cost ? &cost->second : nullptr));
        if (has_cost) row["id"] = ids[{name, number}] = fmt::format("row{}", ids.size());
      }
      values_["files"].push_back(std::move(file));
    }
    std::vector<std::string> rows(profile_.lines.size());
    for (auto&& [row, line] : std::views::zip(rows, profile_.lines)) {
      for (const SourceLine& caller : line.callers) {
        if (row.empty()) row = ids[{caller.file, caller.line}];
      }
    }
    return rows;
  }

  const Recording& recording_;
  const Timeline& timeline_;
  const Profile& profile_;
  json values_;
};

}  // namespace

std::string ProfilePage(const Recording& recording, const Profile& profile, const Source& source,
                        const PageSettings& settings) {
  static const MarkupTemplate body("grader/profile/web/profile.html");
  return FramedPage(recording.result.solution, {recording.result}, settings,
                    body.Fill(PageValues(recording, profile).Gather(source)));
}

}  // namespace okk

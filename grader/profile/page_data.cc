#include "grader/profile/page_data.h"

#include <boost/algorithm/string/replace.hpp>
#include <map>
#include <nlohmann/json.hpp>

#include "grader/report/json.h"
#include "grader/report/language.h"

namespace okk {
namespace {

// Everything about an event but its time goes into a kind. Loops repeat few of these.
void AddTracks(const Timeline& timeline, const Profile& profile,
               const std::vector<BankConflict>& conflicts, Json& data) {
  std::map<std::vector<int64_t>, int> kinds;
  std::vector<std::vector<int64_t>> events(timeline.tracks.size());
  std::vector<Cycles> previous_end(timeline.tracks.size());
  Json kinds_in_order = Json::array();
  std::vector<int64_t> kind;
  auto conflict = conflicts.begin();
  for (size_t index = 0; index < timeline.events.size(); ++index) {
    const Event& event = timeline.events[index];
    int64_t banks = 0;
    Cycles charged = 0;
    for (; conflict != conflicts.end() && conflict->events[0] == index; ++conflict) {
      banks |= conflict->banks;
      charged += conflict->cycles;
    }
    kind = {profile.line_of_event[index],
            event.global_bytes,
            event.useful_operations,
            event.padded_operations,
            event.units,
            banks,
            charged};
    for (const ScratchpadUse& use : event.scratchpad_uses)
      kind.insert(kind.end(), {use.scratchpad, use.begin, use.end, use.written ? 1 : 0});
    const auto [known, is_new] = kinds.try_emplace(kind, kinds.size());
    if (is_new) kinds_in_order.push_back(kind);
    events[event.track].insert(events[event.track].end(), {event.start - previous_end[event.track],
                                                           event.end - event.start, known->second});
    previous_end[event.track] = event.end;
  }
  data["kinds"] = std::move(kinds_in_order);
  for (size_t index = 0; index < timeline.tracks.size(); ++index) {
    const Track& track = timeline.tracks[index];
    Json& item = data["tracks"].emplace_back(
        Json{{"engine", track.engine}, {"core", CoreName(track)}, {"role", RoleName(track.role)}});
    item["events"] = events[index];
  }
}

Json TilesJson(const Timeline& timeline) {
  Json tiles = Json::array();
  std::vector<int> rounds(timeline.tracks.size());
  for (const Event& event : timeline.events) {
    if (!event.tile) continue;
    tiles.push_back({event.tile->row, event.tile->column, event.tile->rows, event.tile->columns,
                     timeline.tracks[event.track].core, rounds[event.track]++});
  }
  return tiles;
}

}  // namespace

std::string PageData(const Recording& recording, const Profile& profile,
                     const std::vector<BankConflict>& conflicts,
                     const std::vector<std::string>& rows) {
  Json data = {
      {"cycles", recording.cycles()}, {"scratchpads", Json::array()}, {"lines", Json::array()}};
  for (const auto& [name, bytes, banks] : recording.timeline.scratchpads)
    data["scratchpads"].push_back({{"name", Tr(name)}, {"bytes", bytes}, {"banks", banks}});
  for (size_t index = 0; index < profile.lines.size(); ++index) {
    const LineUsage& line = profile.lines[index];
    data["lines"].push_back({{"call", Tr(line.call)},
                             {"place", line.place},
                             {"engine", profile.engines[line.engine].Label()},
                             {"cycles", line.cycles},
                             {"row", rows[index]}});
  }
  data["tiles"] = TilesJson(recording.timeline);
  AddTracks(recording.timeline, profile, conflicts, data);
  return boost::replace_all_copy(JsonText(data, -1), "<", "\\u003c");
}

}  // namespace okk

#include "grader/profile/command_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "grader/profile/profile_json.h"
#include "grader/report/terminal.h"

namespace okk {
namespace {

std::vector<const Event*> CommandsByStart(const Timeline& timeline) {
  std::vector<const Event*> commands;
  for (const Event& event : timeline.events) {
    if (timeline.tracks[event.track].role != Track::Role::kControl) commands.push_back(&event);
  }
  std::ranges::sort(commands, {},
                    [](const Event* event) { return std::pair(event->start, event); });
  return commands;
}

// Each site is located and spelled once, however often a loop comes to it.
std::map<CallSite, std::string> PlacesOf(const std::vector<const Event*>& commands,
                                         const Recording& recording,
                                         std::string (*spell)(std::string_view)) {
  std::map<CallSite, std::string> places;
  for (const Event* command : commands) {
    const auto [place, is_new] = places.try_emplace(command->site);
    if (is_new) place->second = spell(LineUsage{{}, recording.locate(command->site)}.Path());
  }
  return places;
}

std::string EngineName(const Track& track) {
  if (track.core_kind.empty()) return track.engine;
  return fmt::format("{} {} {}", track.core_kind, track.core, track.engine);
}

std::string ArgumentsText(const Event& command, const Timeline& timeline) {
  const KeptCall& call = timeline.calls.at(command.call);
  const std::string text = timeline.describe({call.index, call.words});
  const size_t first = text.find('(') + 1;
  return text.substr(first, text.size() - 1 - first);
}

}  // namespace

// No Table, whose cells would take gigabytes for a million commands.
std::string CommandsText(const Recording& recording) {
  const Timeline& timeline = recording.timeline;
  const std::vector<const Event*> commands = CommandsByStart(timeline);
  if (commands.empty()) return "";
  const std::map<CallSite, std::string> places = PlacesOf(commands, recording, Escape);
  size_t time_width = 6;
  size_t engine_width = 6;
  int place_width = 4;
  for (const Event* command : commands) {
    time_width = std::max(time_width, fmt::formatted_size("{}", command->end));
  }
  for (const Track& track : timeline.tracks) {
    engine_width = std::max(engine_width, EngineName(track).size());
  }
  for (const auto& place : places) place_width = std::max(place_width, DisplayWidth(place.second));

  std::string text = Paint("Commands, with their times in simulated cycles", Style::kBold) + "\n";
  const auto add = [&](const auto& start, const auto& end, const auto& cycles,
                       std::string_view engine, std::string_view place, std::string_view call) {
    fmt::format_to(std::back_inserter(text),
                   "{1:>{0}}  {2:>{0}}  {3:>{0}}  {4:{5}}  {6:{7}}  {8}\n", time_width, start, end,
                   cycles, engine, engine_width, place, place_width, call);
  };
  add("start", "end", "cycles", "engine", "line", "command");
  for (const Event* command : commands) {
    add(command->start, command->end, command->end - command->start,
        EngineName(timeline.tracks[command->track]), places.at(command->site),
        fmt::format("{}({})", command->name, ArgumentsText(*command, timeline)));
  }
  return text + "\n";
}

std::string WithCommandsJson(std::string object, const Recording& recording) {
  const Timeline& timeline = recording.timeline;
  const std::vector<const Event*> commands = CommandsByStart(timeline);
  const std::map<CallSite, std::string> places = PlacesOf(commands, recording, JsonString);
  object.erase(object.rfind("\n}"));
  object += ",\n  \"commands\": [";
  for (const char* separator = "\n"; const Event* command : commands) {
    const Track& track = timeline.tracks[command->track];
    fmt::format_to(std::back_inserter(object),
                   R"({}    {{"start": {}, "end": {}, "engine": "{}", "core_kind": "{}", )"
                   R"("core": {}, "place": {}, "call": "{}", "arguments": {}}})",
                   std::exchange(separator, ",\n"), command->start, command->end, track.engine,
                   track.core_kind, track.core, places.at(command->site), command->name,
                   JsonString(ArgumentsText(*command, timeline)));
  }
  return object + "\n  ]\n}\n";
}

}  // namespace okk

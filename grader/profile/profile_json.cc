#include "grader/profile/profile_json.h"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "grader/profile/advice.h"
#include "grader/report/json.h"

namespace okk {
namespace {

Json UsageJson(const Recording& recording, const Usage& usage) {
  Json json;
  json["events"] = usage.events;
  json["cycles"] = std::llround(usage.cycles);
  json["microseconds"] = recording.Microseconds(usage.cycles);
  json["share"] = usage.cycles / recording.cycles();
  json["global_bytes"] = usage.global_bytes;
  json["useful_operations"] = usage.useful_operations;
  json["padded_operations"] = usage.padded_operations;
  json["mean_units"] = usage.mean_units();
  return json;
}

Json EngineJson(const Recording& recording, const EngineUsage& engine) {
  Json json;
  json["engine"] = engine.name;
  json["core_kind"] = engine.core_kind;
  json["role"] = RoleName(engine.role);
  json["cores"] = engine.cores;
  json["busiest_core_cycles"] = engine.busiest_core_cycles;
  json.update(UsageJson(recording, engine));
  return json;
}

Json LineJson(const Recording& recording, const Profile& profile, const LineUsage& line) {
  Json json;
  json["place"] = line.Path();
  json["file"] = line.callers.empty() ? "" : line.callers.front().file;
  json["line"] = line.callers.empty() ? 0 : line.callers.front().line;
  json["call"] = line.call;
  json["engine"] = profile.engines[line.engine].Label();
  json.update(UsageJson(recording, line));
  json["losses"] = Json::object();
  for (const auto& [cause, cycles] : line.losses) {
    json["losses"][std::string(cause)] = std::llround(cycles);
  }
  return json;
}

void AddTotals(const Recording& recording, const Profile& profile, Json& json) {
  json["lower_bound"]["launch"] = recording.bound.launch;
  json["lower_bound"]["memory"] = recording.bound.memory;
  json["lower_bound"]["compute"] = recording.bound.compute;
  const Bottleneck bottleneck = FindBottleneck(recording, profile);
  json["bottleneck"]["name"] = bottleneck.name;
  json["bottleneck"]["reason"] = bottleneck.reason;
  json["overlap"]["transfer_and_compute"] = std::llround(profile.overlap.transfer_and_compute);
  json["overlap"]["transfer_only"] = std::llround(profile.overlap.transfer_only);
  json["overlap"]["compute_only"] = std::llround(profile.overlap.compute_only);
  json["overlap"]["control_only"] = std::llround(profile.overlap.control_only);
  json["overlap"]["idle"] = std::llround(profile.overlap.idle);
  json["bytes"]["moved"] = profile.transfer.global_bytes;
  json["bytes"]["least"] = recording.least_work.bytes;
  json["operations"]["useful"] = profile.compute.useful_operations;
  json["operations"]["padded"] = profile.compute.padded_operations;
  json["operations"]["least"] = recording.least_work.macs;
  json["units"]["name"] = recording.timeline.unit_name;
  json["units"]["count"] = recording.timeline.units;
  json["units"]["mean_used"] = profile.compute.mean_units();
}

Json ScratchpadsJson(const Timeline& timeline, const Profile& profile) {
  Json json = Json::array();
  for (size_t index = 0; index < timeline.scratchpads.size(); ++index) {
    Json& item = json.emplace_back();
    item["name"] = timeline.scratchpads[index].name;
    item["bytes"] = timeline.scratchpads[index].bytes;
    item["banks"] = timeline.scratchpads[index].banks;
    item["used_bytes"] = profile.scratchpad_bytes[index];
  }
  return json;
}

void AddProfile(const Recording& recording, const Profile& profile, Json& json) {
  AddTotals(recording, profile, json);
  json["scratchpads"] = ScratchpadsJson(recording.timeline, profile);
  for (const char* list : {"counters", "engines", "lines", "advice"}) json[list] = Json::array();
  for (const Counter& counter : recording.timeline.counters) {
    Json& item = json["counters"].emplace_back();
    item["name"] = counter.name;
    item["value"] = counter.value;
    item["unit"] = counter.unit;
  }
  for (const EngineUsage& engine : profile.engines) {
    json["engines"].push_back(EngineJson(recording, engine));
  }
  for (const LineUsage& line : profile.lines) {
    json["lines"].push_back(LineJson(recording, profile, line));
  }
  for (const Advice& advice : Advise(recording, profile)) {
    Json& item = json["advice"].emplace_back();
    item["text"] = advice.text;
    item["gain_cycles"] = advice.gain;
    item["place"] = advice.lines.empty() ? "" : advice.lines.front()->Path();
  }
}

}  // namespace

std::string JsonString(std::string_view text) {
  std::string json = JsonText(text);
  json.pop_back();
  return json;
}

std::string ProfileJson(const Recording& recording, const Profile& profile,
                        const GradeOptions& options) {
  Json json = ResultsJson(options.seed, options.rules, {recording.result});
  AddProfile(recording, profile, json);
  return JsonText(json);
}

std::string DifferenceJson(const KernelPair& kernels, const GradeOptions& options) {
  Json json = ResultsJson(options.seed, options.rules,
                          {kernels[0].recording.result, kernels[1].recording.result});
  for (const ProfiledKernel& kernel : kernels) {
    AddProfile(kernel.recording, kernel.profile, json["profiles"].emplace_back());
  }
  json["differences"] = Json::array();
  for (const LinePair& pair : PairLines(kernels)) {
    Json& item = json["differences"].emplace_back();
    for (const size_t side : {0, 1}) {
      const LineUsage* line = pair.lines[side];
      item["lines"].push_back(line ? Json(line - kernels[side].profile.lines.data()) : Json());
    }
    item["cycles"] = std::llround(pair.cycles(1)) - std::llround(pair.cycles(0));
  }
  return JsonText(json);
}

// Written event by event, because a tree of a million objects would take a gigabyte.
std::string TraceJson(const Recording& recording, const Profile& profile) {
  const Timeline& timeline = recording.timeline;
  std::string json = R"({"displayTimeUnit":"ns","traceEvents":[)";
  std::map<std::string, int> processes;
  std::vector<std::string> track_ids;
  for (const Track& track : timeline.tracks) {
    const std::string core = track.core_kind.empty() ? recording.result.device : CoreName(track);
    const int process = processes.try_emplace(core, processes.size() + 1).first->second;
    // Perfetto takes a thread whose id is that of a process for the process's main thread.
    track_ids.push_back(fmt::format(R"("pid":{},"tid":{})", process,
                                    timeline.tracks.size() + track_ids.size() + 1));
    for (const auto& [what, name] : {std::pair("process", core), {"thread", track.engine}}) {
      json += fmt::format(
          "\n"
          R"({{"ph":"M",{},"name":"{}_name","args":{{"name":{}}}}},)",
          track_ids.back(), what, JsonString(name));
    }
  }
  std::vector<std::string> line_fields;
  line_fields.reserve(profile.lines.size());
  for (const LineUsage& line : profile.lines) {
    line_fields.push_back(fmt::format(R"("name":{},"args":{{"source":{})", JsonString(line.call),
                                      JsonString(line.Path())));
  }
  // Both ends are rounded to whole nanoseconds, so that neighbours never overlap.
  const auto nanoseconds = [&](Cycles time) {
    return std::round(recording.Microseconds(time) * 1e3);
  };
  for (size_t index = 0; index < timeline.events.size(); ++index) {
    const Event& event = timeline.events[index];
    json += fmt::format(
        "\n"
        R"({{"ph":"X",{},"ts":{:.3f},"dur":{:.3f},{},"cycles":{},"bytes":{}}}}},)",
        track_ids[event.track], nanoseconds(event.start) / 1e3,
        (nanoseconds(event.end) - nanoseconds(event.start)) / 1e3,
        line_fields[profile.line_of_event[index]], event.end - event.start, event.global_bytes);
  }
  json.pop_back();
  return json + "\n]}\n";
}

}  // namespace okk

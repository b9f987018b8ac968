#include "grader/leaderboard/terms/time_zone.h"

#include <fmt/core.h>

#include "base/usage_error.h"

namespace okk {
namespace {

using ZonedSeconds = cctz::time_point<cctz::seconds>;

std::string FormatIn(const cctz::time_zone& zone, const char* format, UnixSeconds time) {
  return cctz::format(format, ZonedSeconds(cctz::seconds(time)), zone);
}

std::string OffsetName(const cctz::time_zone& zone, UnixSeconds time) {
  const std::string offset = FormatIn(zone, "%Ez", time);
  return offset == "+00:00" ? "UTC" : "UTC" + offset;
}

}  // namespace

UnixSeconds SecondOf(Moment moment) {
  return std::chrono::ceil<std::chrono::seconds>(moment.time_since_epoch()).count();
}

UnixSeconds Now() { return std::chrono::system_clock::to_time_t(std::chrono::system_clock::now()); }

std::string IsoTime(UnixSeconds time) {
  return FormatIn(cctz::utc_time_zone(), "%Y-%m-%dT%H:%M:%SZ", time);
}

TimeZone::TimeZone(const std::string& name) : name_(name) {
  if (!cctz::load_time_zone(name, &zone_)) {
    throw UsageError(fmt::format(
        R"(there is no time zone "{}"; write one such as "Asia/Shanghai" or "Europe/Paris")",
        name));
  }
}

TimeZone::TimeZone(std::chrono::minutes offset) : zone_(cctz::fixed_time_zone(offset)) {
  name_ = OffsetName(zone_, 0);
}

std::string TimeZone::Short(UnixSeconds time) const {
  return FormatIn(zone_, "%Y-%m-%d %H:%M", time);
}

std::string TimeZone::Full(UnixSeconds time) const {
  return fmt::format("{}{} {}", Short(time), time % 60 == 0 ? "" : FormatIn(zone_, ":%S", time),
                     OffsetName(zone_, time));
}

UnixSeconds TimeZone::Resolve(cctz::civil_second local) const {
  const cctz::time_zone::civil_lookup found = zone_.lookup(local);
  if (found.kind != cctz::time_zone::civil_lookup::UNIQUE) {
    throw UsageError(
        fmt::format("the clocks of {} {} {}; add an offset, such as +01:00", name_,
                    found.kind == cctz::time_zone::civil_lookup::SKIPPED ? "skip" : "repeat",
                    TimeZone().Short(local - cctz::civil_second())));
  }
  return found.pre.time_since_epoch().count();
}

UnixSeconds TimeZone::Parse(std::string_view text) const {
  for (const std::string format :
       {"%E4Y-%m-%d %H:%M", "%E4Y-%m-%d %H:%M:%S", "%E4Y-%m-%dT%H:%M", "%E4Y-%m-%dT%H:%M:%S"}) {
    ZonedSeconds time;
    if (cctz::parse(format, std::string(text), cctz::utc_time_zone(), &time)) {
      return Resolve(cctz::convert(time, cctz::utc_time_zone()));
    }
    for (const char* offset : {" %Ez", " UTC%Ez", " UTC"}) {
      if (cctz::parse(format + offset, std::string(text), cctz::utc_time_zone(), &time)) {
        return time.time_since_epoch().count();
      }
    }
  }
  throw UsageError(
      fmt::format("'{}' is no time; write one such as '2030-03-15 18:00', which is in "
                  "{}, or 2030-03-15T10:00:00Z",
                  text, name_));
}

}  // namespace okk

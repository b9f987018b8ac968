// Times as people write and read them. Everything else holds Unix seconds.

#pragma once

#include <cctz/time_zone.h>

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace okk {

using UnixSeconds = int64_t;
using Moment = std::chrono::system_clock::time_point;

inline constexpr UnixSeconds kHour = 3600;
inline constexpr UnixSeconds kDay = 24 * kHour;

// Rounds up, so that a moment just past a deadline is past it in seconds too.
UnixSeconds SecondOf(Moment moment);
UnixSeconds Now();

// "2030-03-15T10:00:00Z"
std::string IsoTime(UnixSeconds time);

// Whatever reads a name or a time throws UsageError.
class TimeZone {
 public:
  TimeZone() = default;                        // UTC
  explicit TimeZone(const std::string& name);  // Such as "Asia/Shanghai".
  explicit TimeZone(std::chrono::minutes offset);

  const std::string& name() const { return name_; }

  // "2030-03-15 18:00", for a column whose heading names the zone.
  std::string Short(UnixSeconds time) const;

  // "2030-03-15 18:00 UTC+08:00", with the seconds unless they are 0.
  std::string Full(UnixSeconds time) const;

  // Refuses a time that the clocks skip or repeat.
  UnixSeconds Resolve(cctz::civil_second local) const;

  // Takes "2030-03-15 18:00", also with seconds, a T, and Z or an offset.
  UnixSeconds Parse(std::string_view text) const;

 private:
  std::string name_ = "UTC";
  cctz::time_zone zone_;
};

}  // namespace okk

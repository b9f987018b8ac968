// A time on a real chip is read from the host's clock, which also runs while the host notices that
// the kernel has ended. That delay is no part of a kernel's cycles, so only a comparison with
// measured times asks for it. A Device that models it is a HostClock too.

#pragma once

namespace okk {

// The two contests' hosts behaved differently.
enum class Host { kFirst, kSecond };

class HostClock {
 public:
  virtual ~HostClock() = default;

  // The microseconds that the host would measure for a kernel that takes this many.
  virtual double OnHostClock(double microseconds, Host host) const = 0;
};

}  // namespace okk

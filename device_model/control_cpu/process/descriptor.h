#pragma once

#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

namespace okk {

// Passes on the result of a system call, unless it reports a failure.
template <class Result>
Result CheckSystemCall(Result result, const char* name) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), name);
  return result;
}

// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  int get() const { return number_; }

 private:
  int number_;
};

}  // namespace okk

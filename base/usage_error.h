#pragma once

#include <stdexcept>

namespace okk {

// The user asked for something impossible. The message says what; the exit status is 2.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace okk

// `grade --watch`. It polls, because that also works on network folders, in containers, and with
// editors that save by renaming a new file over the old.

#pragma once

#include <functional>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "grader/judge/judge.h"

namespace okk {

// Calls `grade` now, and again whenever the text of a source changes. A UsageError from the first
// call is passed on. Later ones are shown, since the next save may mend them.
[[noreturn]] void Watch(const std::vector<std::string>& paths,
                        const std::vector<std::string>& defines,
                        const std::function<void()>& grade);

// The cycles with which each solution last passed each case.
class LastPasses {
 public:
  // Takes in new results, and says how they differ. Empty if there is nothing to compare.
  std::string Update(const std::vector<CaseResult>& results);

 private:
  std::map<std::tuple<std::string, std::string, std::string>, Cycles> cycles_;
};

}  // namespace okk

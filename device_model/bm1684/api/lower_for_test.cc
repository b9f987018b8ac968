#include "device_model/bm1684/api/lower_for_test.h"

#include <algorithm>
#include <stdexcept>

#include "device_model/bm1684/api/api.h"

namespace okk::bm1684 {
namespace {

struct CommandRecorder : Issuer {
  void Issue(const Command& command) override { commands.push_back(command); }
  void Poll() override {}
  void StartParallel() override {}
  void EndParallel() override {}
  bool in_parallel_region() const override { return false; }

  std::vector<Command> commands;
};

}  // namespace

std::vector<Command> Lower(const std::string& name, const std::vector<TestArgument>& arguments) {
  const std::vector<CallLayout>& layouts = OkkApi().layouts();
  const auto layout = std::ranges::find(layouts, name, &CallLayout::name);
  if (layout == layouts.end() || layout->parameters.size() != arguments.size()) {
    throw std::invalid_argument("no such call: " + name);
  }
  std::vector<uint32_t> words;
  for (const TestArgument& argument : arguments) {
    words.insert(words.end(), argument.words.begin(), argument.words.end());
  }
  CommandRecorder recorder;
  OkkApi().Invoke(recorder, {static_cast<int>(layout - layouts.begin()), words});
  return recorder.commands;
}

}  // namespace okk::bm1684

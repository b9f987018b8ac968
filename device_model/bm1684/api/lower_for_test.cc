#include "device_model/bm1684/api/lower_for_test.h"

#include <algorithm>
#include <stdexcept>

#include "device_model/bm1684/api/api.h"
#include "device_model/bm1684/api/command_collector.h"

namespace okk::bm1684 {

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
  CommandCollector collector;
  OkkApi().Invoke(collector, {static_cast<int>(layout - layouts.begin()), words});
  return collector.commands;
}

}  // namespace okk::bm1684

#include "device_model/control_cpu/call_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <regex>

#include "base/files.h"

namespace okk {
namespace {

const std::vector<Declaration>& KnownDeclarations(std::string_view header) {
  static std::mutex mutex;
  static std::map<std::string, std::vector<Declaration>> known;
  const std::scoped_lock lock(mutex);
  std::vector<Declaration>& declarations = known[std::string(header)];
  if (declarations.empty()) declarations = ReadDeclarations(header);
  return declarations;
}

}  // namespace

std::vector<Declaration> ReadDeclarations(std::string_view header) {
  // A declaration starts its line with the return type; comments and macros do not.
  static const std::regex kFunction(R"(\n[a-z][\w *]*[ *](\w+)\(([^()]*)\);)");
  static const std::regex kParameter(R"([\s*](\w+)(,|$))");
  const std::string text = ReadFile(ResourcePath(header));
  std::vector<Declaration> declarations;
  const std::sregex_iterator end;
  for (std::sregex_iterator function(text.begin(), text.end(), kFunction); function != end;
       ++function) {
    Declaration& declaration = declarations.emplace_back(Declaration{function->str(1)});
    const std::string list = function->str(2);
    for (std::sregex_iterator name(list.begin(), list.end(), kParameter); name != end; ++name) {
      declaration.parameters.push_back(name->str(1));
    }
  }
  return declarations;
}

std::string CallText(std::string_view header, std::string_view name,
                     const std::vector<std::string>& arguments) {
  const std::vector<Declaration>& declarations = KnownDeclarations(header);
  const auto declaration = std::ranges::find(declarations, name, &Declaration::name);
  if (declaration == declarations.end()) return std::string(name);
  std::string text;
  for (size_t i = 0; i < arguments.size(); ++i) {
    text += fmt::format("{}{}={}", i ? ", " : "", declaration->parameters.at(i), arguments[i]);
  }
  return fmt::format("{}({})", name, text);
}

std::string ArgumentText(bool value) { return fmt::format("{}", value); }
std::string ArgumentText(float value) { return fmt::format("{}", value); }
std::string ArgumentText(int64_t value) { return fmt::format("{}", value); }
std::string ArgumentText(uint64_t value) { return fmt::format("{:#x}", value); }

}  // namespace okk

#include "grader/cli/command.h"

#include <fmt/core.h>

#include <boost/program_options/errors.hpp>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <charconv>
#include <sstream>

#include "base/usage_error.h"

namespace okk {
namespace {

namespace po = boost::program_options;

std::vector<po::option> ParseWithBoost(const Command& command,
                                       const std::vector<std::string>& words) {
  po::options_description known;
  known.add_options()("help,h", "");
  for (const Option& option : command.options) {
    known.add_options()(option.name.c_str(), new po::untyped_value(option.value.empty()));
  }
  // An abbreviation would change its meaning whenever an option is added.
  const int style = po::command_line_style::unix_style ^ po::command_line_style::allow_guessing;
  try {
    return po::command_line_parser(words).options(known).style(style).run().options;
  } catch (const po::error& error) {
    throw UsageError(error.what());
  }
}

void CheckOperands(const Command& command, const std::vector<std::string>& operands) {
  std::istringstream placeholders(command.operands);
  size_t count = 0;
  for (std::string placeholder; placeholders >> placeholder; ++count) {
    if (count >= operands.size() && !placeholder.starts_with('[')) {
      throw UsageError(fmt::format("{} needs {}", command.name, command.operands));
    }
  }
  if (operands.size() > count && command.operands.find("...") == std::string::npos) {
    throw UsageError(fmt::format("unexpected argument '{}'", operands[count]));
  }
}

}  // namespace

std::optional<std::string> Arguments::Value(std::string_view option) const {
  const std::vector<std::string> values = Values(option);
  return values.empty() ? std::nullopt : std::optional(values.front());
}

std::vector<std::string> Arguments::Values(std::string_view option) const {
  const auto found = options_.find(option);
  return found == options_.end() ? std::vector<std::string>() : found->second;
}

std::optional<int64_t> Arguments::Integer(std::string_view option, int64_t least,
                                          int64_t most) const {
  const std::optional<std::string> text = Value(option);
  if (!text) return std::nullopt;
  int64_t value = 0;
  const char* end = text->data() + text->size();
  const std::from_chars_result parsed = std::from_chars(text->data(), end, value);
  if (parsed.ec != std::errc() || parsed.ptr != end || value < least || value > most) {
    throw UsageError(fmt::format("--{} takes a whole number from {} to {}, not '{}'", option, least,
                                 most, *text));
  }
  return value;
}

void Arguments::AllowOneOf(const std::vector<std::string_view>& options) const {
  std::string_view given;
  for (const std::string_view option : options) {
    if (!Has(option)) continue;
    if (!given.empty()) throw UsageError(fmt::format("give --{} or --{}, not both", given, option));
    given = option;
  }
}

Arguments ParseArguments(const Command& command, const std::vector<std::string>& words) {
  Arguments::OptionValues options;
  std::vector<std::string> operands;
  for (const po::option& given : ParseWithBoost(command, words)) {
    std::vector<std::string>& values =
        given.position_key >= 0 ? operands : options[given.string_key];
    values.insert(values.end(), given.value.begin(), given.value.end());
  }
  Arguments arguments(std::move(options), std::move(operands));
  if (arguments.Has("help")) return arguments;
  for (const Option& option : command.options) {
    if (!option.repeatable && arguments.Values(option.name).size() > 1) {
      throw UsageError(fmt::format("--{} can be given only once", option.name));
    }
  }
  CheckOperands(command, arguments.operands());
  return arguments;
}

std::vector<std::string> SplitAtCommas(const std::string& list) {
  std::istringstream stream(list + ",");
  std::vector<std::string> items;
  for (std::string item; std::getline(stream, item, ',');) items.push_back(item);
  return items;
}

}  // namespace okk

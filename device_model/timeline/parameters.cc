#include "device_model/timeline/parameters.h"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>

#include "base/files.h"
#include "base/usage_error.h"

namespace okk {
namespace {

// Room for what-if studies, while a cost can still not overflow a cycle count.
constexpr double kRangeSlack = 10;

std::string_view OriginName(Parameter::Origin origin) {
  if (origin == Parameter::Origin::kPublished) return "published";
  return origin == Parameter::Origin::kFitted ? "fitted" : "assumed";
}

toml::table ParseParameterFile(const std::filesystem::path& file) {
  try {
    return toml::parse(ReadFile(file, kMiB));
  } catch (const toml::parse_error& error) {
    throw UsageError(
        fmt::format("{}:{}: {}", file.string(), error.source().begin.line, error.description()));
  }
}

}  // namespace

std::string FormatParameters(const std::vector<Parameter>& parameters) {
  std::string text;
  for (const Parameter& parameter : parameters) {
    text += fmt::format("{} = {}  # {}; {}\n", parameter.name, *parameter.value, parameter.unit,
                        OriginName(parameter.origin));
  }
  return text;
}

void LoadParameters(const std::filesystem::path& file, const std::vector<Parameter>& parameters) {
  for (const auto& [key, node] : ParseParameterFile(file)) {
    const std::string place = fmt::format("{}:{}", file.string(), node.source().begin.line);
    const auto parameter = std::ranges::find(parameters, key.str(), &Parameter::name);
    if (parameter == parameters.end()) {
      throw UsageError(fmt::format("{}: this device has no parameter \"{}\"", place, key.str()));
    }
    const double low = parameter->low / kRangeSlack;
    const double high = parameter->high * kRangeSlack;
    const std::optional<double> value = node.value<double>();
    if (!value || !(*value >= low && *value <= high)) {
      throw UsageError(fmt::format("{}: {} must be a number from {:g} to {:g} ({})", place,
                                   key.str(), low, high, parameter->unit));
    }
    *parameter->value = *value;
  }
}

}  // namespace okk

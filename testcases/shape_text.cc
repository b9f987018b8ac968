#include "testcases/shape_text.h"

#include <fmt/core.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <boost/tokenizer.hpp>
#include <charconv>
#include <cmath>

#include "device_model/host/usage_error.h"

namespace okk {
namespace {

template <class T>
bool ReadWhole(std::string_view text, T& value) {
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc() && end == text.end();
}

}  // namespace

std::vector<std::string> SplitCells(std::string_view text, char separator) {
  using Separator = boost::escaped_list_separator<char>;
  const boost::tokenizer<Separator, std::string_view::iterator> tokens(
      text, Separator("", std::string(1, separator), "\""));
  std::vector<std::string> cells;
  for (const std::string& token : tokens) cells.push_back(boost::trim_copy(token));
  return cells;
}

std::string LowerCase(std::string_view text) { return boost::to_lower_copy(std::string(text)); }

int32_t ReadInteger(std::string_view text) {
  int32_t value = 0;
  if (ReadWhole(text, value)) return value;
  throw UsageError(fmt::format("'{}' is not a 32-bit integer", text));
}

double ReadPositiveNumber(std::string_view text) {
  double value = 0;
  if (ReadWhole(text, value) && std::isfinite(value) && value > 0) return value;
  throw UsageError(fmt::format("'{}' is not a positive number", text));
}

std::vector<int32_t> ReadSizes(std::string_view text) {
  std::vector<int32_t> sizes;
  for (const std::string& cell : SplitCells(text, 'x')) sizes.push_back(ReadInteger(cell));
  return sizes;
}

std::string FormatSizes(std::span<const int32_t> sizes) {
  std::string text;
  for (const int32_t size : sizes) text += fmt::format("{}{}", text.empty() ? "" : "x", size);
  return text;
}

}  // namespace okk

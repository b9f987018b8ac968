#include "testcases/framework/shape_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <charconv>
#include <cmath>

#include "base/usage_error.h"

namespace okk {
namespace {

template <class T>
bool ReadWhole(std::string_view text, T& value) {
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc() && end == text.end();
}

}  // namespace

std::vector<std::string> SplitCells(std::string_view text, char separator) {
  std::vector<std::string> cells;
  boost::split(cells, text, [=](char letter) { return letter == separator; });
  for (std::string& cell : cells) boost::trim(cell);
  return cells;
}

std::string PlainShapeText(std::string_view text) {
  std::string plain = LowerCase(text);
  for (const char* times : {"*", "×"}) boost::replace_all(plain, times, "x");
  boost::replace_all(plain, "，", ",");
  // Commas count only where they cannot mark thousands, as in 1,024x512 or 1,024,512.
  const size_t end = std::min(plain.find_first_not_of("0123456789, "), plain.size());
  if (end < plain.size() && plain[end] == 'x') return plain;
  const size_t last_digit = plain.find_last_of("0123456789", end);
  if (last_digit == std::string::npos || plain.find(",0") < last_digit) return plain;
  std::replace(plain.begin(), plain.begin() + last_digit, ',', 'x');
  return plain;
}

std::string LowerCase(std::string_view text) { return boost::to_lower_copy(std::string(text)); }

int32_t ReadInteger(std::string_view text) {
  int32_t value = 0;
  if (ReadWhole(text, value)) return value;
  throw UsageError(fmt::format("'{}' is not a 32-bit integer", text));
}

double ReadNumber(std::string_view text) {
  std::string number(text);
  if (const size_t comma = number.find(','); comma != std::string::npos) {
    if (number.size() - comma == 4 && !number.starts_with("0,")) {
      throw UsageError(fmt::format(
          "the comma in '{}' may mark thousands or decimals; remove it, or make it a point", text));
    }
    number[comma] = '.';
  }
  double value = 0;
  if (ReadWhole(number, value) && std::isfinite(value)) return value;
  throw UsageError(fmt::format("'{}' is not a number", text));
}

double ReadPositiveNumber(std::string_view text) {
  if (const double value = ReadNumber(text); value > 0) return value;
  throw UsageError(fmt::format("'{}' is not a positive number", text));
}

std::vector<int32_t> ReadSizes(std::string_view text) {
  std::vector<int32_t> sizes;
  if (text.empty()) return sizes;
  for (const std::string& cell : SplitCells(text, 'x')) sizes.push_back(ReadInteger(cell));
  return sizes;
}

std::string FormatSizes(std::span<const int32_t> sizes) {
  std::string text;
  for (const int32_t size : sizes) text += fmt::format("{}{}", text.empty() ? "" : "x", size);
  return text;
}

}  // namespace okk

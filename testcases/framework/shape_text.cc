#include "testcases/framework/shape_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <boost/tokenizer.hpp>
#include <charconv>
#include <cmath>
#include <sstream>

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
  using Separator = boost::escaped_list_separator<char>;
  const boost::tokenizer<Separator, std::string_view::iterator> tokens(
      text, Separator("", std::string(1, separator), "\""));
  std::vector<std::string> cells;
  for (const std::string& token : tokens) cells.push_back(boost::trim_copy(token));
  return cells;
}

void ReadCsv(std::string_view text, const CsvRowReader& read_header, const CsvRowReader& read_row) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  size_t columns = 0;
  std::istringstream lines{std::string(text)};
  std::string line;
  for (int number = 1; std::getline(lines, line); ++number) {
    const std::vector<std::string> cells = SplitCells(columns == 0 ? LowerCase(line) : line, ',');
    if (std::ranges::all_of(cells, &std::string::empty)) continue;
    try {
      if (columns == 0) {
        read_header(cells);
        columns = cells.size();
      } else if (cells.size() == columns) {
        read_row(cells);
      } else {
        throw UsageError(fmt::format("it has {} columns, not {}", cells.size(), columns));
      }
    } catch (const UsageError& error) {
      throw UsageError(fmt::format("line {}: {}", number, error.what()));
    }
  }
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

// The pieces of --shape and of cases.csv. Every function throws UsageError.

#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace okk {

// Cells may be quoted. Blanks around them are dropped.
std::vector<std::string> SplitCells(std::string_view text, char separator);

// Passes on the header, in lower case, and then each row, which has as many cells. It skips blank
// lines, and adds the line's number to an error.
using CsvRowReader = std::function<void(const std::vector<std::string>& cells)>;
void ReadCsv(std::string_view text, const CsvRowReader& read_header, const CsvRowReader& read_row);

std::string LowerCase(std::string_view text);

int32_t ReadInteger(std::string_view text);
double ReadPositiveNumber(std::string_view text);

// Such as "4x3x16".
std::vector<int32_t> ReadSizes(std::string_view text);
std::string FormatSizes(std::span<const int32_t> sizes);

}  // namespace okk

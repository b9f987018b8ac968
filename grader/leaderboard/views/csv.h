#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace okk {

// A field that a spreadsheet takes as text, whatever it starts with, and that is safe to print.
std::string CsvText(std::string_view text);

// The fields are numbers, or come from CsvText.
std::string CsvLine(const std::vector<std::string>& fields);

}  // namespace okk

// Reads a table as spreadsheets save it: in any usual encoding, with commas, semicolons or tabs,
// with empty rows, and with a title above its header.

#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace okk {

using CsvRowReader = std::function<void(const std::vector<std::string>& cells)>;

// The header is the first row that has a cell `key_column`, in any letter case. Passes on the
// header, in lower case, and then each row, with as many cells. Blanks around cells are dropped.
// Throws UsageError, and adds the line's number to one that a reader throws.
void ReadCsv(std::string bytes, std::string_view key_column, const CsvRowReader& read_header,
             const CsvRowReader& read_row);

}  // namespace okk

#include "base/csv.h"

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <memory>
#include <span>

#include "base/encoding.h"
#include "base/usage_error.h"

namespace okk {
namespace {

struct Row {
  int line = 1;  // On which it starts.
  std::vector<std::string> cells;
};

struct Parsed {
  std::vector<Row> rows{1};
  int line = 1;
  int bad_quote_line = 0;
};

Parsed Parse(std::string_view text, char separator) {
  const auto end_cell = [](void* bytes, size_t size, void* state) {
    static_cast<Parsed*>(state)->rows.back().cells.push_back(
        boost::trim_copy(std::string(static_cast<char*>(bytes), size)));
  };
  const auto end_row = [](int /*character*/, void* state) {
    Parsed& parsed = *static_cast<Parsed*>(state);
    parsed.rows.push_back({parsed.line + 1});
  };
  csv_parser parser;
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> owner(&parser, csv_free);
  csv_set_delim(&parser, separator);
  csv_set_space_func(&parser, [](unsigned char letter) -> int { return letter == ' '; });
  Parsed parsed;
  for (; !text.empty(); ++parsed.line) {
    const size_t size = std::min(text.find('\n'), text.size() - 1) + 1;
    if (csv_parse(&parser, text.data(), size, end_cell, end_row, &parsed) != size) break;
    text.remove_prefix(size);
  }
  if (!text.empty() || csv_fini(&parser, end_cell, end_row, &parsed) != 0)
    parsed.bad_quote_line = parsed.rows.back().line;
  return parsed;
}

// Spreadsheets pad a row with empty cells to the width of the widest.
std::vector<std::string> WithoutPadding(std::vector<std::string> cells) {
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

void ReadRows(std::span<const Row> rows, const CsvRowReader& read_header,
              const CsvRowReader& read_row) {
  size_t columns = 0;
  for (const Row& row : rows) {
    std::vector<std::string> cells = WithoutPadding(row.cells);
    if (cells.empty()) continue;
    try {
      if (columns == 0) {
        for (std::string& cell : cells) boost::to_lower(cell);
        columns = cells.size();
        read_header(cells);
      } else if (cells.size() <= columns && row.cells.size() >= columns) {
        cells.resize(columns);
        read_row(cells);
      } else {
        throw UsageError(fmt::format("it has {} columns, not {}", row.cells.size(), columns));
      }
    } catch (const UsageError& error) {
      throw UsageError(fmt::format("line {}: {}", row.line, error.what()));
    }
  }
}

}  // namespace

void ReadCsv(std::string bytes, std::string_view key_column, const CsvRowReader& read_header,
             const CsvRowReader& read_row) {
  const std::string text = DecodeText(std::move(bytes)).text;
  const auto is_header = [&](const Row& row) {
    return row.cells.size() > 1 && std::ranges::any_of(row.cells, [&](const std::string& cell) {
             return boost::iequals(cell, key_column);
           });
  };
  for (const char separator : {',', ';', '\t'}) {
    const Parsed parsed = Parse(text, separator);
    const auto header = std::ranges::find_if(parsed.rows, is_header);
    if (header == parsed.rows.end()) continue;
    if (parsed.bad_quote_line > 0) {
      throw UsageError(
          fmt::format("line {}: a quote is out of place; put a cell with quotes in quotes, and "
                      "double each inside it",
                      parsed.bad_quote_line));
    }
    return ReadRows({header, parsed.rows.end()}, read_header, read_row);
  }
  throw UsageError(fmt::format(
      "no row names the columns, with '{}' among them and commas, semicolons or tabs between them",
      key_column));
}

}  // namespace okk

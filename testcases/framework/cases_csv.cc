#include "testcases/framework/cases_csv.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <map>

#include "base/csv.h"
#include "base/usage_error.h"
#include "testcases/framework/shape_text.h"

namespace okk {
namespace {

constexpr size_t kMostCases = 1000;

using CaseRow = std::map<std::string, std::string>;  // Cells by column, in lower case.

std::vector<std::string> CaseColumns(const Problem& problem) {
  std::vector<std::string> columns = {"case"};
  for (const ShapeField& field : problem.fields()) columns.push_back(field.name);
  columns.insert(columns.end(), {"silicon_record_us", "note"});
  return columns;
}

void CheckCaseColumns(const Problem& problem, const std::vector<std::string>& header) {
  const std::vector<std::string> known = CaseColumns(problem);
  const auto is_missing = [&](const ShapeField& field) {
    return std::ranges::count(header, LowerCase(field.name)) == 0;
  };
  for (const std::string& column : header) {
    if (std::ranges::count(known, column, LowerCase) == 0) {
      // Otherwise it may be a misspelt argument, whose default would silently take its place.
      if (std::ranges::none_of(problem.fields(), is_missing)) continue;
      throw UsageError(
          fmt::format("the column '{:.80}' is none of {}", column, fmt::join(known, ", ")));
    }
    if (std::ranges::count(header, column) > 1)
      throw UsageError(fmt::format("there are two columns {}", column));
  }
  for (const ShapeField& field : problem.fields()) {
    if (!field.preset && is_missing(field))
      throw UsageError(fmt::format("there is no column {}", field.name));
  }
}

Case ReadCaseRow(const Problem& problem, CaseRow row) {
  Case read{.name = row["case"], .note = row["note"]};
  for (const ShapeField& field : problem.fields()) {
    const std::string& cell = row[LowerCase(field.name)];
    try {
      read.shape.push_back(cell.empty() && field.preset ? *field.preset : field.Read(cell));
    } catch (const UsageError& error) {
      throw UsageError(fmt::format("{}: {}", field.name, error.what()));
    }
  }
  problem.CheckShape(read.shape);
  if (const std::string& record = row["silicon_record_us"]; !record.empty())
    read.silicon_record_us = ReadPositiveNumber(record);
  return read;
}

// A case that a contest adds goes by its shape, as it does on the command line.
void CheckCaseName(const Problem& problem, const Case& read) {
  try {
    if (problem.ParseShape(read.name).shape == read.shape) return;
  } catch (const UsageError&) {  // Then it must be a number.
  }
  if (read.name.empty() || read.name.find_first_not_of("0123456789") != read.name.npos ||
      read.name != std::to_string(ReadInteger(read.name))) {
    throw UsageError(fmt::format("a case needs a number such as 0, not '{:.80}'", read.name));
  }
}

std::string QuotedCell(const std::string& text) {
  return '"' + boost::replace_all_copy(text, "\"", "\"\"") + '"';
}

}  // namespace

std::vector<Case> ReadCasesCsv(const Problem& problem, const std::string& csv) {
  std::vector<std::string> columns;
  std::vector<Case> cases;
  const auto read_row = [&](const std::vector<std::string>& cells) {
    if (cases.size() == kMostCases)
      throw UsageError(fmt::format("a problem has at most {} cases", kMostCases));
    CaseRow row;
    for (size_t i = 0; i < cells.size(); ++i) row[columns[i]] = cells[i];
    Case read = ReadCaseRow(problem, std::move(row));
    CheckCaseName(problem, read);
    if (std::ranges::count(cases, read.name, &Case::name) > 0)
      throw UsageError(fmt::format("case {} is listed twice", read.name));
    cases.push_back(std::move(read));
  };
  ReadCsv(
      csv, "case",
      [&](const std::vector<std::string>& header) { CheckCaseColumns(problem, columns = header); },
      read_row);
  if (cases.empty()) throw UsageError("there are no cases");
  return cases;
}

std::string WriteCasesCsv(const Problem& problem, std::span<const Case> cases) {
  std::string csv = fmt::format("{}\n", fmt::join(CaseColumns(problem), ","));
  for (const Case& each : cases) {
    std::vector<std::string> cells = {QuotedCell(each.name)};
    for (size_t i = 0; i < each.shape.size(); ++i)
      cells.push_back(problem.fields()[i].Format(each.shape[i]));
    cells.push_back(each.silicon_record_us ? fmt::format("{}", *each.silicon_record_us) : "");
    cells.push_back(QuotedCell(each.note));
    csv += fmt::format("{}\n", fmt::join(cells, ","));
  }
  return csv;
}

}  // namespace okk

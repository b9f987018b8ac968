#include "grader/leaderboard/views/csv.h"

#include "grader/report/terminal.h"

namespace okk {

std::string CsvText(std::string_view text) {
  const std::string escaped = Escape(text);
  const size_t first_letter = escaped.find_first_not_of(' ');
  const bool is_formula =
      first_letter != escaped.npos && escaped.find_first_of("=+-@") == first_letter;
  const bool needs_quotes = escaped.find_first_of(",;\"") != escaped.npos;
  std::string field = needs_quotes ? "\"" : "";
  if (is_formula) field += '\'';
  for (const char letter : escaped) field.append(letter == '"' ? 2 : 1, letter);
  if (needs_quotes) field += '"';
  return field;
}

std::string CsvLine(const std::vector<std::string>& fields) {
  std::string line;
  for (const std::string& field : fields) line.append(field).push_back(',');
  line.back() = '\n';
  return line;
}

}  // namespace okk
